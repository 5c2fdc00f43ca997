// Decides where a submission's parts run: one after another on its own thread, until one times out.
// The others are then likely to take their whole limit too. So they wait behind all other
// submissions, and each takes whichever thread is free.

import { sharesRuns } from '../cases';
import type { Pool } from './pool';
import { orderOfParts, type PlannedCase } from './plan';
import { type RanPart, SubmissionRunner } from './submission-runner';

type Job<T> = (runner: SubmissionRunner) => Promise<T>;

/** Parts that one runner must run together. */
interface Batch {
  job: Job<RanPart[]>;
  started?: Promise<RanPart[]>;
}

export class Scheduler {
  private readonly batches = new Map<PlannedCase, Batch[]>();
  private readonly waiting: Job<void>[] = [];
  private readonly turns: Promise<void>[] = [];
  private readonly idle: SubmissionRunner[];
  private isSpread = false;

  /** `release` gives the first runner's thread back to the pool. */
  constructor(
    readonly first: SubmissionRunner,
    private readonly pool: Pool,
    private readonly release: () => void,
  ) {
    this.idle = [first];
  }

  startEarly({ testCase }: PlannedCase): void {
    if (!this.isSpread) this.first.startEarly(testCase);
  }

  /** The case's parts, in the same order wherever they ran. */
  async *run(planned: PlannedCase): AsyncGenerator<RanPart> {
    if (this.isSpread) this.spread([planned]);
    for (const batch of this.batchesOf(planned))
      yield* await (batch.started ??= batch.job(this.first));
  }

  /** Starts what is left of these cases on free threads. No part may be running on the first runner's own. */
  spread(cases: PlannedCase[]): void {
    this.isSpread = true;
    // A replay would lose its process to each loop.
    this.first.replay = undefined;
    this.release();
    for (const batch of cases.flatMap((planned) => this.batchesOf(planned)))
      batch.started ??= this.submit(batch.job);
  }

  /** Once spread. A job that `isUrgent` goes before the submission's other waiting ones. */
  submit<T>(job: Job<T>, isUrgent = false): Promise<T> {
    const done = new Promise<T>((resolve, reject) =>
      this.waiting[isUrgent ? 'unshift' : 'push']((runner) => job(runner).then(resolve, reject)),
    );
    // After a fault, nobody asks for the rest.
    done.catch(() => {});
    const { context, code, plan } = this.first;
    const turn = this.pool.use(async (thread) => {
      const next = this.waiting.shift();
      if (!next) return;
      const runner = this.idle.pop() ?? new SubmissionRunner(context, code, plan, thread);
      runner.thread = thread;
      await next(runner);
      this.idle.push(runner);
    }, true);
    this.turns.push(turn);
    return done;
  }

  /** Drops the jobs that have not started, and waits for the others. */
  async close(): Promise<void> {
    this.waiting.length = 0;
    // Ending a sandbox is mostly waiting, so the next submission need not wait for it.
    this.release();
    await Promise.all(this.turns);
    await Promise.all(this.idle.map((runner) => runner.close()));
  }

  private batchesOf(planned: PlannedCase): Batch[] {
    let batches = this.batches.get(planned);
    if (!batches) {
      const order = orderOfParts(planned);
      const groups = sharesRuns(planned.testCase) ? [order] : order.map((index) => [index]);
      batches = groups.map((indices) => ({
        async job(runner) {
          const parts: RanPart[] = [];
          for (const index of indices) parts.push(await runner.runPart(planned, index));
          return parts;
        },
      }));
      this.batches.set(planned, batches);
    }
    return batches;
  }
}
