// Which workers grade a language. One runtime grades all of it, as on a single machine.

import type { Setting } from '../engine/grader';
import { ANY_RUNTIME } from './jobs';
import type { Advert } from './roster';

/** The workers that have this runtime, or ANY_RUNTIME, in this sandbox. */
export type Team = Setting;

/** The workers by team, the one with the most jobs first. With no language, any runtime will do. */
export function teamsFor(workers: Advert[], language?: string): (Team & { jobs: number })[] {
  const teams = new Map<string, Team & { jobs: number }>();
  for (const { runtimes, sandbox, jobs } of workers) {
    const runtime = language === undefined ? ANY_RUNTIME : runtimes[language];
    if (runtime === undefined) continue;
    const name = `${runtime} in ${sandbox}`;
    teams.set(name, { runtime, sandbox, jobs: jobs + (teams.get(name)?.jobs ?? 0) });
  }
  return [...teams]
    .sort(([one, a], [other, b]) => b.jobs - a.jobs || (one < other ? 1 : -1))
    .map(([, team]) => team);
}

/** Every team whose jobs this worker takes. */
export function teamsOf({ runtimes, sandbox }: Advert): Team[] {
  return [...new Set([...Object.values(runtimes), ANY_RUNTIME])].map((runtime) => ({
    runtime,
    sandbox,
  }));
}
