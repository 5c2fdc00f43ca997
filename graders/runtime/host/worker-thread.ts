import { join } from 'node:path';
import { type ResourceLimits, Worker } from 'node:worker_threads';
import { GraderFault, messageOf } from '../../model/errors';
import { type Answer, NO_OUTPUT, serveLink } from '../protocol/link';

/** What Node needs in order to start from this file, which in a checkout is TypeScript. */
export function execArgvFor(entry: string): string[] {
  return entry.endsWith('.ts')
    ? ['--require', join(__dirname, '../../../scripts/register.js')]
    : [];
}

/**
 * The main thread's handle on a worker that runs an exercise's own code. The worker gets `data` and
 * the `end` of a link. It posts a message once it is loaded and one for each task, and exits on `quit`.
 */
export class WorkerThread<Task, Asked> {
  readonly ready: Promise<unknown>;
  /** Why it takes no more tasks. */
  fault?: GraderFault;
  isOutOfMemory = false;
  private readonly worker: Worker;
  private readonly exited: Promise<unknown>;
  private pending?: { resolve(message: unknown): void; reject(error: Error): void };

  constructor(
    entry: string,
    answer: (question: Asked) => Promise<Answer>,
    data: object = {},
    resourceLimits?: ResourceLimits,
  ) {
    const end = serveLink<Asked>(async (question) =>
      this.fault ? { ...NO_OUTPUT, stop: { ours: this.fault.message } } : answer(question),
    );
    this.worker = new Worker(entry, {
      workerData: { ...data, end },
      transferList: [end.port],
      execArgv: execArgvFor(entry),
      resourceLimits,
      stdout: true,
    });
    // What a check prints for debugging must not mix with JSON on standard output.
    this.worker.stdout.on('data', (chunk: Buffer) => process.stderr.write(chunk));
    this.worker.on('message', (message) => this.pending?.resolve(message));
    this.worker.on('error', (error: NodeJS.ErrnoException) => {
      this.isOutOfMemory = error?.code === 'ERR_WORKER_OUT_OF_MEMORY';
      this.fail(`The thread that runs the exercise's code failed: ${messageOf(error)}`);
    });
    this.worker.on('exit', () => this.fail("The thread that runs the exercise's code stopped."));
    this.exited = new Promise((resolve) => this.worker.once('exit', resolve));
    this.ready = this.nextMessage();
    this.ready.catch(() => {});
  }

  /** Gives the worker's reply. It must be `ready`, and takes one task at a time. */
  perform(task: Task): Promise<unknown> {
    if (this.fault) return Promise.reject(this.fault);
    this.worker.postMessage(task);
    return this.nextMessage();
  }

  /** Stops the worker in mid-task, which then rejects with this reason. */
  interrupt(reason: string): void {
    void this.worker.terminate();
    this.fail(reason);
  }

  /** Leaves it `graceMs` for an orderly exit, which lets its exit handlers run. */
  async close(graceMs: number): Promise<void> {
    if (this.fault) return;
    this.worker.postMessage('quit');
    // Node 20 aborts the whole process if a worker is ended while it loads an ES module, such as chai.
    await this.ready.catch(() => {});
    const deadline = setTimeout(() => void this.worker.terminate(), graceMs);
    await this.exited;
    clearTimeout(deadline);
  }

  private nextMessage(): Promise<unknown> {
    return new Promise((resolve, reject) => (this.pending = { resolve, reject }));
  }

  private fail(reason: string): void {
    this.fault ??= new GraderFault(reason);
    this.pending?.reject(this.fault);
  }
}
