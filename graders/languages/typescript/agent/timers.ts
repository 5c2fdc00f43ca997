// Knows the student's pending timers, so that none outlives its part.

import timers from 'node:timers';
import { promisify } from 'node:util';
import { type Callable, pristine, replace, world } from './realm';
import * as statements from './statements';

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

const pending = new Map<Timer, Scheduled>();
let now = 0;
/** One has been cancelled that the code had left running. */
export let hasCancelled = false;
let pruneAt = PRUNE_AT;

export function install(): void {
  for (const name of ['setTimeout', 'setInterval', 'setImmediate'] as const) {
    const start = pristine[name] as Callable;
    const tracked = (callback: unknown, ...rest: unknown[]): unknown => {
      if (typeof callback !== 'function') return start(callback);
      const args = name === 'setImmediate' ? rest : rest.slice(1);
      const delay = name === 'setImmediate' ? 0 : Math.max(1, Number(rest[0]) || 1);
      const bound = statements.bind(callback as Callable);
      const fire = (): void => {
        now = Math.max(now, scheduled.due);
        scheduled.due = now + delay;
        Reflect.apply(bound, timer, args);
      };
      const scheduled = { due: now + delay, delay, repeats: name === 'setInterval', fire };
      const timer = start(fire, rest[0]) as Timer;
      pending.set(timer, scheduled);
      if (pending.size >= pruneAt) pruneAt = PRUNE_AT + 2 * live().length;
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
export function watchPromises(promises: object): void {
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
export function hasShortTimer(milliseconds: number): boolean {
  return live().some(([, { delay, repeats }]) => !repeats && delay <= milliseconds);
}

/** Cancels what is set for further ahead, which a slow machine might fire, and gives that moment. */
export function dropBeyond(milliseconds: number): number {
  const horizon = now + milliseconds;
  for (const entry of live()) if (entry[1].due > horizon) drop(...entry);
  return horizon;
}

/** The next timer due by then, cancelled for the caller to fire at once. */
export function takeNext(horizon: number): (() => void) | undefined {
  const [next] = live().sort(([, a], [, b]) => a.due - b.due);
  if (!next || next[1].due > horizon) return undefined;
  if (next[1].repeats) drop(...next);
  else cancel(...next);
  return next[1].fire;
}

export function reset(): void {
  for (const entry of live()) drop(...entry);
  now = 0;
}

function live(): [Timer, Scheduled][] {
  for (const timer of pending.keys()) if (timer._destroyed) pending.delete(timer);
  return [...pending];
}

function drop(timer: Timer, scheduled: Scheduled): void {
  // Node itself sets an immediate after an uncaught exception.
  hasCancelled ||= scheduled.delay > 0;
  cancel(timer, scheduled);
}

function cancel(timer: Timer, { delay }: Scheduled): void {
  if (delay === 0) pristine.clearImmediate(timer as NodeJS.Immediate);
  else pristine.clearTimeout(timer as NodeJS.Timeout);
  pending.delete(timer);
}
