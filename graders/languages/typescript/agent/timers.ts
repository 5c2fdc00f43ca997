import timers from 'node:timers';
import { promisify } from 'node:util';
import { type Callable, pristine, replace, world } from './realm';
import type { Statements } from './statements';

interface Scheduled {
  /** On a clock that moves only as timers fire, so that it is the same on a busy machine. */
  due: number;
  delay: number;
  repeats: boolean;
  fire(): void;
}

/** Node marks a timer that has fired or been cleared, however that was done. */
type Timer = (NodeJS.Timeout | NodeJS.Immediate) & { _destroyed?: boolean };

const PRUNE_AT = 1024;

/** Knows the student's pending timers, so that none outlives its part. */
export class Timers {
  private readonly pending = new Map<Timer, Scheduled>();
  private now = 0;
  /** One has been cancelled that the code had left running. */
  hasCancelled = false;
  private pruneAt = PRUNE_AT;

  constructor(statements: Statements) {
    for (const name of ['setTimeout', 'setInterval', 'setImmediate'] as const) {
      const start = pristine[name] as Callable;
      const tracked = (callback: unknown, ...rest: unknown[]): unknown => {
        if (typeof callback !== 'function') return start(callback);
        const args = name === 'setImmediate' ? rest : rest.slice(1);
        const delay = name === 'setImmediate' ? 0 : Math.max(1, Number(rest[0]) || 1);
        const bound = statements.bind(callback as Callable);
        const fire = (): void => {
          this.now = Math.max(this.now, scheduled.due);
          scheduled.due = this.now + delay;
          Reflect.apply(bound, timer, args);
        };
        const scheduled = { due: this.now + delay, delay, repeats: name === 'setInterval', fire };
        const timer = start(fire, rest[0]) as Timer;
        this.track(timer, scheduled);
        return timer;
      };
      if (name !== 'setInterval') {
        const promised = (...args: unknown[]): Promise<unknown> =>
          new pristine.Promise((resolve) => tracked(resolve, ...args));
        Object.assign(tracked, { [promisify.custom]: promised });
      }
      for (const owner of [world, timers]) replace(owner, name, () => tracked);
    }
  }

  /** For `node:timers/promises`. One that takes options is left to Node. */
  watchPromises(promises: object): void {
    const { setTimeout } = timers;
    replace(
      promises,
      'setTimeout',
      (original) => (delay: number, value: unknown, options: unknown) => {
        if (options) return original(delay, value, options);
        return new pristine.Promise((resolve) => setTimeout(resolve, delay, value));
      },
    );
  }

  /** Whether a timer that fires only once is set for no longer than this. */
  hasShortTimer(milliseconds: number): boolean {
    return this.live().some(([, { delay, repeats }]) => !repeats && delay <= milliseconds);
  }

  /** Cancels what is set for further ahead, which a slow machine might fire, and gives that moment. */
  dropBeyond(milliseconds: number): number {
    const horizon = this.now + milliseconds;
    for (const entry of this.live()) if (entry[1].due > horizon) this.drop(...entry);
    return horizon;
  }

  /** The next timer due by then, cancelled for the caller to fire at once. */
  takeNext(horizon: number): (() => void) | undefined {
    const [next] = this.live().sort(([, a], [, b]) => a.due - b.due);
    if (!next || next[1].due > horizon) return undefined;
    if (next[1].repeats) this.drop(...next);
    else this.cancel(...next);
    return next[1].fire;
  }

  reset(): void {
    for (const entry of this.live()) this.drop(...entry);
    this.now = 0;
  }

  private track(timer: Timer, scheduled: Scheduled): void {
    this.pending.set(timer, scheduled);
    if (this.pending.size >= this.pruneAt) this.pruneAt = PRUNE_AT + 2 * this.live().length;
  }

  private live(): [Timer, Scheduled][] {
    for (const timer of this.pending.keys()) if (timer._destroyed) this.pending.delete(timer);
    return [...this.pending];
  }

  private drop(timer: Timer, scheduled: Scheduled): void {
    // Node itself sets an immediate after an uncaught exception.
    this.hasCancelled ||= scheduled.delay > 0;
    this.cancel(timer, scheduled);
  }

  private cancel(timer: Timer, { delay }: Scheduled): void {
    if (delay === 0) pristine.clearImmediate(timer as NodeJS.Immediate);
    else pristine.clearTimeout(timer as NodeJS.Timeout);
    this.pending.delete(timer);
  }
}
