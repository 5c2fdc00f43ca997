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

function currentPoints(problem: KattisPackage): Map<string, TestPoints> | undefined {
  const names = problem.tests.map(({ name }) => name);
  const testsIn = (path: string): string[] =>
    names.filter((name) => name === path || name.startsWith(`${path}/`));
  const worth = new Map<string, TestPoints>(testsIn('sample').map((name) => [name, { points: 0 }]));

  /** False if the group's score cannot be expressed. */
  const divide = (group: string, total: number, outer: string[]): boolean => {
    const { aggregation, needs } = scoringOf(problem, group);
    const required = [
      ...outer,
      ...needs.flatMap((path) => (testsIn(path)[0] ? testsIn(path) : path)),
    ];
    const give = (name: string, points: number, others: string[] = []): void => {
      const requires = points > 0 ? [...new Set([...required, ...others])] : [];
      worth.set(name, { points, ...(requires.length > 0 && { requires }) });
    };
    // Only the draft has groups within groups.
    const depth = problem.isDraft || group === 'secret' ? group.split('/').length + 1 : Infinity;
    const members = indexBy(testsIn(group), (name) => [groupsOf(name)[depth] ?? name]);
    const stated = [...members.keys()].map((member) =>
      problem.groups.has(member) ? scoringOf(problem, member).score : undefined,
    );
    if (aggregation !== 'sum') {
      const hasGroups = [...members.keys()].some((member) => problem.groups.has(member));
      for (const [name, share] of allOrNothing(testsIn(group), total))
        give(name, share.points ?? 0, share.requires);
      return aggregation === 'pass-fail' || !hasGroups;
    }
    if (stated.includes('unbounded')) return false;
    const left = stated.reduce((rest: number, score) => rest - Number(score ?? 0), total);
    const unstated = [...members.keys()].filter((_, index) => stated[index] === undefined);
    const shares = new Map(shared(unstated, Math.max(0, left)));
    return [...members.keys()].every((member, index) => {
      const points = Number(stated[index] ?? shares.get(member)?.points);
      if (problem.groups.has(member)) return divide(member, points, required);
      give(member, points);
      return true;
    });
  };
  const { score = 100 } = scoringOf(problem, 'secret');
  const isBounded = divide('secret', score === 'unbounded' ? NaN : score, []);
  return isBounded && [...worth.values()].every(({ points }) => Number.isFinite(points))
    ? worth
    : undefined;
}

/** A group's settings, under the keys of 2025-09 or of its draft. */
function scoringOf(
  { groups, isDraft }: KattisPackage,
  group: string,
): { score?: number | 'unbounded'; aggregation: string; needs: string[] } {
  const { max_score, score_aggregation, require_pass, scoring } = groups.get(group) ?? {};
  const isTop = group === 'secret';
  return {
    score:
      max_score ??
      scoring?.max_score ??
      scoring?.score ??
      (isDraft || isTop ? undefined : 'unbounded'),
    aggregation: score_aggregation ?? scoring?.aggregation ?? (isTop ? 'sum' : 'pass-fail'),
    needs: require_pass ?? scoring?.['require-pass'] ?? scoring?.require_pass ?? [],
  };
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
