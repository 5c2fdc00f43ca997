import { extname, join } from 'node:path';
import type { PlannedPart, Subject } from '../cases/kind';
import { CourseError, messageOf } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Supervisor } from '../runtime/host/supervisor';
import { Ticker } from '../runtime/host/ticker';
import { WorkerThread } from '../runtime/host/worker-thread';
import type { Question } from '../runtime/protocol/link';
import type { Turn } from '../runtime/host/transcript';
import type { Judgement, PartTask, PlanOutcome } from './judge';
import type { Task } from './worker';

const ENTRY = join(__dirname, `worker${extname(__filename)}`);
const QUIT_MS = 5000;
/** How long a check may go on after its part has been decided, as when it catches every error. */
const UNWIND_SECONDS = 5;
const LISTING_SECONDS = 60;
/** Wrong answers may send a check into a loop that right ones never would. */
const REHEARSAL_SECONDS = 5;

/** The thread that runs checks. If its worker dies or is stopped, the next task gets a new one. */
export class JudgeThread {
  private worker?: WorkerThread<Task, Question>;
  /** What the worker holds from its last task. */
  private held: { exercise?: Exercise; subject?: Subject } = {};
  private supervisor?: Supervisor;

  /** Loading the engine takes a moment, which no part should be timed for. */
  ready(): Promise<unknown> {
    if (!this.worker || this.worker.fault) {
      this.held = {};
      this.worker = new WorkerThread(ENTRY, (question) => this.supervisor!.answer(question));
    }
    return this.worker.ready;
  }

  /** The parts that are the same in every language. */
  async listParts(exercise: Exercise): Promise<PlannedPart[][]> {
    const late = `Loading the checks of ${exercise.id} did not finish. Look for an endless loop outside the tests.`;
    const outcome = await this.within<PlanOutcome>(LISTING_SECONDS, late, { exercise, plan: true });
    if ('problems' in outcome) throw new CourseError(outcome.problems);
    return outcome.parts;
  }

  /** Has the worker judge a part, whose questions go to the supervisor. */
  async judge(task: PartTask, supervisor: Supervisor, seconds: number): Promise<Judgement> {
    // The supervisor times the student's code. This times the check, and a machine that has all but stopped.
    const limit = 30 + 10 * seconds;
    const spent = { checking: 0, unwinding: 0, inAll: 0 };
    let hopeless = false;
    const ticker = new Ticker((elapsed) => {
      spent.inAll += elapsed;
      if (!supervisor.isAnswering) spent[supervisor.stop ? 'unwinding' : 'checking'] += elapsed;
      hopeless = spent.checking > limit || spent.inAll > 20 * limit;
      if (hopeless || spent.unwinding > UNWIND_SECONDS) {
        this.worker?.interrupt(
          `The check did not finish in ${limit} s. Look in it for an endless loop or a promise that never settles.`,
        );
      }
    });
    try {
      await this.ready();
      ticker.start();
      this.supervisor = supervisor;
      return (await this.perform(task)) as Judgement;
    } catch (error) {
      const stop = supervisor.stop ?? { ours: messageOf(error) };
      return { verdict: { status: 'failed' }, stop, hopeless };
    } finally {
      ticker.stop();
    }
  }

  /** See replay/batches.ts. If that cannot be worked out there are none, and requests go one at a time. */
  batchEnds(task: PartTask, turns: Turn[]): Promise<number[]> {
    const late = 'A rehearsal did not finish.';
    return this.within<number[]>(REHEARSAL_SECONDS, late, { ...task, turns }).catch(() => []);
  }

  async close(): Promise<void> {
    await this.worker?.close(QUIT_MS);
  }

  private async within<Result>(seconds: number, late: string, task: Task): Promise<Result> {
    await this.ready();
    const deadline = setTimeout(() => this.worker?.interrupt(late), seconds * 1000);
    return this.perform(task).finally(() => clearTimeout(deadline)) as Promise<Result>;
  }

  private perform({ exercise, subject, ...task }: Task): Promise<unknown> {
    const { held } = this;
    this.held = { exercise, subject };
    return this.worker!.perform({
      ...task,
      ...(exercise !== held.exercise && { exercise }),
      ...(subject !== held.subject && { subject }),
    });
  }
}
