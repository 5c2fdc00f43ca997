import { extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { classNames } from '../engine/submission-runner';
import { GraderFault, messageOf } from '../model/errors';
import { type Answer, serveLink } from '../runtime/protocol/link';
import type { Script } from './compile-script';
import type { ScriptQuestion, ScriptResult } from './script-runner';
import type { BuiltCode } from './built-code';
import type { WorkerSetup } from './worker';

const ENTRY = join(__dirname, `worker${extname(__filename)}`);
/** For the engine's own code, on top of the exercise's memory. */
const ENGINE_MB = 256;
const QUIT_MS = 1000;

export type ThreadEnd = { ended: 'exited' | 'memory' };

/** The main thread's handle on the worker that holds one session's variables. */
export class ScriptThread {
  readonly ready: Promise<void>;
  private readonly worker: Worker;
  private readonly ended: Promise<ThreadEnd>;
  private isBusy = false;

  constructor(
    { exercise, language }: BuiltCode,
    seed: number,
    answer: (question: ScriptQuestion) => Promise<Answer>,
  ) {
    const end = serveLink(answer);
    const setup: WorkerSetup = {
      end,
      languageId: language.id,
      classNames: classNames(exercise),
      seed,
    };
    const worker = (this.worker = new Worker(ENTRY, {
      workerData: setup,
      transferList: [end.port],
      execArgv: ENTRY.endsWith('.ts')
        ? ['--require', join(__dirname, '../../scripts/register.js')]
        : [],
      resourceLimits: { maxOldGenerationSizeMb: exercise.limits.memoryMB + ENGINE_MB },
    }));

    let failure: unknown = 'it stopped.';
    worker.on('error', (error) => (failure = error));
    this.ended = new Promise((resolve) =>
      worker.once('exit', () => {
        const isFull = (failure as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
        resolve({ ended: isFull ? 'memory' : 'exited' });
      }),
    );
    this.ready = this.nextMessage().then((message) => {
      if (message !== 'ready')
        throw new GraderFault(`The thread that runs cells did not start: ${messageOf(failure)}`);
    });
    this.ready.catch(() => {});
  }

  async run(script: Script): Promise<ScriptResult | ThreadEnd> {
    this.isBusy = true;
    this.worker.postMessage(script);
    const report = (await this.nextMessage()) as ScriptResult | ThreadEnd;
    this.isBusy = false;
    return report;
  }

  async close(): Promise<void> {
    // An orderly exit lets the worker's exit handlers run.
    this.worker.postMessage('quit');
    // Node 20 aborts the whole process if a worker is ended while it loads an ES module, such as chai.
    await this.ready.catch(() => {});
    const deadline = setTimeout(() => void this.worker.terminate(), this.isBusy ? 0 : QUIT_MS);
    await this.ended;
    clearTimeout(deadline);
  }

  private nextMessage(): Promise<unknown> {
    const message = new Promise((resolve) => this.worker.once('message', resolve));
    return Promise.race([message, this.ended]);
  }
}
