import { randomInt } from 'node:crypto';
import { messageOf } from '../model/errors';
import { waitingLimit } from '../runtime/host/budget';
import { outOfMemory } from '../runtime/protocol/faults';
import type { Answer, Question, Stop } from '../runtime/protocol/link';
import { Ticker } from '../runtime/host/ticker';
import { compileScript } from './compile-script';
import { type CellEnd, endOfStop, endOfVerdict, failure, ungraded } from './cell-end';
import { type PlayOptions, playProgram } from './play';
import type { ScriptQuestion } from './script-runner';
import { ScriptThread, type ThreadEnd } from './script-thread';
import { StudentProcess } from './student-process';
import type { CellExecution } from './cell-execution';
import type { BuiltCode } from './built-code';

/**
 * The total time limit, as a multiple of the cell's. A loop around `play` uses little of its own.
 */
const IN_ALL_FACTOR = 20;
const NOTHING: Answer = { stdout: '', stderr: '' };

/** The main thread's side of one session's `ts kata` cells. */
export class ScriptCells {
  private readonly thread: ScriptThread;
  private current?: { execution: CellExecution; repeatable: boolean };
  private isWithStudent = false;
  private program?: StudentProcess;

  constructor(
    private readonly built: BuiltCode,
    private readonly seed: number,
    private readonly askStudent: (question: Question) => Promise<Answer>,
  ) {
    this.thread = new ScriptThread(built, seed, (question) =>
      this.answer(question).catch((error) => this.abort(messageOf(error))),
    );
  }

  /** Unless the cell must be `repeatable`, each `play` gets a new random seed. */
  async run(source: string, execution: CellExecution, repeatable: boolean): Promise<CellEnd> {
    const [compiled] = await Promise.all([compileScript(source), this.thread.ready]);
    if ('problem' in compiled)
      return { ...failure(compiled.problem, compiled.line), fault: 'not-compiled' };

    this.current = { execution, repeatable };
    const clock = this.startClock(execution);
    const report = await this.thread.run(compiled.script);
    clock.stop();
    this.current = undefined;

    if ('ended' in report) return this.endOfThread(report);
    if ('verdict' in report) {
      const line = report.position && compiled.lineOf(report.position);
      return { ...endOfVerdict(this.built, report.verdict), ...(line && { line }) };
    }
    if (report.value !== undefined) execution.show(report.value);
    return { status: 'passed' };
  }

  async close(): Promise<void> {
    this.current = undefined;
    await Promise.all([this.thread.close(), this.program?.close()]);
  }

  /** The supervisor times the student's code, and this times the cell's own. */
  private startClock(execution: CellExecution): Ticker {
    const limit = waitingLimit(this.built.exercise.limits);
    const spent = { own: 0, inAll: 0 };
    const ticker = new Ticker((seconds) => {
      if (execution.isAtKeyboard) return;
      spent.inAll += seconds;
      if (!this.isWithStudent) spent.own += seconds;
      if (spent.own <= limit && spent.inAll <= IN_ALL_FACTOR * limit) return;
      const after = spent.own > limit ? limit : IN_ALL_FACTOR * limit;
      const message = `This cell was stopped after ${after} s. Look in it for a loop that never ends, or a promise that never settles.`;
      execution.halt({ ...failure(message), fault: 'timeout', resets: 'timeout' });
    });
    ticker.start();
    return ticker;
  }

  private endOfThread({ ended }: ThreadEnd): CellEnd {
    if (ended === 'exited')
      return { ...failure('A cell may not call process.exit.'), fault: ended, resets: 'crash' };
    const fault = outOfMemory(this.built.exercise.limits);
    return { ...endOfStop(this.built, { fault }), resets: 'limit' };
  }

  private async answer(question: ScriptQuestion): Promise<Answer> {
    if (!this.current) return { ...NOTHING, stop: { ours: 'No cell is running.' } };
    const { execution, repeatable } = this.current;
    // Unlike a part, a cell leaves its process running when it finishes.
    if ('finish' in question) return NOTHING;
    if ('print' in question) {
      execution.print(question.stream, question.print);
      return NOTHING;
    }
    if ('capture' in question) {
      if (question.capture === 'end') return { ...NOTHING, stdout: execution.endCapture() };
      execution.beginCapture();
      return NOTHING;
    }
    this.isWithStudent = true;
    try {
      if (!('play' in question)) return await this.askStudent(question);
      const stop = await this.play(question.play, execution, repeatable);
      return stop && 'ours' in stop ? this.abort(stop.ours) : { ...NOTHING, stop };
    } finally {
      this.isWithStudent = false;
    }
  }

  /**
   * Plays in a new process, since a program needs fresh state and the cells' objects must survive.
   */
  private async play(
    play: PlayOptions,
    execution: CellExecution,
    repeatable: boolean,
  ): Promise<Stop | undefined> {
    const seed = repeatable || play.input !== undefined ? this.seed : randomInt(2 ** 31);
    const program = (this.program = new StudentProcess(this.built, seed));
    try {
      return await program.during(execution, () => playProgram(program, this.built, play));
    } finally {
      await program.close();
    }
  }

  private abort(reason: string): Answer {
    this.current?.execution.halt({ ...ungraded(reason), resets: 'crash' });
    return { ...NOTHING, stop: { ours: reason } };
  }
}
