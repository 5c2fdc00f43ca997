import { randomInt } from 'node:crypto';
import { extname, join } from 'node:path';
import { classNames } from '../engine/submission-runner';
import { messageOf } from '../model/errors';
import { waitingLimit } from '../runtime/host/budget';
import { LoopWatch } from '../runtime/host/loop-watch';
import { outOfMemory } from '../runtime/protocol/faults';
import { type Answer, NO_OUTPUT, type Question } from '../runtime/protocol/link';
import { Ticker } from '../runtime/host/ticker';
import { WorkerThread } from '../runtime/host/worker-thread';
import { compileScript, type Script } from './compile-script';
import { type CellEnd, endOfStop, endOfVerdict, failure, ungraded } from './cell-end';
import { playProgram } from './play';
import type { ScriptQuestion, ScriptResult } from './script-runner';
import { StudentProcess } from './student-process';
import type { CellExecution } from './cell-execution';
import type { BuiltCode } from './built-code';
import type { WorkerSetup } from './worker';

const ENTRY = join(__dirname, `worker${extname(__filename)}`);
/** For the engine's own code, on top of the exercise's memory. */
const ENGINE_MB = 256;
const QUIT_MS = 1000;
/**
 * The total time limit, as a multiple of the cell's. A loop around `play` uses little of its own.
 */
const IN_ALL_FACTOR = 20;

/** The main thread's side of one session's `ts kata` cells. */
export class ScriptCells {
  /** It holds the cells' variables. */
  readonly thread: WorkerThread<Script, ScriptQuestion>;
  private current?: { execution: CellExecution; repeatable: boolean };
  private loops = new LoopWatch();
  private isWithStudent = false;
  private program?: StudentProcess;

  constructor(
    private readonly built: BuiltCode,
    private readonly seed: number,
    private readonly askStudent: (question: Question) => Promise<Answer>,
  ) {
    const { exercise, language } = built;
    const setup: WorkerSetup = { languageId: language.id, classNames: classNames(exercise), seed };
    this.thread = new WorkerThread(
      ENTRY,
      (question) => this.answer(question).catch((error) => this.abort(messageOf(error))),
      setup,
      { maxOldGenerationSizeMb: exercise.limits.memoryMB + ENGINE_MB },
    );
  }

  /** Unless the cell must be `repeatable`, each `play` gets a new random seed. */
  async run(source: string, execution: CellExecution, repeatable: boolean): Promise<CellEnd> {
    const [compiled] = await Promise.all([compileScript(source), this.thread.ready]);
    if ('problem' in compiled)
      return { ...failure(compiled.problem, compiled.line), fault: 'not-compiled' };

    this.current = { execution, repeatable };
    this.loops = new LoopWatch();
    const clock = this.startClock(execution, (line) => compiled.lineOf({ line, column: 0 }));
    const report = (await this.thread.perform(compiled.script).catch(() => {})) as
      ScriptResult | undefined;
    clock.stop();
    this.current = undefined;

    if (!report) return this.endOfThread();
    if ('verdict' in report) {
      const line = report.position && compiled.lineOf(report.position);
      return { ...endOfVerdict(this.built, report.verdict), ...(line && { line }) };
    }
    if (report.value !== undefined) execution.show(report.value);
    return { status: 'passed' };
  }

  async close(): Promise<void> {
    const graceMs = this.current ? 0 : QUIT_MS;
    this.current = undefined;
    await Promise.all([this.thread.close(graceMs), this.program?.close()]);
  }

  /** The supervisor times the student's code, and this times the cell's own. */
  private startClock(
    execution: CellExecution,
    lineOf: (line: number) => number | undefined,
  ): Ticker {
    const limit = waitingLimit(this.built.exercise.limits);
    const spent = { own: 0, inAll: 0 };
    const ticker = new Ticker((seconds) => {
      if (execution.isAtKeyboard) return;
      spent.inAll += seconds;
      if (!this.isWithStudent) spent.own += seconds;
      if (spent.own <= limit && spent.inAll <= IN_ALL_FACTOR * limit) return;
      const after = spent.own > limit ? limit : IN_ALL_FACTOR * limit;
      const message = `This cell was stopped after ${after} s. Look in it for a loop that never ends, or a promise that never settles.`;
      const [loop] = this.loops.conclude() ?? [];
      execution.halt({
        ...failure(message, loop && lineOf(loop.line)),
        fault: 'timeout',
        resets: 'timeout',
      });
    });
    ticker.start();
    return ticker;
  }

  private endOfThread(): CellEnd {
    if (!this.thread.isOutOfMemory)
      return { ...failure('A cell may not call process.exit.'), fault: 'exited', resets: 'crash' };
    const fault = outOfMemory(this.built.exercise.limits);
    return { ...endOfStop(this.built, { fault }), resets: 'limit' };
  }

  private async answer(question: ScriptQuestion): Promise<Answer> {
    if (!this.current) return { ...NO_OUTPUT, stop: { ours: 'No cell is running.' } };
    const { execution, repeatable } = this.current;
    // Unlike a part, a cell leaves its process running when it finishes.
    if ('finish' in question) return NO_OUTPUT;
    if ('print' in question) {
      execution.print(question.stream, question.print);
      return NO_OUTPUT;
    }
    if ('loopAt' in question) {
      this.loops.add({ looping: [{ file: '', line: question.loopAt }], ms: question.ms });
      return NO_OUTPUT;
    }
    if ('capture' in question) {
      if (question.capture === 'end') return { ...NO_OUTPUT, stdout: execution.endCapture() };
      execution.beginCapture();
      return NO_OUTPUT;
    }
    this.isWithStudent = true;
    try {
      if (!('play' in question)) return await this.askStudent(question);
      const { play } = question;
      const seed = repeatable || play.input !== undefined ? this.seed : randomInt(2 ** 31);
      // A program needs fresh state, and the cells' objects must survive, so it gets a new process.
      const program = (this.program = new StudentProcess(this.built, seed));
      const stop = await program
        .during(execution, () => playProgram(program, this.built, play))
        .finally(() => program.close());
      return stop && 'ours' in stop ? this.abort(stop.ours) : { ...NO_OUTPUT, stop };
    } finally {
      this.isWithStudent = false;
    }
  }

  private abort(reason: string): Answer {
    this.current?.execution.halt({ ...ungraded(reason), resets: 'crash' });
    return { ...NO_OUTPUT, stop: { ours: reason } };
  }
}
