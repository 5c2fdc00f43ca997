import { writeSync } from 'node:fs';
import type { Notice, Reply } from '../../../runtime/protocol/messages';

const cell = new Int32Array(new SharedArrayBuffer(4));
let marker = '';

export function setMarker(text: string): void {
  marker = text;
}

export function reply(message: Reply | Notice): void {
  const json = JSON.stringify(message).replace(
    /[\u007f-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  print(`${marker}${json}\n`);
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
