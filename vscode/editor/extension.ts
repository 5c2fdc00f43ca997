// The entry point, in the extension host. It only connects the pieces.

import { commands, type Disposable, type ExtensionContext, workspace } from 'vscode';
import { labelCells } from './cell-labels';
import { Choices } from './choices';
import { checkAll } from './commands/check';
import { chooseWork } from './commands/choose-work';
import { recordGolden } from './commands/record-golden';
import { startAnExercise } from './commands/start';
import { Controller } from './controller';
import { followLinks } from './places';
import { showProblems } from './problems';
import { NOTEBOOK_TYPE, serializer } from './serializer';
import type { NotebookSession } from './session';
import { Sessions } from './sessions';
import { showStatus } from './status-bar';
import { TestExplorer } from './test-explorer';
import { showError } from './text';

export function activate({ subscriptions, globalState, extensionPath }: ExtensionContext): void {
  const choices = new Choices(globalState);
  const sessions = new Sessions(choices);
  const controller = new Controller(sessions);
  const current = (): NotebookSession => {
    if (sessions.current) return sessions.current;
    throw new Error("Open an exercise's .kata.md notebook first.");
  };

  subscriptions.push(
    // Outputs are never saved, so running a notebook does not change it.
    workspace.registerNotebookSerializer(NOTEBOOK_TYPE, serializer, { transientOutputs: true }),
    sessions,
    controller,
    new TestExplorer(sessions),
    showProblems(sessions),
    showStatus(sessions),
    followLinks(),
    labelCells(),
    command('start', () => startAnExercise(choices, extensionPath)),
    command('check', () => checkAll(current())),
    command('chooseWork', () => chooseWork(current(), choices, controller)),
    command('recordGolden', (cell) => recordGolden(controller, cell)),
    command('restart', async () => {
      current().restart();
      await current().open();
    }),
  );
  sessions.follow();
}

function command(name: string, run: (argument: never) => Promise<void>): Disposable {
  return commands.registerCommand(`katabook.${name}`, async (argument: never) => {
    try {
      await run(argument);
    } catch (error) {
      showError(error);
    }
  });
}
