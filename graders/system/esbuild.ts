import type { Message } from 'esbuild';
import { GraderFault, messageOf } from '../model/errors';

const ATTEMPTS = 3;
const DEFAULT_PATIENCE_MS = 10_000;

/** esbuild's own verdict on the code, as opposed to a failure of esbuild. */
export function messagesOf(error: unknown): Message[] | undefined {
  const messages = (error as { errors?: Message[] } | undefined)?.errors;
  return messages?.length && messages.every((message) => message.location) ? messages : undefined;
}

/** Keeps esbuild's service working: a job that kills it, or that it never answers, starts another. */
export class Compiler {
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly patienceMs = DEFAULT_PATIENCE_MS) {}

  /** Jobs take turns, so that a slow one is never blamed on its neighbour. */
  run<T>(job: () => Promise<T>): Promise<T> {
    const result = this.queue.then(() => this.retry(job));
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async retry<T>(job: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.inTime(job);
      } catch (error) {
        if (messagesOf(error)) throw error;
        await (require('esbuild') as typeof import('esbuild')).stop();
        if (attempt === ATTEMPTS) {
          throw new GraderFault(`The TypeScript compiler failed: ${messageOf(error)}`);
        }
      }
    }
  }

  private async inTime<T>(job: () => Promise<T>): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<never>((_, reject) => {
      timer = setTimeout(() => reject(new Error('it did not answer in time.')), this.patienceMs);
    });
    try {
      return await Promise.race([job(), deadline]);
    } finally {
      clearTimeout(timer);
    }
  }
}

/** A thread has one service, which students' and instructors' code share. */
export const sharedCompiler = new Compiler();
