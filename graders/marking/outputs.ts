// Keeps scores, feedback and the upload up with the marks, in a thread that no keypress waits for.

import { once } from 'node:events';
import { extname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { reasonOf } from '../model/errors';
import type { MarkingState } from '../model/marking';
import type { LiveClass, Rewritten } from './live-class';
import type { Rewriting } from './outputs-worker';

/** A rewriting waits for a pause in the marking, but not for ever. */
const PAUSE_MS = 1000;
const LONGEST_WAIT_MS = 20_000;
/** What blocks it, such as a run of `grade` or an open spreadsheet, may end with no sign. */
const RETRY_MS = 15_000;

export class Outputs {
  private worker?: Worker;
  private timer?: NodeJS.Timeout;
  private running?: Promise<void>;
  private behindSince?: number;
  private error?: string;
  private isClosed = false;

  constructor(
    private readonly live: LiveClass,
    /** It is given nothing where the folder could not be rewritten. */
    private readonly onEnd: (rewritten?: Rewritten) => Promise<void>,
  ) {}

  get status(): MarkingState['outputs'] {
    if (this.error) return { state: 'blocked', error: this.error };
    return { state: this.behindSince === undefined && !this.running ? 'current' : 'writing' };
  }

  schedule(): void {
    this.behindSince ??= Date.now();
    this.startIn(Math.min(PAUSE_MS, this.behindSince + LONGEST_WAIT_MS - Date.now()));
  }

  /** Finishes what is due. */
  async close(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.timer);
    await this.running;
    if (this.behindSince !== undefined || this.error) await this.run();
    await this.worker?.terminate();
  }

  private startIn(ms: number): void {
    clearTimeout(this.timer);
    if (!this.running && !this.isClosed) this.timer = setTimeout(() => void this.run(), ms);
  }

  private run(): Promise<void> {
    clearTimeout(this.timer);
    this.behindSince = undefined;
    this.live.isRewriting = true;
    return (this.running = this.rewrite().then(async (rewriting) => {
      this.error = 'error' in rewriting ? rewriting.error : undefined;
      this.running = undefined;
      if (this.behindSince !== undefined) this.startIn(PAUSE_MS);
      else if (this.error) this.startIn(RETRY_MS);
      await this.onEnd('error' in rewriting ? undefined : rewriting);
    }));
  }

  private async rewrite(): Promise<Rewriting> {
    const entry = join(__dirname, `outputs-worker${extname(__filename)}`);
    const register = join(__dirname, '../../scripts/register.js');
    try {
      this.worker ??= new Worker(entry, {
        workerData: this.live.where,
        execArgv: entry.endsWith('.ts') ? ['--require', register] : [],
      });
      this.worker.postMessage('rewrite');
      const [rewriting] = (await once(this.worker, 'message')) as [Rewriting];
      return rewriting;
    } catch (error) {
      this.worker = undefined;
      return { error: reasonOf(error) };
    }
  }
}
