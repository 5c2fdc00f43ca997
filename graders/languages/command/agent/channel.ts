import { writeSync } from 'node:fs';
import { type Notice, type Reply, toAsciiJson } from '../../../runtime/protocol/messages';

const cell = new Int32Array(new SharedArrayBuffer(4));
let marker = '';

export function setMarker(text: string): void {
  marker = text;
}

export function reply(message: Reply | Notice): void {
  print(`${marker}${toAsciiJson(message)}\n`);
}

export function print(text: string): void {
  for (let rest = Buffer.from(text); rest.length > 0;) {
    try {
      rest = rest.subarray(writeSync(1, rest));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') process.exit(1);
      sleepOneMs();
    }
  }
}

/** Stops the whole agent for a millisecond. */
export function sleepOneMs(): void {
  Atomics.wait(cell, 0, 0, 1);
}
