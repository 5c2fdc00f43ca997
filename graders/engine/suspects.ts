// Suggests where a mistake is. The visible parts run again on a build for coverage, which gives no marks.

import { commandOf, runsOwnTests } from '../cases';
import type { Code } from '../intake/assemble';
import { CoverageCounters } from '../model/coverage-counters';
import type { Frame, PartResult, PartStatus } from '../model/result';
import { type PartReach, suspectsOf } from '../model/spectrum';
import { ownPlace } from './explain';
import { type Purpose, roomForCounters } from './language-context';
import { orderOfParts, type PlannedCase } from './plan';
import { withoutHiddenTests } from './secrets';
import type { SubmissionRunner } from './submission-runner';

/** A part that was stopped would take as long again, and has its own place. */
const TELLING: PartStatus[] = ['passed', 'failed', 'error'];

/** A longer part, such as a test of chance, takes most of the time and reaches nearly everything. */
const MOST_REQUESTS = 300;

/** A case, and those of its parts to run again, by their index. */
interface Witnesses {
  planned: PlannedCase;
  statuses: Map<number, PartStatus>;
}

type WithRunner = <T>(
  purpose: Purpose,
  use: (runner: SubmissionRunner) => Promise<T>,
) => Promise<T>;

/** By the name of each case that has any. It is only a suggestion, so a fault on the way leaves none. */
export async function findSuspects(
  plan: PlannedCase[],
  results: PartResult[][],
  code: Code,
  withRunner: WithRunner,
): Promise<Map<string, Frame[]> | undefined> {
  const witnesses = witnessesAmong(plan, results, code);
  if (witnesses.length === 0) return undefined;
  const reach = new CoverageCounters();
  const purpose = { reach, isWatched: true, mostRequests: MOST_REQUESTS };
  const measured = withRunner(purpose, (runner) => measureReach(runner, reach, witnesses));
  return suspectsByCase(witnesses, await measured.catch(() => []), code);
}

/** None unless there is a wrong answer, and a pass to compare it with. */
function witnessesAmong(
  plan: PlannedCase[],
  results: PartResult[][],
  { language }: Code,
): Witnesses[] {
  const all = plan.flatMap((planned, at): Witnesses[] => {
    const { testCase } = planned;
    const runsApart = runsOwnTests(testCase) || commandOf(testCase, language.id) !== undefined;
    if (testCase.hidden || testCase.void || runsApart) return [];
    const statuses = new Map<number, PartStatus>();
    for (const [index, { status, hidden, scored }] of (results[at] ?? []).entries())
      if (!hidden && scored !== false && TELLING.includes(status)) statuses.set(index, status);
    return statuses.size > 0 ? [{ planned, statuses }] : [];
  });
  const seen = new Set(all.flatMap(({ statuses }) => [...statuses.values()]));
  return language.can.includes('coverage') && seen.has('failed') && seen.has('passed') ? all : [];
}

async function measureReach(
  runner: SubmissionRunner,
  counters: CoverageCounters,
  witnesses: Witnesses[],
): Promise<PartReach[]> {
  const parts: PartReach[] = [];
  for (const { planned: whole, statuses } of witnesses) {
    const planned = await withoutHiddenTests(runner.context, whole);
    const { name: caseName, limits } = planned.testCase;
    for (const index of orderOfParts(planned).filter((one) => statuses.has(one))) {
      const { verdict } = await runner.runPart(planned, index, roomForCounters(limits));
      const reached = counters.takeSites();
      if (verdict.status === statuses.get(index) && reached.length > 0)
        parts.push({ caseName, passed: verdict.status === 'passed', reached });
    }
  }
  return parts;
}

function suspectsByCase(
  witnesses: Witnesses[],
  parts: PartReach[],
  { sources }: Code,
): Map<string, Frame[]> {
  const found = new Map<string, Frame[]>();
  for (const { planned, statuses } of witnesses) {
    const { name } = planned.testCase;
    const methods = [...statuses.values()].includes('failed') ? suspectsOf(name, parts) : [];
    const places = methods.flatMap((method) => ownPlace(method, sources));
    if (places.length > 0) found.set(name, places);
  }
  return found;
}
