// One seeded generator behind `Math.random` and `node:crypto`, reseeded at each reset.

import type crypto from 'node:crypto';
import { type Callable, pristine, replace, world } from './realm';

let stream = 0;
const state = new Uint32Array(4);

export function install(): void {
  reset();
  replace(world.Math, 'random', () => () => fraction());
}

export function reset(seed?: number): void {
  if (seed !== undefined) stream = mix(seed >>> 0) ^ Math.floor(seed / 2 ** 32);
  for (let index = 0; index < state.length; index++) {
    stream = (stream + 0x9e3779b9) | 0;
    state[index] = mix(stream);
  }
}

/** Node's own functions still check the arguments and make the buffers. */
export function seedCrypto(library: typeof crypto): void {
  const seeded = (name: string, compute: (args: unknown[], original: Callable) => unknown): void =>
    replace(library, name, (original) => (...args: unknown[]) => {
      if (typeof args.at(-1) !== 'function') return compute(args, original);
      return pristine.nextTick(args.at(-1) as Callable, null, compute(args.slice(0, -1), original));
    });
  const { randomFillSync } = library;
  const refill = ([target, offset = 0, size]: unknown[]): unknown => {
    Reflect.apply(randomFillSync, library, [target, offset, size]);
    const view = ArrayBuffer.isView(target) ? target : new Uint8Array(target as ArrayBuffer);
    const width = (view as Uint8Array).BYTES_PER_ELEMENT ?? 1;
    const end = size === undefined ? undefined : (Number(offset) + Number(size)) * width;
    fill(bytesOf(view).subarray(Number(offset) * width, end));
    return target;
  };

  seeded('randomInt', (args, original) => {
    original(...args);
    const [min, max] = (args[1] === undefined ? [0, args[0]] : args) as [number, number];
    return min + Math.floor(fraction() * (max - min));
  });
  seeded('randomBytes', (args, original) => fill(original(...args) as Buffer));
  seeded('randomFill', refill);
  seeded('randomFillSync', refill);
  replace(library, 'randomUUID', () => () => uuid());
  replace(library.webcrypto, 'randomUUID', () => () => uuid());
  replace(library.webcrypto, 'getRandomValues', (original) => (view: ArrayBufferView) => {
    original.call(library.webcrypto, view);
    fill(bytesOf(view));
    return view;
  });
}

function uuid(): string {
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
    (place === 'x' ? next() % 16 : 8 + (next() % 4)).toString(16),
  );
}

function fill<Bytes extends Uint8Array>(bytes: Bytes): Bytes {
  for (let index = 0; index < bytes.length; index++) bytes[index] = next();
  return bytes;
}

function fraction(): number {
  return ((next() >>> 5) * 2 ** 26 + (next() >>> 6)) / 2 ** 53;
}

/** The small fast counting generator, sfc32. */
function next(): number {
  const b = state[1] as number;
  const c = state[2] as number;
  const count = state[3] as number;
  const result = ((state[0] as number) + b + count) | 0;
  state[0] = b ^ (b >>> 9);
  state[1] = c + (c << 3);
  state[2] = ((c << 21) | (c >>> 11)) + result;
  state[3] = count + 1;
  return result >>> 0;
}

function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** MurmurHash3's finalizer: neighbouring seeds give unrelated states. */
function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
