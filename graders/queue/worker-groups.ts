// Groups workers by runtime and sandbox. One group grades all of a language, as a single machine
// would.

import type { Setting } from '../engine/grader';
import { ANY_RUNTIME } from './jobs';
import type { WorkerInfo } from './registry';

/** The workers that have this runtime, or ANY_RUNTIME, in this sandbox. */
export type WorkerGroup = Setting;

/**
 * The groups that can run a language, the one with the most jobs first. With no language, any
 * runtime will do.
 */
export function groupsFor(
  workers: WorkerInfo[],
  language?: string,
): (WorkerGroup & { jobs: number })[] {
  const groups = new Map<string, WorkerGroup & { jobs: number }>();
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

/** Every group that this worker belongs to. */
export function groupsOf({ runtimes, sandbox }: WorkerInfo): WorkerGroup[] {
  return [...new Set([...Object.values(runtimes), ANY_RUNTIME])].map((runtime) => ({
    runtime,
    sandbox,
  }));
}
