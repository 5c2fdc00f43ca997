// What each test is worth.

import { indexBy } from '../../../system/group-by';
import { groupsOf, type KattisPackage } from './package';

export interface TestPoints {
  points?: number;
  requires?: string[];
}

/** The points by test name. A test that is absent is worth one point. */
export function pointsOfTests(problem: KattisPackage): Map<string, TestPoints> {
  const { differences } = problem;
  if (!problem.problem.type?.includes('scoring')) {
    differences.add(
      'Kattis accepts or rejects a submission whole. Here each test is worth one point, so "accepted" is full marks.',
    );
    return new Map();
  }
  const worth = problem.isLegacy ? legacyPoints(problem) : currentPoints(problem);
  if (!worth)
    differences.add(
      'The scores of its test groups cannot be expressed, so each test is worth one point.',
    );
  return worth ?? new Map();
}

function currentPoints({ groups, tests }: KattisPackage): Map<string, TestPoints> | undefined {
  const secret = groups.get('secret') ?? {};
  const isWhole = secret.score_aggregation === 'pass-fail';
  const groupOf = (name: string): string =>
    name.startsWith('sample/') ? 'sample' : (groupsOf(name)[isWhole ? 1 : 2] ?? 'secret');
  const testNames = tests.map(({ name }) => name);
  const byGroup = indexBy(testNames, (name) => [groupOf(name)]);
  if (secret.score_aggregation === 'min' && !byGroup.has('secret')) return undefined;

  const worth = new Map<string, TestPoints>();
  for (const [group, names] of byGroup) {
    const own = groups.get(group) ?? {};
    const total =
      group === 'sample' ? 0 : (own.max_score ?? (group === 'secret' ? 100 : 'unbounded'));
    if (total === 'unbounded') return undefined;
    const aggregation = own.score_aggregation ?? (group.includes('/') ? 'pass-fail' : 'sum');
    const needed =
      group === 'sample' ? [] : [...(secret.require_pass ?? []), ...(own.require_pass ?? [])];
    const requires = [...new Set(needed)].flatMap((other) => byGroup.get(other) ?? [other]);
    for (const [name, share] of aggregation === 'sum'
      ? shared(names, total)
      : allOrNothing(names, total)) {
      const all = share.points === 0 ? [] : [...requires, ...(share.requires ?? [])];
      worth.set(name, { points: share.points, ...(all.length > 0 && { requires: all }) });
    }
  }
  return worth;
}

function legacyPoints(problem: KattisPackage): Map<string, TestPoints> | undefined {
  const { groups, tests, differences } = problem;
  const modeOf = (group: string): string => {
    const flags = groupsOf(`${group}/`)
      .map((one) => groups.get(one)?.grader_flags)
      .findLast(Boolean);
    return flags?.findLast((flag) => ['sum', 'avg', 'min', 'max'].includes(flag)) ?? 'sum';
  };
  const ignoresSample = groups.get('')?.grader_flags?.includes('ignore_sample');
  const worth = new Map<string, TestPoints>();
  for (const [group, members] of indexBy(tests, ({ name }) => groupsOf(name).slice(-1))) {
    const names = members.map(({ name }) => name);
    const mode = modeOf(group);
    const outer = groupsOf(group).filter((one) => one !== '' || !ignoresSample);
    if (mode === 'max' || outer.some((one) => modeOf(one) !== 'sum')) return undefined;
    const each =
      ignoresSample && group.startsWith('sample') ? 0 : (members[0].settings.accept_score ?? 1);
    const shares =
      mode === 'min'
        ? allOrNothing(names, each)
        : shared(names, mode === 'avg' ? each : each * names.length);
    for (const [name, share] of shares) worth.set(name, share);
  }
  differences.add(
    'Points come from accept_score and the mode in grader_flags. Every test is run and the groups are added up, whatever on_reject, reject_score, range and the other flags say.',
  );
  return worth;
}

/** Splits a total among tests, in hundredths that add up exactly. */
function shared(names: string[], total: number): [string, TestPoints][] {
  const upTo = (count: number): number => Math.round((100 * total * count) / names.length);
  return names.map((name, index) => [name, { points: (upTo(index + 1) - upTo(index)) / 100 }]);
}

/** The last test has the points, and needs the others to pass. */
function allOrNothing(names: string[], total: number): [string, TestPoints][] {
  const requires = names.slice(0, -1);
  const last = { points: total, ...(requires.length > 0 && { requires }) };
  return names.map((name, index) => [name, index < requires.length ? { points: 0 } : last]);
}
