// Groups workers by runtime and sandbox. One group grades all of a language, as a single machine
// would.

import type { Setting } from '../engine/grader';
import { nameOfQueue } from './keys';
import type { WorkerInfo } from './registry';

/** The queue for the languages that an exercise defines itself, which no worker can announce. */
const ANY_RUNTIME = '';

/**
 * The groups that can run a language, the one with the most jobs first. With no language, any
 * runtime will do.
 */
export function groupsFor(
  workers: WorkerInfo[],
  language?: string,
): (Setting & { jobs: number })[] {
  const groups = new Map<string, Setting & { jobs: number }>();
  for (const { runtimes, sandbox, jobs } of workers) {
    const runtime = language === undefined ? ANY_RUNTIME : runtimes[language];
    if (runtime === undefined) continue;
    const name = `${runtime} in ${sandbox}`;
    groups.set(name, { runtime, sandbox, jobs: jobs + (groups.get(name)?.jobs ?? 0) });
  }
  return [...groups]
    .sort(([one, a], [other, b]) => b.jobs - a.jobs || (one < other ? 1 : -1))
    .map(([, group]) => group);
}

/** The queue of every group that this worker belongs to. */
export function queuesOf({ engine, runtimes, sandbox }: WorkerInfo): string[] {
  const served = new Set([...Object.values(runtimes), ANY_RUNTIME]);
  return [...served].map((runtime) => nameOfQueue(engine, { runtime, sandbox }));
}
