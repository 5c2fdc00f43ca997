import { UsageError } from '../model/errors';

/** The engine that a pack carries has no packages for Redis. */
export function loadQueue(): typeof import('../queue') {
  try {
    require.resolve('bullmq');
  } catch {
    throw new UsageError('This copy of Katabook has no queue. Install the package to use one.');
  }
  return require('../queue') as typeof import('../queue');
}
