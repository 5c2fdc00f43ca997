// Turns every way of ending the process into an `exited` reply. The process itself lives on.

import { constants } from 'node:os';
import type { Reply } from '../../../runtime/protocol/messages';
import * as exchange from './exchange';
import * as failures from './failures';
import * as guards from './guards';
import { replace } from './realm';

const KILLED = 128;
const HARMLESS_SIGNALS = ['SIGCHLD', 'SIGCONT', 'SIGURG', 'SIGWINCH', 'SIGPIPE', 'SIGUSR1'];

let hasNotified = false;

export function install(): void {
  const pid = process.pid;
  replace(process, 'exit', () => (code?: number | string | null) => {
    guards.before('exit');
    if (code !== undefined) process.exitCode = code ?? undefined;
    notifyListeners();
    halt(currentCode());
  });
  replace(process, 'reallyExit', () => halt);
  replace(process, 'abort', () => () => halt(KILLED + constants.signals.SIGABRT));
  replace(process, 'kill', (kill) => (target: unknown, signal: string | number = 'SIGTERM') => {
    const known = Object.entries(constants.signals).find((entry) => entry.includes(signal));
    if (!known || ![pid, -pid, 0].includes(Number(target)))
      return kill.call(process, target, signal);
    const [name, number] = known;
    const isHandled = name !== 'SIGKILL' && process.emit(name as NodeJS.Signals);
    return isHandled || HARMLESS_SIGNALS.includes(name) || halt(KILLED + number);
  });
}

export function reset(): void {
  hasNotified = false;
  process.exitCode = undefined;
}

/** The program has nothing left to do. */
export function finish(): void {
  notifyListeners();
  exchange.stop({ exited: currentCode() });
}

function notifyListeners(): void {
  if (hasNotified || exchange.isStopped) return;
  hasNotified = true;
  process.emit('exit', currentCode());
}

function halt(code = 0): never {
  guards.before('exit');
  const reply: Reply = { exited: code, trace: failures.here() };
  if (!exchange.isOpen) {
    const message = 'The code ended the program after its call had returned.';
    exchange.raise({ status: 'exited', message, trace: reply.trace });
  }
  exchange.stop(reply);
  // Unwinding runs `catch` and `finally` blocks, which a real exit would not.
  exchange.pause();
  return exchange.unwind();
}

function currentCode(): number {
  return Number(process.exitCode ?? 0) & 0xff;
}
