import {
  type NotebookCell,
  type NotebookCellExecution,
  type NotebookDocument,
  notebooks,
} from 'vscode';
import type { CellOutcome } from '../../graders';
import { messageOf } from '../../graders/display';
import type { OpenedNotebook } from '../engine/messages';
import { ExecutionConsole } from './cell-console';
import { closingOutputs, goldenOutput, remarkOutput, streamOutput } from './outputs';
import { CELL_LANGUAGES, cellToRun, NOTEBOOK_TYPE } from './serializer';
import type { NotebookSession } from './session';
import type { Sessions } from './sessions';

const SUCCESS = { passed: true, failed: false, skipped: undefined, interrupted: undefined };

interface LastRun {
  text: string;
  outcome: CellOutcome;
  against: OpenedNotebook;
}

/** Runs cells. A failure does not stop those after it, since a student wants to see every check. */
export class Controller {
  private readonly controller = notebooks.createNotebookController(
    'katabook',
    NOTEBOOK_TYPE,
    'Katabook',
  );
  private readonly lastRuns = new WeakMap<NotebookCell, LastRun>();
  /** The cells that show an outcome, and are not queued to run again. */
  private readonly finished = new WeakSet<NotebookCell>();

  constructor(sessions: Sessions) {
    this.controller.supportedLanguages = CELL_LANGUAGES;
    this.controller.interruptHandler = (notebook) => sessions.of(notebook).interrupt();
    this.controller.executeHandler = async (cells, notebook) => {
      const session = sessions.of(notebook);
      await Promise.all(
        cells.map((cell) => {
          const execution = this.controller.createNotebookCellExecution(cell);
          this.finished.delete(cell);
          return session.enqueue(async (signal) => {
            await this.execute(session, execution, signal);
            this.finished.add(cell);
          });
        }),
      );
    };
  }

  /** The cell's last run, unless the cell has been edited since. */
  lastRunOf(cell: NotebookCell): LastRun | undefined {
    const last = this.lastRuns.get(cell);
    return last?.text === cellToRun(cell).text ? last : undefined;
  }

  /** Clears every outcome, so that one student's results are not read as another's. */
  async forgetRuns(notebook: NotebookDocument): Promise<void> {
    const cells = notebook.getCells().filter((cell) => this.finished.delete(cell));
    for (const cell of cells) this.lastRuns.delete(cell);
    await Promise.all(cells.map((cell) => this.showGolden(cell, cellToRun(cell).golden)));
  }

  /** VS Code lets only an execution change a cell's outputs. */
  async showGolden(cell: NotebookCell, golden: string | undefined): Promise<void> {
    const execution = this.controller.createNotebookCellExecution(cell);
    execution.start();
    await execution.replaceOutput(golden === undefined ? [] : [goldenOutput(golden)]);
    execution.end(undefined);
  }

  dispose(): void {
    this.controller.dispose();
  }

  private async execute(
    session: NotebookSession,
    execution: NotebookCellExecution,
    signal: AbortSignal,
  ): Promise<void> {
    // A cell that was deleted while it waited has no index.
    if (signal.aborted || execution.cell.index < 0) return execution.end(undefined);
    const cell = cellToRun(execution.cell);
    let success: boolean | undefined;
    this.lastRuns.delete(execution.cell);
    execution.start(Date.now());
    try {
      await execution.clearOutput();
      const ran = await session.run(cell, signal, new ExecutionConsole(execution));
      const against = session.opened!;
      this.lastRuns.set(execution.cell, { text: cell.text, outcome: ran.outcome, against });
      success = SUCCESS[ran.outcome.status];
      await execution.appendOutput(closingOutputs(cell, ran));
    } catch (error) {
      success = signal.aborted ? undefined : false;
      await execution.appendOutput(
        signal.aborted ? remarkOutput('Interrupted.') : streamOutput('stderr', messageOf(error)),
      );
    } finally {
      execution.end(success, Date.now());
    }
  }
}
