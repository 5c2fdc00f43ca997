import { constants } from 'node:os';
import type { Reply } from '../../../runtime/protocol/messages';
import type { Exchange } from './exchange';
import type { Failures } from './failures';
import type { Guards } from './guards';
import { replace } from './realm';

const KILLED = 128;
const HARMLESS_SIGNALS = ['SIGCHLD', 'SIGCONT', 'SIGURG', 'SIGWINCH', 'SIGPIPE', 'SIGUSR1'];

/** Turns every way of ending the process into an `exited` reply. The process itself lives on. */
export class Exits {
  private hasNotified = false;

  constructor(
    private readonly exchange: Exchange,
    private readonly guards: Guards,
    private readonly failures: Failures,
  ) {
    const pid = process.pid;
    replace(process, 'exit', () => (code?: number | string | null) => {
      guards.before('exit');
      if (code !== undefined) process.exitCode = code ?? undefined;
      this.notifyListeners();
      this.halt(currentCode());
    });
    replace(
      process,
      'reallyExit',
      () =>
        (code = 0) =>
          this.halt(code),
    );
    replace(process, 'abort', () => () => this.halt(KILLED + constants.signals.SIGABRT));
    replace(process, 'kill', (kill) => (target: unknown, signal: string | number = 'SIGTERM') => {
      const known = Object.entries(constants.signals).find((entry) => entry.includes(signal));
      if (!known || ![pid, -pid, 0].includes(Number(target)))
        return kill.call(process, target, signal);
      const [name, number] = known;
      const isHandled = name !== 'SIGKILL' && process.emit(name as NodeJS.Signals);
      return isHandled || HARMLESS_SIGNALS.includes(name) || this.halt(KILLED + number);
    });
  }

  reset(): void {
    this.hasNotified = false;
    process.exitCode = undefined;
  }

  /** The program has nothing left to do. */
  finish(): void {
    this.notifyListeners();
    this.exchange.stop({ exited: currentCode() });
  }

  private notifyListeners(): void {
    if (this.hasNotified || this.exchange.isStopped) return;
    this.hasNotified = true;
    process.emit('exit', currentCode());
  }

  private halt(code: number): never {
    const { exchange } = this;
    this.guards.before('exit');
    const reply: Reply = { exited: code, trace: this.failures.here() };
    if (!exchange.isOpen) {
      const message = 'The code ended the program after its call had returned.';
      exchange.raise({ status: 'exited', message, trace: reply.trace });
    }
    exchange.stop(reply);
    // Unwinding runs `catch` and `finally` blocks, which a real exit would not.
    exchange.pause();
    return exchange.unwind();
  }
}

function currentCode(): number {
  return Number(process.exitCode ?? 0) & 0xff;
}
