// The names of all our keys in Redis.

import type { Redis } from 'ioredis';
import type { Setting } from '../engine/grader';
import { hashOf } from '../system/hash';

export const PREFIX = 'katabook';
/** How long data outlives its last use. */
export const KEEP_SECONDS = 3600;

export const WORKERS = `${PREFIX}:workers`;
export const keyOfWorker = (id: string): string => `${PREFIX}:worker:${id}`;
export const keyOfContent = (hash: string): string => `${PREFIX}:content:${hash}`;
export const keyOfReplies = (run: string): string => `${PREFIX}:outcomes:${run}`;

/**
 * Each combination of engine, runtime and sandbox has a queue, so a job reaches only workers that
 * can do it.
 */
export function nameOfQueue(engine: string, { runtime, sandbox }: Setting): string {
  return `jobs-${hashOf([engine, runtime, sandbox]).slice(0, 16)}`;
}

/** Sets an expiry on a queue's own keys, which BullMQ would keep for ever. */
export async function expireQueue(redis: Redis, name: string): Promise<void> {
  const keys = ['meta', 'events', 'id', 'marker'].map((key) => `${PREFIX}:${name}:${key}`);
  await Promise.all(keys.map((key) => redis.expire(key, KEEP_SECONDS)));
}
