import { randomInt } from 'node:crypto';
import { messageOf } from '../model/errors';
import { waitingLimit } from '../runtime/host/budget';
import { outOfMemory } from '../runtime/protocol/faults';
import type { Answer, Question, Stop } from '../runtime/protocol/link';
import { Ticker } from '../runtime/host/ticker';
import { compileScript } from './compile-script';
import { type Ending, endingOfStop, endingOfVerdict, failure, ungraded } from './ending';
import { type Play, playProgram } from './play';
import type { ScriptQuestion } from './script-runner';
import { ScriptThread, type ThreadEnd } from './script-thread';
import { StudentProcess } from './student-process';
import type { Turn } from './turn';
import type { Work } from './work';

/** A loop that plays one program after another spends hardly any time of its own. */
const IN_ALL_FACTOR = 20;
const NOTHING: Answer = { stdout: '', stderr: '' };

/** The main thread's side of one session's `ts kata` cells. */
export class ScriptCells {
  private readonly thread: ScriptThread;
  private current?: { turn: Turn; repeatable: boolean };
  private isWithStudent = false;
  private program?: StudentProcess;

  constructor(
    private readonly work: Work,
    private readonly seed: number,
    private readonly askStudent: (question: Question) => Promise<Answer>,
  ) {
    this.thread = new ScriptThread(work, seed, (question) =>
      this.answer(question).catch((error) => this.breakOff(messageOf(error))),
    );
  }

  /** A program that is played differs from game to game, unless the cell must be `repeatable`. */
  async run(source: string, turn: Turn, repeatable: boolean): Promise<Ending> {
    const [compiled] = await Promise.all([compileScript(source), this.thread.ready]);
    if ('problem' in compiled)
      return { ...failure(compiled.problem, compiled.line), fault: 'not-compiled' };

    this.current = { turn, repeatable };
    const clock = this.startClock(turn);
    const report = await this.thread.run(compiled.script);
    clock.stop();
    this.current = undefined;

    if ('ended' in report) return this.endingOfThread(report);
    if ('verdict' in report) {
      const line = report.position && compiled.lineOf(report.position);
      return { ...endingOfVerdict(this.work, report.verdict), ...(line && { line }) };
    }
    if (report.value !== undefined) turn.show(report.value);
    return { status: 'passed' };
  }

  async close(): Promise<void> {
    this.current = undefined;
    await Promise.all([this.thread.close(), this.program?.close()]);
  }

  /** The supervisor times the student's code, and this times the cell's own. */
  private startClock(turn: Turn): Ticker {
    const limit = waitingLimit(this.work.exercise.limits);
    const spent = { own: 0, inAll: 0 };
    const ticker = new Ticker((seconds) => {
      if (turn.isAtKeyboard) return;
      spent.inAll += seconds;
      if (!this.isWithStudent) spent.own += seconds;
      if (spent.own <= limit && spent.inAll <= IN_ALL_FACTOR * limit) return;
      const after = spent.own > limit ? limit : IN_ALL_FACTOR * limit;
      const message = `This cell was stopped after ${after} s. Look in it for a loop that never ends, or a promise that never settles.`;
      turn.halt({ ...failure(message), fault: 'timeout', resets: 'timeout' });
    });
    ticker.start();
    return ticker;
  }

  private endingOfThread({ ended }: ThreadEnd): Ending {
    if (ended === 'exited')
      return { ...failure('A cell may not call process.exit.'), fault: ended, resets: 'crash' };
    const fault = outOfMemory(this.work.exercise.limits);
    return { ...endingOfStop(this.work, { fault }), resets: 'limit' };
  }

  private async answer(question: ScriptQuestion): Promise<Answer> {
    if (!this.current) return { ...NOTHING, stop: { ours: 'No cell is running.' } };
    const { turn, repeatable } = this.current;
    // The end of a cell is not the end of its process, as the end of a part is.
    if ('finish' in question) return NOTHING;
    if ('print' in question) {
      turn.print(question.stream, question.print);
      return NOTHING;
    }
    if ('capture' in question) {
      if (question.capture === 'end') return { ...NOTHING, stdout: turn.endCapture() };
      turn.beginCapture();
      return NOTHING;
    }
    this.isWithStudent = true;
    try {
      if (!('play' in question)) return await this.askStudent(question);
      const stop = await this.play(question.play, turn, repeatable);
      return stop && 'ours' in stop ? this.breakOff(stop.ours) : { ...NOTHING, stop };
    } finally {
      this.isWithStudent = false;
    }
  }

  /** In a process of its own, since a program needs fresh state and the cells' objects must stay. */
  private async play(play: Play, turn: Turn, repeatable: boolean): Promise<Stop | undefined> {
    const seed = repeatable || play.input !== undefined ? this.seed : randomInt(2 ** 31);
    const program = (this.program = new StudentProcess(this.work, seed));
    try {
      return await program.during(turn, () => playProgram(program, this.work, play));
    } finally {
      await program.close();
    }
  }

  private breakOff(reason: string): Answer {
    this.current?.turn.halt({ ...ungraded(reason), resets: 'crash' });
    return { ...NOTHING, stop: { ours: reason } };
  }
}
