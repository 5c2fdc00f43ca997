import { extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Subject } from '../cases/kind';
import { GraderFault, messageOf } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Verdict } from '../model/result';
import type { Supervisor } from '../runtime/host/supervisor';
import { Ticker } from '../runtime/host/ticker';
import { type Answer, type Question, serveLink } from '../runtime/protocol/link';
import type { Turn } from '../runtime/host/transcript';
import type { Judgement, PartTask, PlanOutcome } from './judge';
import type { Attempt } from './retries';
import type { Task } from './worker';

const ENTRY = join(__dirname, `worker${extname(__filename)}`);
const QUIT_MS = 5000;
/** How long a check may go on after its part has been decided, as when it catches every error. */
const UNWIND_SECONDS = 5;

interface Running {
  worker: Worker;
  ready: Promise<unknown>;
  exercise?: Exercise;
  subject?: Subject;
}

/** The main thread's handle on a worker. If the worker dies or is stopped, the next task gets a new one. */
export class JudgeThread {
  private running?: Running;
  private answer?: (question: Question) => Promise<Answer>;
  private pending?: { resolve: (message: unknown) => void; reject: (error: Error) => void };

  /** Loading the engine takes a moment, which no part should be timed for. */
  ready(): Promise<unknown> {
    return (this.running ??= this.start()).ready;
  }

  plan(exercise: Exercise): Promise<PlanOutcome> {
    return this.perform({ exercise, plan: true }) as Promise<PlanOutcome>;
  }

  /** Has the worker judge a part, whose questions go to the supervisor. */
  async judge(task: PartTask, supervisor: Supervisor, seconds: number): Promise<Attempt<Verdict>> {
    // The supervisor times the student's code. This times the check, and a machine that has all but stopped.
    const limit = 30 + 10 * seconds;
    const spent = { checking: 0, unwinding: 0, inAll: 0 };
    let hopeless = false;
    const ticker = new Ticker((elapsed) => {
      spent.inAll += elapsed;
      if (!supervisor.isAnswering) spent[supervisor.stop ? 'unwinding' : 'checking'] += elapsed;
      hopeless = spent.checking > limit || spent.inAll > 20 * limit;
      if (hopeless || spent.unwinding > UNWIND_SECONDS) {
        this.interrupt(
          `The check did not finish in ${limit} s. Look in it for an endless loop or a promise that never settles.`,
        );
      }
    });
    try {
      await this.ready();
      ticker.start();
      this.answer = (question) => supervisor.answer(question);
      return (await this.perform(task)) as Judgement;
    } catch (error) {
      const stop = supervisor.stop ?? { ours: messageOf(error) };
      return { verdict: { status: 'failed' }, stop, hopeless };
    } finally {
      ticker.stop();
    }
  }

  /** See replay/batches.ts. */
  batchEnds(task: PartTask, turns: Turn[]): Promise<number[]> {
    return this.perform({ ...task, turns }) as Promise<number[]>;
  }

  /** Stops the worker in mid-task, which then rejects with this reason. */
  interrupt(reason: string): void {
    void this.running?.worker.terminate();
    this.lose(this.running?.worker, reason);
  }

  async close(): Promise<void> {
    const worker = this.running?.worker;
    if (!worker) return;
    // An orderly exit lets its exit handlers run, and Node 20 aborts if it is ended while it loads an ES module.
    const deadline = setTimeout(() => void worker.terminate(), QUIT_MS);
    worker.postMessage({ quit: true } satisfies Task);
    await new Promise((resolve) => worker.once('exit', resolve));
    clearTimeout(deadline);
  }

  private async perform(task: Task): Promise<unknown> {
    await this.ready();
    const { running } = this;
    if (!running) throw new GraderFault('The thread that runs the checks stopped.');
    const { exercise, subject } = task;
    running.worker.postMessage({
      ...task,
      exercise: exercise === running.exercise ? undefined : exercise,
      subject: subject === running.subject ? undefined : subject,
    });
    Object.assign(running, { exercise, subject });
    return this.nextMessage();
  }

  private nextMessage(): Promise<unknown> {
    return new Promise((resolve, reject) => (this.pending = { resolve, reject }));
  }

  private start(): Running {
    const end = serveLink(async (question) => {
      if (this.answer && this.running?.worker === worker) return this.answer(question);
      return { stdout: '', stderr: '', stop: { ours: 'No part is running.' } };
    });
    const worker = new Worker(ENTRY, {
      workerData: end,
      transferList: [end.port],
      execArgv: ENTRY.endsWith('.ts')
        ? ['--require', join(__dirname, '../../scripts/register.js')]
        : [],
      stdout: true,
    });
    // What a check prints for debugging must not mix with JSON on standard output.
    worker.stdout.on('data', (chunk: Buffer) => process.stderr.write(chunk));
    worker.on('message', (message) => {
      if (this.running?.worker !== worker) return;
      const { pending } = this;
      this.pending = undefined;
      pending?.resolve(message);
    });
    worker.on('error', (error) =>
      this.lose(worker, `The thread that runs the checks failed: ${messageOf(error)}`),
    );
    worker.on('exit', () => this.lose(worker, 'The thread that runs the checks stopped.'));

    const ready = this.nextMessage();
    ready.catch(() => {});
    return { worker, ready };
  }

  private lose(worker: Worker | undefined, reason: string): void {
    if (this.running?.worker !== worker) return;
    const { pending } = this;
    this.running = this.pending = undefined;
    pending?.reject(new GraderFault(reason));
  }
}
