import { UsageError } from '../model/errors';

/** Loads the queue, or explains its absence: the engine in a pack has no packages for Redis. */
export function loadQueue(): typeof import('../queue') {
  try {
    require.resolve('bullmq');
  } catch {
    throw new UsageError('This copy of Katabook has no queue. Install the package to use one.');
  }
  return require('../queue') as typeof import('../queue');
}
