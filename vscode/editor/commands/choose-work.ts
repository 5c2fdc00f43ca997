import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { type QuickPickItem, QuickPickItemKind, Uri, window } from 'vscode';
import type { Choices } from '../choices';
import type { NotebookSession } from '../session';
import { forLabel } from '../../text';

type Option = QuickPickItem & { path?: string; browse?: 'folder' | 'file' };

/** Points the notebook at a folder, a file or an archive, and remembers it. */
export async function chooseWork(session: NotebookSession, choices: Choices): Promise<void> {
  const { uri } = session;
  const chosen = choices.get('work', uri);
  const solutions = session.opened && join(session.opened.course, 'solutions', session.opened.id);
  // The work may lie deep in its student's folder, as alice/chess/src does.
  const [, ...inside] = (chosen && session.opened?.workName.split('/')) || [];
  const students = chosen && resolve(chosen, '..', ...inside.map(() => '..'));
  const options: Option[] = [
    { label: '$(folder-opened) A folder…', browse: 'folder' },
    { label: '$(file-zip) A file or an archive…', browse: 'file' },
    { label: '$(home) The default', description: "the notebook's folder, or a reference solution" },
    // Offer the sibling folders, since an instructor goes from one student to the next.
    ...(await section('Beside the current work', students, inside)),
    ...(await section('Reference solutions', solutions)).filter(({ label }) => label !== 'wrong'),
    ...(await section('Known mistakes', solutions && join(solutions, 'wrong'))),
  ];
  const option = await window.showQuickPick(options, { title: 'Run the notebook against' });
  if (!option) return;

  let { path } = option;
  if (option.browse) {
    const [picked] =
      (await window.showOpenDialog({
        title: 'Run the notebook against',
        defaultUri: Uri.file(dirname(chosen ?? uri.fsPath)),
        canSelectFolders: option.browse === 'folder',
        canSelectFiles: option.browse === 'file',
      })) ?? [];
    if (!picked) return;
    path = picked.fsPath;
  }
  await choices.set('work', uri, path);
  await choices.set('language', uri, undefined);
  await session.reopen();
}

async function section(
  label: string,
  folder: string | undefined,
  inside: string[] = [],
): Promise<Option[]> {
  if (!folder) return [];
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const options = entries
    .filter((entry) => entry.isDirectory() || /\.(zip|tar|tgz|gz)$/i.test(entry.name))
    .filter(({ name }) => !name.startsWith('.'))
    .map(({ name }) => ({
      label: forLabel(name),
      description: forLabel(basename(folder)),
      path: [join(folder, name, ...inside)].find(existsSync) ?? join(folder, name),
    }));
  return options.length > 0 ? [{ label, kind: QuickPickItemKind.Separator }, ...options] : [];
}
