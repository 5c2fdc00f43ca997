// Everything that is kept in Redis.

import type { Redis } from 'ioredis';
import { hashOf } from '../system/hash';
import type { Team } from './teams';

export const PREFIX = 'katabook';
/** How long data outlives its last use. */
export const KEEP_SECONDS = 3600;

export const WORKERS = `${PREFIX}:workers`;
export const keyOfWorker = (id: string): string => `${PREFIX}:worker:${id}`;
export const keyOfContent = (hash: string): string => `${PREFIX}:content:${hash}`;
export const keyOfOutcomes = (run: string): string => `${PREFIX}:outcomes:${run}`;

/** There is a queue for each team of each engine, so a job reaches only workers that can do it. */
export function nameOfQueue(engine: string, { runtime, sandbox }: Team): string {
  return `jobs-${hashOf([engine, runtime, sandbox]).slice(0, 16)}`;
}

/** BullMQ would keep these for ever. */
export async function expireQueue(redis: Redis, name: string): Promise<void> {
  const keys = ['meta', 'events', 'id', 'marker'].map((key) => `${PREFIX}:${name}:${key}`);
  await Promise.all(keys.map((key) => redis.expire(key, KEEP_SECONDS)));
}
