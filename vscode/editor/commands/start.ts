import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { commands, ProgressLocation, Uri, ViewColumn, window, workspace } from 'vscode';
import type { Catalogue } from '../../engine/messages';
import { contains } from '../../paths';
import { type Choices, courseSetting } from '../choices';
import { EngineProcess } from '../engine-process';
import { NOTEBOOK_TYPE } from '../serializer';
import { forLabel } from '../text';

/** Asks for an exercise, a language and a folder; copies the starter; opens it beside its notebook. */
export async function startAnExercise(choices: Choices, extensionPath: string): Promise<void> {
  const root = workspace.workspaceFolders?.[0]?.uri;
  const engine = new EngineProcess();
  try {
    const { course, exercises } = await window.withProgress(
      { location: ProgressLocation.Window, title: 'Reading the course' },
      () => engine.call('catalogue', { course: courseSetting(root), near: root?.fsPath }),
    );
    const answers = await ask(exercises, root?.fsPath ?? homedir());
    if (!answers) return;
    const { firstFile, kept } = await window.withProgress(
      { location: ProgressLocation.Window, title: 'Copying the starter' },
      () => engine.call('start', { course, ...answers }),
    );

    const { folder, id } = answers;
    const notebook = Uri.file(join(folder, `${id}.kata.md`));
    // The folder may lie outside its course. The bundled course moves with each update.
    const isFindable = contains(course, folder) || contains(extensionPath, course);
    await choices.set('course', notebook, isFindable ? undefined : course);
    if (kept.length > 0)
      void window.showInformationMessage('The files that were already there are unchanged.');

    if (firstFile)
      await window.showTextDocument(Uri.file(join(folder, firstFile)), {
        viewColumn: ViewColumn.Two,
      });
    if (existsSync(notebook.fsPath))
      await commands.executeCommand('vscode.openWith', notebook, NOTEBOOK_TYPE, ViewColumn.One);
  } finally {
    engine.dispose();
  }
}

async function ask(
  exercises: Catalogue['exercises'],
  parent: string,
): Promise<{ id: string; language: string; folder: string } | undefined> {
  const exercise = await window.showQuickPick(
    exercises.map((each) => ({ ...each, label: forLabel(each.title), description: each.id })),
    { title: 'Which exercise?', matchOnDescription: true, ignoreFocusOut: true },
  );
  if (!exercise) return undefined;
  const { id, languages } = exercise;
  const language =
    languages.length > 1
      ? await window.showQuickPick(languages, { title: 'Which language?', ignoreFocusOut: true })
      : (languages[0] ?? ''); // With none, starting says what is wrong with the exercise.
  if (language === undefined) return undefined;
  const value = join(parent, id);
  const folder = await window.showInputBox({
    title: 'Which folder?',
    prompt: 'The starter is copied there. No file is overwritten.',
    value,
    valueSelection: [dirname(value).length + 1, value.length],
    ignoreFocusOut: true,
  });
  return folder ? { id, language, folder: resolve(parent, folder) } : undefined;
}
