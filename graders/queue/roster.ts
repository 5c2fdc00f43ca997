// Workers say what they can run, and are forgotten soon after they fall silent.

import type { Redis } from 'ioredis';
import { KEEP_SECONDS, keyOfWorker, WORKERS } from './keys';

export const HEARTBEAT_SECONDS = 2;
const SILENT_SECONDS = 15;

export interface Advert {
  id: string;
  host: string;
  /** Its version, with the hash of its code. */
  engine: string;
  sandbox: string;
  jobs: number;
  /** Versions, by language id. */
  runtimes: Record<string, string>;
}

export async function advertise(redis: Redis, advert: Advert): Promise<void> {
  await Promise.all([
    redis.set(keyOfWorker(advert.id), JSON.stringify(advert), 'EX', SILENT_SECONDS),
    redis.sadd(WORKERS, advert.id),
    redis.expire(WORKERS, KEEP_SECONDS),
  ]);
}

export async function withdraw(redis: Redis, { id }: Pick<Advert, 'id'>): Promise<void> {
  await Promise.all([redis.del(keyOfWorker(id)), redis.srem(WORKERS, id)]);
}

export async function readRoster(redis: Redis): Promise<Advert[]> {
  const ids = await redis.smembers(WORKERS);
  const adverts = ids.length > 0 ? await redis.mget(ids.map(keyOfWorker)) : [];
  const silent = ids.filter((_, index) => !adverts[index]);
  if (silent.length > 0) await redis.srem(WORKERS, silent);
  return adverts.flatMap((advert) => (advert ? (JSON.parse(advert) as Advert) : []));
}
