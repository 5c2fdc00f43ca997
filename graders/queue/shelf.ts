// Data in Redis under the hash of its content, so that workers need no shared disk.

import { deserialize, serialize } from 'node:v8';
import { deflateSync, inflateSync } from 'node:zlib';
import type { Redis } from 'ioredis';
import { hashOf } from '../system/hash';
import { KEEP_SECONDS, keyOfContent } from './keys';

/** As between threads, bytes and large integers arrive as they left. */
export function pack(data: unknown): Buffer {
  return deflateSync(serialize(data), { level: 1 });
}

export function unpack<Data>(bytes: Buffer): Data {
  return deserialize(inflateSync(bytes));
}

export class Parcel {
  readonly bytes: Buffer;
  readonly hash: string;

  constructor(data: unknown) {
    this.bytes = pack(data);
    this.hash = hashOf(this.bytes);
  }
}

export async function shelve(redis: Redis, { hash, bytes }: Parcel): Promise<void> {
  const key = keyOfContent(hash);
  if (!(await redis.expire(key, KEEP_SECONDS))) await redis.set(key, bytes, 'EX', KEEP_SECONDS);
}

/** Undefined if it has expired. A damaged copy is dropped, so that it is sent again. */
export async function fetchShelved<Data>(redis: Redis, hash: string): Promise<Data | undefined> {
  const bytes = await redis.getBuffer(keyOfContent(hash));
  if (bytes && hashOf(bytes) === hash) return unpack(bytes);
  if (bytes) await redis.del(keyOfContent(hash));
  return undefined;
}
