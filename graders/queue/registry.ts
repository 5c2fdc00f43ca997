// The list of live workers. Each registers what it can run, and expires soon after its last
// heartbeat.

import type { Redis } from 'ioredis';
import { KEEP_SECONDS, keyOfWorker, WORKERS } from './keys';

export const HEARTBEAT_SECONDS = 2;
const EXPIRY_SECONDS = 15;

export interface WorkerInfo {
  id: string;
  /** Katabook's version, with the hash of its code. */
  engine: string;
  sandbox: string;
  jobs: number;
  /** Versions, by language id. */
  runtimes: Record<string, string>;
}

export async function register(redis: Redis, worker: WorkerInfo): Promise<void> {
  await Promise.all([
    redis.set(keyOfWorker(worker.id), JSON.stringify(worker), 'EX', EXPIRY_SECONDS),
    redis.sadd(WORKERS, worker.id),
    redis.expire(WORKERS, KEEP_SECONDS),
  ]);
}

export async function unregister(redis: Redis, { id }: Pick<WorkerInfo, 'id'>): Promise<void> {
  await Promise.all([redis.del(keyOfWorker(id)), redis.srem(WORKERS, id)]);
}

export async function listWorkers(redis: Redis): Promise<WorkerInfo[]> {
  const ids = await redis.smembers(WORKERS);
  const entries = ids.length > 0 ? await redis.mget(ids.map(keyOfWorker)) : [];
  const expired = ids.filter((_, index) => !entries[index]);
  if (expired.length > 0) await redis.srem(WORKERS, expired);
  return entries.flatMap((worker) => (worker ? (JSON.parse(worker) as WorkerInfo) : []));
}
