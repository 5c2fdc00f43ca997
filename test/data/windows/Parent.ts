// Each function stops by itself, in case the limit that it tries does not.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';

const start = () => spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120000)'], { detached: true, stdio: 'ignore' });

export function leaveChild(note: string, seconds: number) {
  const child = start();
  child.unref();
  writeFileSync(note, `${process.pid} ${child.pid} ${process.cwd()}\n`);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, seconds * 1000);
  return 1;
}

export async function children(count: number) {
  await Promise.all(Array.from({ length: count }, () => once(start(), 'exit')));
  return 1;
}
