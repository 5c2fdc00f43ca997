import { extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Subject } from '../cases/kind';
import { GraderFault, messageOf } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { type Answer, type Question, serveLink } from '../session/link';
import type { Turn } from '../session/transcript';
import type { Judgement, PartTask, PlanOutcome } from './judge';
import type { Task } from './worker';

const ENTRY = join(__dirname, `worker${extname(__filename)}`);
const QUIT_MS = 5000;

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

  judge(
    exercise: Exercise,
    subject: Subject,
    part: PartTask,
    answer: (question: Question) => Promise<Answer>,
  ): Promise<Judgement> {
    this.answer = answer;
    return this.perform({ exercise, subject, part }) as Promise<Judgement>;
  }

  batchEnds(
    exercise: Exercise,
    subject: Subject,
    part: PartTask,
    turns: Turn[],
  ): Promise<number[]> {
    return this.perform({ exercise, subject, part, turns }) as Promise<number[]>;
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
