import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  commands,
  ProgressLocation,
  type Tab,
  TabInputNotebook,
  Uri,
  ViewColumn,
  window,
  workspace,
} from 'vscode';
import { messageOf } from '../../../graders/display';
import type { Catalogue, NotebookExercise, StartedExercise } from '../../engine/messages';
import { contains, resolveTyped } from '../../paths';
import { forLabel, forNotice } from '../../text';
import { type Choices, courseSetting } from '../choices';
import { EngineProcess } from '../engine-process';
import { NOTEBOOK_TYPE } from '../serializer';
import type { Sessions } from '../sessions';

/** Asks for an exercise unless one is given, a language and a folder; copies the starter; opens it beside its notebook. */
export async function startAnExercise(
  sessions: Sessions,
  choices: Choices,
  extensionPath: string,
  given?: NotebookExercise,
): Promise<void> {
  const root = workspace.workspaceFolders?.[0]?.uri;
  const engine = new EngineProcess();
  try {
    const known = given ?? sessions.current?.unstarted;
    const { course, exercises } = await window.withProgress(
      { location: ProgressLocation.Window, title: 'Reading the course' },
      () =>
        engine.call('catalogue', {
          course: known?.course ?? courseSetting(root),
          near: root?.fsPath,
        }),
    );
    const answers = await askWhat(exercises, given?.id);
    if (!answers) return;
    const { id, language } = answers;
    // A pack's own commands look for the work beside its exercises/.
    const isPack = sessions.current?.unstarted?.course === course;
    const started = await copyTo(
      isPack ? course : (root?.fsPath ?? homedir()),
      answers,
      async (folder) =>
        window.withProgress(
          { location: ProgressLocation.Window, title: 'Copying the starter' },
          () => engine.call('start', { course, id, language, folder }),
        ),
    );
    if (!started) return;

    const { folder, firstFile, kept } = started;
    const notebook = Uri.file(join(folder, `${id}.kata.md`));
    // The folder may lie outside its course. The bundled course moves with each update.
    const isFindable = contains(course, folder) || contains(extensionPath, course);
    await choices.set('course', notebook, isFindable ? undefined : course);
    await choices.set('work', notebook, undefined);
    // The folder may hold another language's starter too.
    await choices.set('language', notebook, kept.length > 0 ? language : undefined);
    await sessions.find(notebook)?.reopen();
    if (kept.length > 0)
      void window.showInformationMessage('The files that were already there are unchanged.');

    if (existsSync(notebook.fsPath)) {
      await commands.executeCommand('vscode.openWith', notebook, NOTEBOOK_TYPE, ViewColumn.One);
      // The student's copy takes the place of the pack's, which has the same name.
      if (isPack) await closeNotebook(join(course, 'exercises', id, `${id}.kata.md`));
    }
    if (firstFile)
      await window.showTextDocument(Uri.file(join(folder, firstFile)), {
        viewColumn: ViewColumn.Two,
        preserveFocus: true,
      });
  } finally {
    engine.dispose();
  }
}

async function askWhat(
  exercises: Catalogue['exercises'],
  givenId: string | undefined,
): Promise<{ id: string; language: string } | undefined> {
  const exercise =
    exercises.find(({ id }) => id === givenId) ??
    (await window.showQuickPick(
      exercises.map((each) => ({ ...each, label: forLabel(each.title), description: each.id })),
      { title: 'Which exercise?', matchOnDescription: true, ignoreFocusOut: true },
    ));
  if (!exercise) return undefined;
  const { id, languages } = exercise;
  const language =
    languages.length > 1
      ? await window.showQuickPick(languages, { title: 'Which language?', ignoreFocusOut: true })
      : (languages[0] ?? ''); // With none, starting says what is wrong with the exercise.
  return language === undefined ? undefined : { id, language };
}

/** Asks for a folder until one will do, as one with work in another language will not. */
async function copyTo(
  parent: string,
  { id, language }: { id: string; language: string },
  copy: (folder: string) => Promise<StartedExercise>,
): Promise<(StartedExercise & { folder: string }) | undefined> {
  let value = join(parent, id);
  let prompt = 'The starter is copied there. No file is overwritten.';
  for (;;) {
    const typed = await window.showInputBox({
      title: 'Which folder?',
      prompt,
      value,
      valueSelection: [dirname(value).length + 1, value.length],
      ignoreFocusOut: true,
    });
    if (!typed?.trim()) return undefined;
    const folder = resolveTyped(parent, typed);
    try {
      return { ...(await copy(folder)), folder };
    } catch (error) {
      if (!existsSync(folder)) throw error;
      prompt = forNotice(messageOf(error));
      value = join(dirname(folder), `${id}-${language}`);
    }
  }
}

async function closeNotebook(path: string): Promise<void> {
  const isSaved = ({ input, isDirty }: Tab): boolean =>
    !isDirty && input instanceof TabInputNotebook && input.uri.fsPath === path;
  await window.tabGroups.close(window.tabGroups.all.flatMap(({ tabs }) => tabs).filter(isSaved));
}
