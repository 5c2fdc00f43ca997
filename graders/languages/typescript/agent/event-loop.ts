import type { Readable } from 'node:stream';
import type { Environment } from './environment';
import { type Exchange, Unwind } from './exchange';
import type { Failures } from './failures';
import { type Callable, pristine, replace } from './realm';
import type { Statements } from './statements';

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

/** Runs the student's asynchronous work, and notices when there is none left. */
export class EventLoop {
  /** The main program is still inside a top-level await. */
  isMainPending = false;
  private watches = 0;
  private hasWarned = false;
  private readonly emit: Callable;

  constructor(
    private readonly exchange: Exchange,
    private readonly environment: Environment,
    statements: Statements,
    private readonly failures: Failures,
  ) {
    this.emit = process.emit.bind(process) as Callable;
    // Listeners would not do, since the student's code may remove them.
    replace(process, 'emit', () => (event: unknown, ...args: unknown[]) => {
      // What a file started may fail for want of a statement that was abandoned.
      if (event === 'unhandledRejection' && statements.ownerOf(args[1])?.scope.hasAbandoned)
        return true;
      if (event === 'beforeExit') this.guarded(() => this.onIdle());
      else if (event === 'uncaughtException') this.onUncaught(args[0], [event]);
      else if (event === 'unhandledRejection')
        this.onUncaught(args[0], [event, 'uncaughtException']);
      else return this.emit(event, ...args);
      return true;
    });
  }

  async untilAnswered(): Promise<void> {
    this.hasWarned = false;
    this.watches = 0;
    // A live timer holds `beforeExit` back, so waits for input must be looked for as well.
    const watcher = pristine
      .setInterval(() => this.guarded(() => this.onWatch()), WATCH_MS)
      .unref();
    keepAlive();
    await this.exchange.answered();
    pristine.clearTimeout(watcher);
  }

  /** Lets late failures surface, and cancels the timers. False when something was left running. */
  async windDown(): Promise<boolean> {
    const { timers } = this.environment;
    if (this.exchange.isStopped) timers.reset();
    const horizon = timers.dropBeyond(GRACE_MS);
    let isQuiet = await this.quieten();
    for (let fired = 0; fired < GRACE_TIMERS && !this.exchange.isStopped; fired++) {
      const fire = timers.takeNext(horizon);
      if (!fire) break;
      this.guarded(fire);
      if (isQuiet) isQuiet = await this.quieten();
      else await nextTurn();
    }
    timers.reset();
    return isQuiet && !timers.hasCancelled && !activeResources().includes('Timeout');
  }

  /** An exception that has no caller to go to. The student's own handler comes first. */
  crash(error: unknown): void {
    if (process.listenerCount('uncaughtException') === 0) return this.fail(error);
    pristine.nextTick(() => {
      throw error;
    });
  }

  private fail(error: unknown, lead = 'A timer or another callback threw'): void {
    const { exchange, failures } = this;
    if (error instanceof Unwind) return void (error.fault && exchange.charge(error.fault));
    const isCrash = exchange.isOpen && exchange.isProgram && failures.isOrdinary(error);
    if (isCrash) return exchange.stop({ exited: 1, thrown: failures.thrown(error) });
    const fault = failures.uncaught(error, lead);
    if (exchange.isOpen) exchange.stop({ fault });
    else exchange.charge(fault);
  }

  private onUncaught(error: unknown, events: string[]): void {
    if (error instanceof Unwind) return;
    keepAlive();
    try {
      if (events.some((event) => this.emit(event, error))) return;
    } catch (fromHandler) {
      return this.fail(fromHandler);
    }
    const isRejection = events[0] === 'unhandledRejection';
    this.fail(
      error,
      isRejection ? 'A promise that nothing waited for was rejected with' : undefined,
    );
  }

  private onIdle(): void {
    const { exchange, environment } = this;
    if (!exchange.isOpen) return;
    keepAlive();
    const { streams } = environment;
    const stream = streams.asking() ?? (exchange.isProgram ? streams.holding() : undefined);
    if (stream) return this.offer(stream);
    if (exchange.isProgram && !this.hasWarned) {
      this.hasWarned = true;
      if (this.emit('beforeExit', process.exitCode ?? 0)) return;
    }
    if (exchange.isProgram && (!this.isMainPending || environment.keyboard.isExhausted)) {
      if (this.isMainPending) process.exitCode ??= UNSETTLED_AWAIT;
      return environment.exits.finish();
    }
    const message = 'The code waits for a promise that will never settle.';
    exchange.stop({ fault: { status: 'timeout', message } });
  }

  private onWatch(): void {
    const stream = this.exchange.isOpen && this.environment.streams.asking();
    if (!stream) this.watches = 0;
    else if (this.isCalm() || ++this.watches > PATIENT_WATCHES) this.offer(stream);
  }

  private isCalm(): boolean {
    return !this.environment.timers.hasShortTimer(SHORT_TIMER_MS) && !isBusy();
  }

  private offer(stream: Readable): void {
    this.watches = 0;
    this.environment.streams.feed(stream);
    this.offerPending(1);
  }

  /** Input that is already typed goes in ever longer bursts, for as long as it is taken. */
  private offerPending(count: number): void {
    const { keyboard, streams, timers } = this.environment;
    if (!keyboard.hasPending) return;
    for (let index = 1; index <= count; index++) {
      pristine.setImmediate(() => {
        const stream = this.exchange.isOpen && keyboard.hasPending && streams.asking();
        if (!stream || timers.hasShortTimer(SHORT_TIMER_MS)) return;
        this.guarded(() => streams.feed(stream));
        if (index === count) this.offerPending(Math.min(BURST, count * 2));
      });
    }
  }

  private async quieten(): Promise<boolean> {
    await nextTurn();
    for (let waits = 0; isBusy(); waits++) {
      if (waits === GRACE_WAITS) return false;
      await new Promise((resolve) => pristine.setTimeout(resolve, 1));
      await nextTurn();
    }
    return true;
  }

  private guarded(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.crash(error);
    }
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
