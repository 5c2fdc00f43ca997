import type { Message } from 'esbuild';
import { GraderFault, messageOf } from '../model/errors';
import { oneAtATime, withTimeout } from './concurrency';

const ATTEMPTS = 3;
const DEFAULT_TIMEOUT_MS = 10_000;
/** Each attempt gets this many times longer, since the WebAssembly build starts slowly on a busy machine. */
const BACKOFF = 3;

/** esbuild's errors about the code. Undefined if esbuild itself failed. */
export function messagesOf(error: unknown): Message[] | undefined {
  const messages = (error as { errors?: Message[] } | undefined)?.errors;
  return messages?.length && messages.every((message) => message.location) ? messages : undefined;
}

/** Runs esbuild jobs, and restarts esbuild's service process when it dies or does not answer. */
export class Compiler {
  private readonly inTurn = oneAtATime();

  constructor(private readonly timeoutMs = DEFAULT_TIMEOUT_MS) {}

  /** Jobs run one at a time, so that a slow job cannot make another time out. */
  run<T>(job: () => Promise<T>): Promise<T> {
    return this.inTurn(() => this.retry(job));
  }

  private async retry<T>(job: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await withTimeout(job(), this.timeoutMs * BACKOFF ** (attempt - 1));
      } catch (error) {
        if (messagesOf(error)) throw error;
        await (require('esbuild') as typeof import('esbuild')).stop();
        if (attempt === ATTEMPTS) {
          throw new GraderFault(`The TypeScript compiler failed: ${messageOf(error)}`);
        }
      }
    }
  }
}

/** esbuild has one service per thread, so students' and instructors' code must share this queue. */
export const sharedCompiler = new Compiler();
