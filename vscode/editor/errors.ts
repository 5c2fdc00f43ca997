import { commands, window } from 'vscode';
import { messageOf } from '../../graders/display';
import { forNotice } from '../text';
import { NotStarted } from './session';

export function showError(error: unknown): void {
  if (error instanceof NotStarted) void offerToStart(error);
  // Cancelling is not an error.
  else if ((error as Error | undefined)?.name !== 'AbortError')
    void window.showErrorMessage(forNotice(messageOf(error)));
}

export async function offerToStart({ message, exercise }: NotStarted): Promise<void> {
  if (await window.showInformationMessage(forNotice(message), 'Start the Exercise'))
    await commands.executeCommand('katabook.start', { exercise });
}
