import type crypto from 'node:crypto';
import { type Callable, pristine, replace, world } from './realm';

/** One seeded generator behind `Math.random` and `node:crypto`, reseeded at each reset. */
export class Chance {
  private stream = 0;
  private readonly state = new Uint32Array(4);

  constructor() {
    this.reset();
    replace(world.Math, 'random', () => () => this.fraction());
  }

  reset(seed?: number): void {
    if (seed !== undefined) this.stream = mix(seed >>> 0) ^ Math.floor(seed / 2 ** 32);
    for (let index = 0; index < this.state.length; index++) {
      this.stream = (this.stream + 0x9e3779b9) | 0;
      this.state[index] = mix(this.stream);
    }
  }

  /** Node's own functions still check the arguments and make the buffers. */
  seedCrypto(library: typeof crypto): void {
    const answer = (args: unknown[], compute: (args: unknown[]) => unknown): unknown => {
      if (typeof args.at(-1) !== 'function') return compute(args);
      return pristine.nextTick(args.at(-1) as Callable, null, compute(args.slice(0, -1)));
    };
    const { randomFillSync } = library;
    const refill = ([target, offset = 0, size]: unknown[]): unknown => {
      Reflect.apply(randomFillSync, library, [target, offset, size]);
      const view = ArrayBuffer.isView(target) ? target : new Uint8Array(target as ArrayBuffer);
      const width = (view as Uint8Array).BYTES_PER_ELEMENT ?? 1;
      const end = size === undefined ? undefined : (Number(offset) + Number(size)) * width;
      this.fill(bytesOf(view).subarray(Number(offset) * width, end));
      return target;
    };

    replace(
      library,
      'randomInt',
      (original) =>
        (...all: unknown[]) =>
          answer(all, (args) => {
            original(...args);
            const [min, max] = (args[1] === undefined ? [0, args[0]] : args) as [number, number];
            return min + Math.floor(this.fraction() * (max - min));
          }),
    );
    replace(
      library,
      'randomBytes',
      (original) =>
        (...all: unknown[]) =>
          answer(all, (args) => this.fill(original(...args) as Buffer)),
    );
    for (const name of ['randomFill', 'randomFillSync']) {
      replace(
        library,
        name,
        () =>
          (...args: unknown[]) =>
            answer(args, refill),
      );
    }
    replace(library, 'randomUUID', () => () => this.uuid());
    replace(library.webcrypto, 'randomUUID', () => () => this.uuid());
    replace(library.webcrypto, 'getRandomValues', (original) => (view: ArrayBufferView) => {
      original.call(library.webcrypto, view);
      this.fill(bytesOf(view));
      return view;
    });
  }

  private uuid(): string {
    return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (place) =>
      (place === 'x' ? this.next() % 16 : 8 + (this.next() % 4)).toString(16),
    );
  }

  private fill<Bytes extends Uint8Array>(bytes: Bytes): Bytes {
    for (let index = 0; index < bytes.length; index++) bytes[index] = this.next();
    return bytes;
  }

  private fraction(): number {
    return ((this.next() >>> 5) * 2 ** 26 + (this.next() >>> 6)) / 2 ** 53;
  }

  /** The small fast counting generator, sfc32. */
  private next(): number {
    const { state } = this;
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
