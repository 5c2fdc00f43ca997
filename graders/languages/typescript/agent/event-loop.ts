// Runs the student's asynchronous work, and notices when there is none left.

import type { Readable } from 'node:stream';
import * as exchange from './exchange';
import * as exits from './exits';
import * as failures from './failures';
import * as streams from './input-streams';
import * as keyboard from './keyboard';
import { type Callable, pristine, replace } from './realm';
import * as statements from './statements';
import * as timers from './timers';

/** Lines offered in one turn of the loop. Node runs the code's promises between any two. */
const BURST = 256;
const WATCH_MS = 5;
/** A person would let a pause this short go by before typing, but not an endless chain of them. */
const SHORT_TIMER_MS = 250;
const PATIENT_WATCHES = 60;
/** When a part ends, the timers due this soon still fire, to show whether they fail. */
const GRACE_MS = 250;
const GRACE_TIMERS = 100;
const GRACE_WAITS = 50;
/** Node's exit code for a top-level await that never finished. */
const UNSETTLED_AWAIT = 13;

const activeResources = process.getActiveResourcesInfo;

/** The main program is still inside a top-level await. */
let isMainPending = false;
let watches = 0;
let hasWarned = false;
const emit = process.emit.bind(process) as Callable;

export function install(): void {
  // Listeners would not do, since the student's code may remove them.
  replace(process, 'emit', () => (event: unknown, ...args: unknown[]) => {
    // What a file started may fail for want of a statement that was abandoned.
    if (event === 'unhandledRejection' && statements.ownerOf(args[1])?.scope.hasAbandoned)
      return true;
    if (event === 'beforeExit') guarded(() => onIdle());
    else if (event === 'uncaughtException') onUncaught(args[0], [event]);
    else if (event === 'unhandledRejection') onUncaught(args[0], [event, 'uncaughtException']);
    else return emit(event, ...args);
    return true;
  });
}

export function watchMain(main: Promise<void>): void {
  isMainPending = true;
  void main.catch(crash).then(() => (isMainPending = false));
}

export async function untilAnswered(): Promise<void> {
  hasWarned = false;
  watches = 0;
  // A live timer holds `beforeExit` back, so waits for input must be looked for as well.
  const watcher = pristine.setInterval(() => guarded(() => onWatch()), WATCH_MS).unref();
  keepAlive();
  await exchange.answered();
  pristine.clearTimeout(watcher);
}

/** Lets late failures surface, and cancels the timers. False when something was left running. */
export async function windDown(): Promise<boolean> {
  if (exchange.isStopped) timers.reset();
  const horizon = timers.dropBeyond(GRACE_MS);
  let isQuiet = await quieten();
  for (let fired = 0; fired < GRACE_TIMERS && !exchange.isStopped; fired++) {
    const fire = timers.takeNext(horizon);
    if (!fire) break;
    guarded(fire);
    if (isQuiet) isQuiet = await quieten();
    else await nextTurn();
  }
  timers.reset();
  return isQuiet && !timers.hasCancelled && !activeResources().includes('Timeout');
}

/** An exception that has no caller to go to. The student's own handler comes first. */
function crash(error: unknown): void {
  if (process.listenerCount('uncaughtException') === 0) return fail(error);
  pristine.nextTick(() => {
    throw error;
  });
}

function fail(error: unknown, lead = 'A timer or another callback threw'): void {
  if (error instanceof exchange.Unwind) return void (error.fault && exchange.charge(error.fault));
  const isCrash = exchange.isOpen && exchange.isProgram && failures.isOrdinary(error);
  if (isCrash) return exchange.stop({ exited: 1, thrown: failures.thrown(error) });
  const fault = failures.uncaught(error, lead);
  if (exchange.isOpen) exchange.stop({ fault });
  else exchange.charge(fault);
}

function onUncaught(error: unknown, events: string[]): void {
  if (error instanceof exchange.Unwind) return;
  keepAlive();
  try {
    if (events.some((event) => emit(event, error))) return;
  } catch (fromHandler) {
    return fail(fromHandler);
  }
  const isRejection = events[0] === 'unhandledRejection';
  fail(error, isRejection ? 'A promise that nothing waited for was rejected with' : undefined);
}

function onIdle(): void {
  if (!exchange.isOpen) return;
  keepAlive();
  const stream = streams.asking() ?? (exchange.isProgram ? streams.holding() : undefined);
  if (stream) return offer(stream);
  if (exchange.isProgram && !hasWarned) {
    hasWarned = true;
    if (emit('beforeExit', process.exitCode ?? 0)) return;
  }
  if (exchange.isProgram && (!isMainPending || keyboard.isExhausted)) {
    if (isMainPending) process.exitCode ??= UNSETTLED_AWAIT;
    return exits.finish();
  }
  const message = 'The code waits for a promise that will never settle.';
  exchange.stop({ fault: { status: 'timeout', message } });
}

function onWatch(): void {
  const stream = exchange.isOpen && streams.asking();
  if (!stream) return void (watches = 0);
  const isCalm = !timers.hasShortTimer(SHORT_TIMER_MS) && !isBusy();
  if (isCalm || ++watches > PATIENT_WATCHES) offer(stream);
}

function offer(stream: Readable): void {
  watches = 0;
  streams.feed(stream);
  offerPending(1);
}

/** Input that is already typed goes in ever longer bursts, for as long as it is taken. */
function offerPending(count: number): void {
  if (!keyboard.hasPending()) return;
  for (let index = 1; index <= count; index++) {
    pristine.setImmediate(() => {
      const stream = exchange.isOpen && keyboard.hasPending() && streams.asking();
      if (!stream || timers.hasShortTimer(SHORT_TIMER_MS)) return;
      guarded(() => streams.feed(stream));
      if (index === count) offerPending(Math.min(BURST, count * 2));
    });
  }
}

async function quieten(): Promise<boolean> {
  await nextTurn();
  for (let waits = 0; isBusy(); waits++) {
    if (waits === GRACE_WAITS) return false;
    await new Promise((resolve) => pristine.setTimeout(resolve, 1));
    await nextTurn();
  }
  return true;
}

function guarded(action: () => void): void {
  try {
    action();
  } catch (error) {
    crash(error);
  }
}

/** Whether a file operation, a child process or the like is under way. */
function isBusy(): boolean {
  return activeResources().some((kind) => kind !== 'Timeout' && kind !== 'Immediate');
}

/** Node announces that it is idle again only if it has had something to do since. */
function keepAlive(): void {
  pristine.setImmediate(() => undefined);
}

function nextTurn(): Promise<void> {
  return new Promise((resolve) => pristine.setImmediate(resolve));
}
