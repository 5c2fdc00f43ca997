import { type NotebookCell, NotebookEdit, window, workspace, WorkspaceEdit } from 'vscode';
import { withGolden } from '../../../graders';
import type { Controller } from '../controller';
import { cellToRun } from '../serializer';

/** An edit like any other: it can be undone, and reaches the file when the notebook is saved. */
export async function recordGolden(controller: Controller, clicked?: NotebookCell): Promise<void> {
  const editor = window.activeNotebookEditor;
  const cell = clicked?.notebook ? clicked : editor?.notebook.cellAt(editor.selection.start);
  const outcome = cell && controller.outcomeOf(cell);
  if (!cell || !outcome) throw new Error('Select a code cell and run it, then record its output.');
  if (cellToRun(cell).fence === 'check') throw new Error('A check cell has no golden.');
  const { status, explanation, output } = outcome;
  if (status !== 'passed' && !explanation?.difference)
    throw new Error('This cell did not run to its end, so its output cannot be a golden.');

  const { golden } = withGolden({ kind: 'code', ...cellToRun(cell) }, output || undefined);
  const edit = new WorkspaceEdit();
  edit.set(cell.notebook.uri, [
    NotebookEdit.updateCellMetadata(cell.index, { ...cell.metadata, golden }),
  ]);
  if (!(await workspace.applyEdit(edit))) throw new Error('This notebook cannot be changed.');
  await controller.showGolden(cell, golden);
}
