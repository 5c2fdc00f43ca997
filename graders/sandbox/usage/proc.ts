// Linux's /proc. A process may end between any two reads, which then give nothing.

import { closeSync, openSync, readdirSync, readSync } from 'node:fs';

const TICKS_PER_SECOND = 100;
const buffer = Buffer.allocUnsafe(16 * 1024);

export interface ProcessStat {
  /** `R` wants a core, and `Z` has ended but was not yet waited for. */
  state: string;
  parent: number;
  session: number;
  cpuSeconds: number;
  /** Of the children that it has waited for. */
  childrenCpuSeconds: number;
  threads: number;
  /** In ticks since boot. With the pid, it identifies a process even after pids are reused. */
  started: number;
}

/** Reads a short file in one call, so that its figures are consistent. Empty on failure. */
export function readProc(path: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    return buffer.toString('latin1', 0, readSync(descriptor, buffer));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** The process or thread ids that a /proc folder lists. */
export function numbersIn(folder: string): number[] {
  try {
    return readdirSync(folder)
      .map(Number)
      .filter(Number.isInteger)
      .sort((a, b) => a - b);
  } catch {
    return [];
  }
}

/** `folder` is a process's or a thread's. */
export function readStat(folder: string): ProcessStat | undefined {
  const text = readProc(`${folder}/stat`);
  if (text === '') return undefined;
  // A process chooses its own name, brackets and blanks included.
  const fields = text.slice(text.lastIndexOf(')') + 2).split(' ', 20);
  const field = (number: number): number => Number(fields[number - 3]);
  return {
    state: fields[0]!,
    parent: field(4),
    session: field(6),
    cpuSeconds: (field(14) + field(15)) / TICKS_PER_SECOND,
    childrenCpuSeconds: (field(16) + field(17)) / TICKS_PER_SECOND,
    threads: field(20),
    started: field(22),
  };
}

/** The size on a line such as `VmRSS: 1024 kB`, or 0. */
export function megabytesIn(text: string, key: string): number {
  const at = text.indexOf(`\n${key}:`);
  return at < 0 ? 0 : parseInt(text.slice(at + key.length + 2, at + key.length + 32), 10) / 1024;
}
