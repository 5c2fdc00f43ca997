import { dirname, join } from 'node:path';
import { commands, Uri, window, workspace } from 'vscode';
import { counted, isFile, listed } from '../../../graders/display';
import { describeScore } from '../../score-text';
import { forNotice, forOutput } from '../../text';
import { withProgress } from '../cancelling';
import type { NotebookSession } from '../session';
import type { Sessions } from '../sessions';

/** Checks the work, zips what the grader will read, and says what is in the zip and what is not. */
export async function handIn(sessions: Sessions, session: NotebookSession): Promise<void> {
  await session.open();
  const { id, work, cases } = session.opened!;
  const zip = await window.showSaveDialog({
    title: 'Where should the zip go?',
    defaultUri: Uri.file(join(isFile(work) ? dirname(work) : work, `${id}.zip`)),
    filters: { Zip: ['zip'] },
  });
  if (!zip) return;
  const { written, out, files, missing, leftOut, result } = await withProgress(
    sessions,
    session,
    (signal) => session.handIn(zip.fsPath, signal),
  );
  if (!written) return;

  const list = (heading: string, names: string[]): string[] =>
    names.length > 0 ? [`${heading}: ${listed(names)}`] : [];
  const { compileErrors, earned, reason } = result;
  const detail = [
    ...list('Missing', missing),
    ...list('Does not compile', [...new Set(compileErrors.map(({ file }) => file))]),
    earned === null
      ? `It could not be checked. ${reason}`
      : `Score: ${describeScore(result, cases.length)}`,
    ...list('In the zip', files),
    ...list('Left out, since the grader does not read them', leftOut),
    `Nothing has been sent. Upload ${out} where your instructor asks.`,
  ];
  const hasTrouble = missing.length > 0 || compileErrors.length > 0 || earned === null;
  const heading = `Zipped ${counted(files.length, 'file')}${hasTrouble ? ', but the work is not ready' : ' to hand in'}.`;
  const options = { modal: true, detail: forOutput(detail.join('\n')) };
  const show = hasTrouble ? window.showWarningMessage : window.showInformationMessage;
  if (await show(forNotice(heading), options, 'Show the Zip'))
    await commands.executeCommand(
      workspace.getWorkspaceFolder(zip) ? 'revealInExplorer' : 'revealFileInOS',
      zip,
    );
}
