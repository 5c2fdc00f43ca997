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
  readonly bytes: Buffer;
  readonly hash: string;

  constructor(data: unknown) {
    this.bytes = pack(data);
    this.hash = hashOf(this.bytes);
  }
}

/**
 * Uploads payloads, and deletes each task when its jobs end, so that Redis holds only the work
 * under way.
 */
export class ContentStore {
  /**
   * Uploads under way, by hash, so that thousands of jobs starting at once send the exercise once.
   */
  private readonly uploads = new Map<string, Promise<void>>();
  /** How many jobs need each hash. Two students may hand in the same. */
  private readonly references = new Map<string, number>();

  constructor(private readonly redis: Redis) {}

  put(payload: Payload): Promise<void> {
    const { hash } = payload;
    const upload =
      this.uploads.get(hash) ?? this.send(payload).finally(() => this.uploads.delete(hash));
    this.uploads.set(hash, upload);
    return upload;
  }

  retain({ hash }: Payload): void {
    this.references.set(hash, (this.references.get(hash) ?? 0) + 1);
  }

  /** Deletes a payload after its last job. Another run that still needs it resends its job. */
  release({ hash }: Payload): void {
    const left = (this.references.get(hash) ?? 0) - 1;
    if (left > 0) return void this.references.set(hash, left);
    this.references.delete(hash);
    // What cannot be deleted expires.
    this.redis.del(keyOfContent(hash)).catch(() => {});
  }

  private async send({ hash, bytes }: Payload): Promise<void> {
    const key = keyOfContent(hash);
    if (!(await this.redis.expire(key, KEEP_SECONDS)))
      await this.redis.set(key, bytes, 'EX', KEEP_SECONDS);
  }
}

/** Undefined if it has expired. A damaged copy is dropped, so that it is sent again. */
export async function fetchContent<Data>(redis: Redis, hash: string): Promise<Data | undefined> {
  const bytes = await redis.getBuffer(keyOfContent(hash));
  if (bytes && hashOf(bytes) === hash) return unpack(bytes);
  if (bytes) await redis.del(keyOfContent(hash));
  return undefined;
}
