// What a test may kill: only processes and worker threads that this very process has started.

import type { Worker } from 'node:worker_threads';
import { processIds, procFile } from './support';

export interface Descendant {
  pid: number;
  name: string;
}

/** Linux only. */
export function descendants(): Descendant[] {
  const all = processIds().flatMap((pid) => {
    const [, name, parent] = /\((.*)\) [^Z] (\d+)/s.exec(procFile(pid, 'stat')) ?? [];
    return name === undefined ? [] : { pid, name, parent: Number(parent) };
  });
  const family = all.filter(({ parent }) => parent === process.pid);
  for (const { pid } of family) family.push(...all.filter(({ parent }) => parent === pid));
  return family;
}

/** The worker threads that start from now on and are still alive. */
export function watchWorkers(): { alive: Set<Worker>; stop(): void } {
  const alive = new Set<Worker>();
  const add = (worker: Worker) => alive.add(worker.once('exit', () => alive.delete(worker)));
  process.on('worker', add);
  return { alive, stop: () => process.off('worker', add) };
}
