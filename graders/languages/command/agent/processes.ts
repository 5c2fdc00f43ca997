import { megabytesIn, numbersIn, readProc, readStat } from '../../../sandbox/usage/proc';

/** A process and its descendants. Not every kernel lists a process's children, so all are read. */
export function processTreeOf(root: number): number[] {
  const all = numbersIn('/proc').map((pid) => ({ pid, parent: readStat(`/proc/${pid}`)?.parent }));
  const tree = new Set([root]);
  for (const member of tree) {
    for (const { pid, parent } of all) if (parent === member) tree.add(pid);
  }
  return [...tree];
}

export function peakMemoryMB(pid: number): number {
  return megabytesIn(readProc(`/proc/${pid}/status`), 'VmHWM');
}
