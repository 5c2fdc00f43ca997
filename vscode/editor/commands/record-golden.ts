import { type NotebookCell, NotebookEdit, window, workspace, WorkspaceEdit } from 'vscode';
import { withGolden } from '../../../graders';
import type { Controller } from '../controller';
import { cellToRun } from '../serializer';
import { forOutput } from '../../text';

/** Records a cell's output as its golden, in an ordinary edit that can be undone. */
export async function recordGolden(controller: Controller, clicked?: NotebookCell): Promise<void> {
  const editor = window.activeNotebookEditor;
  const cell = clicked?.notebook ? clicked : editor?.notebook.cellAt(editor.selection.start);
  const run = cell && controller.lastRunOf(cell);
  if (!cell || !run) throw new Error('Select a code cell and run it, then record its output.');
  if (cellToRun(cell).fence === 'check') throw new Error('A check cell has no golden.');
  const { status, explanation, output } = run.outcome;
  if (status !== 'passed' && !explanation?.difference)
    throw new Error('This cell did not run to its end, so its output cannot be a golden.');
  if (!run.against.isReference && !(await isWanted(run.against.workName))) return;

  const { golden } = withGolden({ kind: 'code', ...cellToRun(cell) }, output || undefined);
  const edit = new WorkspaceEdit();
  edit.set(cell.notebook.uri, [
    NotebookEdit.updateCellMetadata(cell.index, { ...cell.metadata, golden }),
  ]);
  if (!(await workspace.applyEdit(edit))) throw new Error('This notebook cannot be changed.');
  controller.showGolden(cell, golden);
}

/** Asks first, since a student's wrong output would become the expected one. */
async function isWanted(work: string): Promise<boolean> {
  const detail = `It came from "${forOutput(work)}", which is not a reference solution, so it may be wrong.`;
  const question = 'Record this output as the expected one?';
  return (
    (await window.showWarningMessage(question, { modal: true, detail }, 'Record')) === 'Record'
  );
}
