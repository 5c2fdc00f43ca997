import type { Message } from 'esbuild';
import { GraderFault, messageOf } from '../model/errors';

const ATTEMPTS = 3;
const DEFAULT_TIMEOUT_MS = 10_000;

/** esbuild's errors about the code. Undefined if esbuild itself failed. */
export function messagesOf(error: unknown): Message[] | undefined {
  const messages = (error as { errors?: Message[] } | undefined)?.errors;
  return messages?.length && messages.every((message) => message.location) ? messages : undefined;
}

/** Runs esbuild jobs, and restarts esbuild's service process when it dies or does not answer. */
export class Compiler {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly timeoutMs = DEFAULT_TIMEOUT_MS) {}

  /** Jobs run one at a time, so that a slow job cannot make another time out. */
  run<T>(job: () => Promise<T>): Promise<T> {
    const result = this.queue.then(() => this.retry(job));
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async retry<T>(job: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.withTimeout(job);
      } catch (error) {
        if (messagesOf(error)) throw error;
        await (require('esbuild') as typeof import('esbuild')).stop();
        if (attempt === ATTEMPTS) {
          throw new GraderFault(`The TypeScript compiler failed: ${messageOf(error)}`);
        }
      }
    }
  }

  private async withTimeout<T>(job: () => Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error('it did not answer in time.')), this.timeoutMs);
    });
    try {
      return await Promise.race([job(), deadline]);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** esbuild has one service per thread, so students' and instructors' code must share this queue. */
export const sharedCompiler = new Compiler();
