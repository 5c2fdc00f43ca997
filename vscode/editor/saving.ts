import { setTimeout as sleep } from 'node:timers/promises';
import { workspace } from 'vscode';
import { NOTEBOOK_TYPE } from './serializer';

const TRIES = 4;
const PAUSE_MS = 300;

/** Saves the unsaved files that `isRead` picks, Jupyter notebooks included. */
export async function saveFiles(isRead: (path: string) => boolean): Promise<void> {
  const notebooks = workspace.notebookDocuments.filter(
    ({ notebookType }) => notebookType !== NOTEBOOK_TYPE,
  );
  for (const document of [...workspace.textDocuments, ...notebooks]) {
    const { scheme, fsPath } = document.uri;
    if (scheme !== 'file' || !isRead(fsPath)) continue;
    // VS Code saves too, before a test, a debugger or by Auto Save, and its save cancels one of ours.
    for (let tries = 1; document.isDirty && !(await document.save()); tries++) {
      await sleep(PAUSE_MS);
      if (tries === TRIES && document.isDirty)
        throw new Error(`${fsPath} could not be saved. Save it, then run again.`);
    }
  }
}
