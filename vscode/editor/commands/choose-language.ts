import { commands, type QuickPickItem, window } from 'vscode';
import { forLabel } from '../../text';
import type { Choices } from '../choices';
import type { NotebookSession } from '../session';

/** Says which language's files are checked, and remembers it. */
export async function chooseLanguage(session: NotebookSession, choices: Choices): Promise<void> {
  await session.open();
  const exercise = session.opened!;
  const start = { label: '$(new-folder) Start in another language…' };
  const option = await window.showQuickPick<QuickPickItem & { id?: string }>(
    [
      ...exercise.languages.map(({ id, name }) => ({
        id,
        label: forLabel(name),
        description: id === session.language?.id ? 'checked now' : undefined,
      })),
      { label: '$(home) The default', description: 'the language that the work is in' },
      start,
    ],
    { title: 'Check the files in which language?' },
  );
  if (option === start) return commands.executeCommand('katabook.start', { exercise });
  if (!option) return;
  await choices.set('language', session.uri, option.id);
  await session.reopen();
}
