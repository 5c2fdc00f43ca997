import { openSync, readdirSync } from 'node:fs';
import { readProc } from './usage/proc';

const CLOSE_ON_EXEC = 0o2000000;

let known: { inherited: number[]; nothing: number } | undefined;

/**
 * Adds to a child's `stdio` so that it gets /dev/null in place of each file that our own parent
 * left open. Node hands those on, and they would lead out of any sandbox.
 */
export function coverInheritedFiles(stdio: ('pipe' | number)[]): ('pipe' | 'ignore' | number)[] {
  if (process.platform !== 'linux') return stdio;
  known ??= { inherited: findInherited(), nothing: openSync('/dev/null', 'r') };
  const { inherited, nothing } = known;
  return Array.from(
    { length: Math.max(stdio.length, ...inherited.map((descriptor) => descriptor + 1)) },
    (_, descriptor) => stdio[descriptor] ?? (inherited.includes(descriptor) ? nothing : 'ignore'),
  );
}

function findInherited(): number[] {
  return readdirSync('/proc/self/fdinfo')
    .map(Number)
    .filter((descriptor) => {
      const flags = /^flags:\s*(\d+)/m.exec(readProc(`/proc/self/fdinfo/${descriptor}`))?.[1];
      return flags !== undefined && (parseInt(flags, 8) & CLOSE_ON_EXEC) === 0;
    });
}
