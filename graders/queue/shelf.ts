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

/** The coordinator's side. Redis then holds the work under way, however large the class is. */
export class Shelf {
  /** By hash. Thousands of jobs may start at once, and must not each send the exercise. */
  private readonly sendings = new Map<string, Promise<void>>();
  /** How many jobs need each hash. Two students may hand in the same. */
  private readonly holds = new Map<string, number>();

  constructor(private readonly redis: Redis) {}

  put(parcel: Parcel): Promise<void> {
    const { hash } = parcel;
    const sending =
      this.sendings.get(hash) ?? this.send(parcel).finally(() => this.sendings.delete(hash));
    this.sendings.set(hash, sending);
    return sending;
  }

  hold({ hash }: Parcel): void {
    this.holds.set(hash, (this.holds.get(hash) ?? 0) + 1);
  }

  /** Another run that needs the same content finds it gone, and sends its job again. */
  release({ hash }: Parcel): void {
    const left = (this.holds.get(hash) ?? 0) - 1;
    if (left > 0) return void this.holds.set(hash, left);
    this.holds.delete(hash);
    // What cannot be deleted expires.
    this.redis.del(keyOfContent(hash)).catch(() => {});
  }

  private async send({ hash, bytes }: Parcel): Promise<void> {
    const key = keyOfContent(hash);
    if (!(await this.redis.expire(key, KEEP_SECONDS)))
      await this.redis.set(key, bytes, 'EX', KEEP_SECONDS);
  }
}

/** Undefined if it has expired. A damaged copy is dropped, so that it is sent again. */
export async function fetchShelved<Data>(redis: Redis, hash: string): Promise<Data | undefined> {
  const bytes = await redis.getBuffer(keyOfContent(hash));
  if (bytes && hashOf(bytes) === hash) return unpack(bytes);
  if (bytes) await redis.del(keyOfContent(hash));
  return undefined;
}
