import { ProgressLocation, window } from 'vscode';
import type { NotebookSession } from '../session';

/** The score goes to the status bar, and the cases to the Test Explorer. */
export async function checkAll(session: NotebookSession): Promise<void> {
  const { outcome } = await window.withProgress(
    { location: ProgressLocation.Window, title: 'Checking' },
    () => session.enqueue((signal) => session.run({ fence: 'check', text: '' }, signal)),
  );
  if (outcome.ungraded) throw new Error(outcome.result?.reason ?? outcome.explanation?.message);
}
