import { readdirSync, readFileSync } from 'node:fs';

/** Empty where the process is gone, or the system has no such file. */
export function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, 'latin1');
  } catch {
    return '';
  }
}

export function listProc(path: string): string[] {
  try {
    return readdirSync(`/proc/${path}`);
  } catch {
    return [];
  }
}

/** A process and its descendants. Not every kernel lists a process's children, so all are read. */
export function processTreeOf(pid: number): string[] {
  const parents = listProc('')
    .filter((name) => /^\d+$/.test(name))
    .map((name) => ({ name, parent: /.*\) \S (\d+)/s.exec(readProc(`${name}/stat`))?.[1] ?? '' }));
  const tree = new Set([String(pid)]);
  for (const member of tree) {
    for (const { name, parent } of parents) if (parent === member) tree.add(name);
  }
  return [...tree];
}

export function peakMemoryMB(pid: number): number {
  return Number(/^VmHWM:\s*(\d+)/m.exec(readProc(`${pid}/status`))?.[1] ?? 0) / 1024;
}
