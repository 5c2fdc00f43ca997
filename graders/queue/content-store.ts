// Stores data in Redis under the hash of its content, so that workers need no shared disk.

import { deserialize, serialize } from 'node:v8';
import { deflateSync, inflateSync } from 'node:zlib';
import type { Redis } from 'ioredis';
import { hashOf } from '../system/hash';
import { KEEP_SECONDS, keyOfContent } from './keys';

/** Uses V8's serialization, which keeps bytes and large integers intact, unlike JSON. */
export function pack(data: unknown): Buffer {
  return deflateSync(serialize(data), { level: 1 });
}

export function unpack<Data>(bytes: Buffer): Data {
  return deserialize(inflateSync(bytes));
}

export class Payload {
  readonly hash: string;
  private readonly bytes: Buffer;
  private uploading?: Promise<unknown>;

  constructor(data: unknown) {
    this.bytes = pack(data);
    this.hash = hashOf(this.bytes);
  }

  /** Jobs that start at once share one upload of their exercise. */
  upload(redis: Redis): Promise<unknown> {
    const key = keyOfContent(this.hash);
    return (this.uploading ??= redis
      .expire(key, KEEP_SECONDS)
      .then((isThere) => (isThere ? null : redis.set(key, this.bytes, 'EX', KEEP_SECONDS)))
      .finally(() => (this.uploading = undefined)));
  }
}

/** Undefined if it has expired. A damaged copy is dropped, so that it is sent again. */
export async function fetchContent<Data>(redis: Redis, hash: string): Promise<Data | undefined> {
  const bytes = await redis.getBuffer(keyOfContent(hash));
  if (bytes && hashOf(bytes) === hash) return unpack(bytes);
  if (bytes) await redis.del(keyOfContent(hash));
  return undefined;
}
