import {
  Disposable,
  type NotebookCell,
  type NotebookCellExecution,
  type NotebookCellOutput,
  notebooks,
} from 'vscode';
import type { CellOutcome } from '../../graders';
import { messageOf } from '../../graders/display';
import type { OpenedNotebook } from '../engine/messages';
import { whyUngraded } from '../failure-text';
import { ExecutionConsole } from './cell-console';
import { offerToStart } from './errors';
import type { Keyboard } from './keyboard';
import {
  closingOutputs,
  goldenOutput,
  outdatedOutputs,
  remarkOutput,
  streamOutput,
} from './outputs';
import { CELL_LANGUAGES, cellToRun, NOTEBOOK_TYPE } from './serializer';
import { type NotebookSession, NotStarted } from './session';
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

  private readonly outdated = new WeakSet<NotebookCell>();
  private readonly subscription: Disposable;

  constructor(
    sessions: Sessions,
    private readonly keyboard: Keyboard,
  ) {
    this.subscription = Disposable.from(
      this.controller,
      sessions.events.retargeted.event((session) => this.forgetRuns(session)),
      sessions.events.outdated.event((session) =>
        session.cells.forEach((cell) => this.outdate(cell)),
      ),
    );
    this.controller.supportedLanguages = CELL_LANGUAGES;
    this.controller.interruptHandler = ({ uri }) => sessions.of(uri).interrupt();
    this.controller.executeHandler = async (cells, notebook) => {
      const session = sessions.of(notebook.uri);
      const refusals = new Set<string>();
      await Promise.all(
        cells.map((cell) => {
          const execution = this.controller.createNotebookCellExecution(cell);
          this.finished.delete(cell);
          return session.enqueue(async (signal) => {
            const isOutdated = await this.execute(session, execution, signal, refusals);
            this.finished.add(cell);
            if (isOutdated) this.outdate(cell);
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

  showGolden(cell: NotebookCell, golden: string | undefined): void {
    this.show(cell, golden === undefined ? [] : [goldenOutput(golden)]);
  }

  dispose(): void {
    this.subscription.dispose();
  }

  /** Clears every outcome, so that one student's results are not read as another's. */
  private forgetRuns({ cells }: NotebookSession): void {
    for (const cell of cells.filter((each) => this.finished.delete(each))) {
      this.lastRuns.delete(cell);
      this.showGolden(cell, cellToRun(cell).golden);
    }
  }

  private outdate(cell: NotebookCell): void {
    const { status = 'skipped' } = this.lastRuns.get(cell)?.outcome ?? {};
    if (!this.finished.has(cell) || this.outdated.has(cell) || status === 'skipped') return;
    this.outdated.add(cell);
    this.show(cell, cell.outputs.length > 0 ? outdatedOutputs(cell.outputs) : []);
  }

  /** VS Code lets only an execution change a cell's outputs. This one also takes away its tick. */
  private show(cell: NotebookCell, outputs: NotebookCellOutput[]): void {
    const execution = this.controller.createNotebookCellExecution(cell);
    execution.start();
    void execution.replaceOutput(outputs);
    execution.end(undefined);
  }

  /** Gives whether the code changed while the cell ran. `refusals` are why earlier cells could not run. */
  private async execute(
    session: NotebookSession,
    execution: NotebookCellExecution,
    signal: AbortSignal,
    refusals: Set<string>,
  ): Promise<boolean> {
    // A cell that was deleted while it waited has no index.
    if (signal.aborted || execution.cell.index < 0) {
      execution.end(undefined);
      return false;
    }
    const cell = cellToRun(execution.cell);
    let success: boolean | undefined;
    this.lastRuns.delete(execution.cell);
    this.outdated.delete(execution.cell);
    execution.start(Date.now());
    try {
      await execution.clearOutput();
      const ran = await session.run(cell, signal, new ExecutionConsole(execution, this.keyboard));
      const against = session.opened!;
      this.lastRuns.set(execution.cell, { text: cell.text, outcome: ran.outcome, against });
      success = SUCCESS[ran.outcome.status];
      const refusal = whyUngraded(ran.outcome);
      const outputs = closingOutputs(cell, ran, !!refusal && refusals.has(refusal));
      if (refusal) refusals.add(refusal);
      if (!ran.outcome.result) await execution.appendOutput(outputs);
      // The table takes the place of the cases that were listed as they ended.
      else await execution.replaceOutput([remarkOutput(session.description), ...outputs]);
      return ran.isOutdated();
    } catch (error) {
      if (signal.aborted) await execution.appendOutput(remarkOutput('Interrupted.'));
      else if (error instanceof NotStarted) {
        // The cells that wait would all say the same.
        session.interrupt();
        void offerToStart(error);
        await execution.appendOutput(remarkOutput(error.message, { offersStart: true }));
      } else {
        success = false;
        await execution.appendOutput(streamOutput('stderr', messageOf(error)));
      }
      return false;
    } finally {
      execution.end(success, Date.now());
    }
  }
}
