// The entry point, in the extension host. It only connects the pieces.

import { commands, type ExtensionContext, type NotebookCell, notebooks, workspace } from 'vscode';
import type { NotebookExercise } from '../engine/messages';
import { type Click, RENDERER_ID } from '../report';
import { labelCells } from './cell-labels';
import { Choices } from './choices';
import { checkAll } from './commands/check';
import { chooseLanguage } from './commands/choose-language';
import { chooseWork } from './commands/choose-work';
import { handIn } from './commands/hand-in';
import { recordGolden } from './commands/record-golden';
import { startAnExercise } from './commands/start';
import { Controller } from './controller';
import { debugPart, registerDebugger } from './debugging';
import { showError } from './errors';
import { Keyboard } from './keyboard';
import { setLanguageOfNewCells } from './new-cells';
import { showPlace } from './places';
import { showProblems } from './problems';
import { NOTEBOOK_TYPE, serializer } from './serializer';
import type { NotebookSession } from './session';
import { Sessions } from './sessions';
import { showStatus } from './status-bar';
import { TestExplorer } from './test-explorer';

export function activate(context: ExtensionContext): void {
  const choices = new Choices(context.globalState);
  const sessions = new Sessions(choices, context.workspaceState);
  const keyboard = new Keyboard();
  const controller = new Controller(sessions, keyboard);
  const current = (): NotebookSession => {
    if (sessions.current) return sessions.current;
    throw new Error("Open an exercise's .kata.md notebook first.");
  };
  const start = (exercise?: NotebookExercise): Promise<void> =>
    startAnExercise(sessions, choices, context.extensionPath, exercise);
  const follow = (session: NotebookSession, click: Click): Promise<void> => {
    if ('open' in click) return showPlace(click.open);
    return 'debug' in click
      ? debugPart(session, click.debug)
      : start(session.unstarted ?? session.opened);
  };

  const actions: Record<string, (argument: never) => unknown> = {
    start: (given?: { exercise?: NotebookExercise }) => start(given?.exercise),
    check: () => checkAll(sessions, current()),
    cancel: () => current().interrupt(),
    debug: () => debugPart(current(), {}),
    handIn: () => handIn(sessions, current()),
    chooseWork: () => chooseWork(current(), choices),
    chooseLanguage: () => chooseLanguage(current(), choices),
    recordGolden: (cell?: NotebookCell) => recordGolden(controller, cell),
    restart: () => current().reopen(),
    answer: (cell?: NotebookCell) => keyboard.answer(cell),
    endInput: (cell?: NotebookCell) => keyboard.endInput(cell),
  };

  context.subscriptions.push(
    // Outputs are never saved, so running a notebook does not change it.
    workspace.registerNotebookSerializer(NOTEBOOK_TYPE, serializer, { transientOutputs: true }),
    sessions,
    keyboard,
    controller,
    new TestExplorer(sessions),
    registerDebugger(sessions, current),
    showProblems(sessions),
    showStatus(sessions),
    labelCells(),
    setLanguageOfNewCells(sessions),
    notebooks
      .createRendererMessaging(RENDERER_ID)
      .onDidReceiveMessage(({ editor, message }) =>
        follow(sessions.of(editor.notebook.uri), message).catch(showError),
      ),
    ...Object.entries(actions).map(([name, act]) =>
      commands.registerCommand(`katabook.${name}`, async (argument: never) => {
        try {
          await act(argument);
        } catch (error) {
          showError(error);
        }
      }),
    ),
  );
  sessions.follow();
}
