// Figures about a class. Work without a score is never counted as a zero.

import type { CaseResult, Result } from '../model/result';
import { isOpen } from '../model/scoring';
import { groupBy } from '../system/group-by';
import { counted } from './wording';

export interface Distribution {
  /** Such as "Scores of 30 students, out of 100: mean 81.5, median 88". */
  summary: string;
  /** Tenths of the maximum from the lowest up, then full marks. */
  bands: { label: string; count: number }[];
}

export interface CaseFigures {
  /** The case from any one student's result, for its name, maximum and kind. */
  sample: CaseResult;
  /** How many students have a result for it that is not pending or withheld. */
  decided: number;
  passed: number;
  /** Absent until it has been decided for someone. */
  mean?: number;
  /**
   * From -1 to 1: the correlation of its points with the points in all other cases.
   * Absent for too few students, or where either is the same for all.
   */
  discrimination?: number;
}

const FEWEST_TO_CORRELATE = 5;

/** The maximum that most results have. After a partial regrade, some may have an older one. */
export function usualMaximum(results: Result[]): number {
  return groupBy(results, ({ max }) => max).sort((a, b) => b.length - a.length)[0]?.[0].max ?? 0;
}

/** The distribution of final scores, or of the points so far while anyone awaits a mark. */
export function distributionOf(results: Result[]): Distribution | undefined {
  const max = usualMaximum(results);
  const isFinal = results.every(({ score, earned }) => score !== null || earned === null);
  const points = results
    .flatMap((result) => {
      const got = result.score ?? result.earned;
      if (got === null || result.max === 0) return [];
      return result.max === max ? hundredths(got) : (hundredths(got) * max) / result.max;
    })
    .sort((a, b) => a - b);
  if (points.length === 0 || max === 0) return undefined;

  const middle = points.slice((points.length - 1) >> 1, (points.length >> 1) + 1);
  const subject = `${isFinal ? 'Scores' : 'Points so far'} of ${counted(points.length, 'student')}`;
  return {
    summary: `${subject}, out of ${max}: mean ${meanOf(points)}, median ${meanOf(middle)}`,
    bands: bandsOf(points, hundredths(max)),
  };
}

export function bandsOf(values: number[], max: number): Distribution['bands'] {
  const bands = Array.from({ length: 11 }, (_, i) => ({
    label: i < 10 ? `${i * 10}-${i * 10 + 9}%` : '100%',
    count: 0,
  }));
  for (const value of values) bands[Math.min(10, Math.floor((value * 10) / max))]!.count++;
  if (values.some((value) => value > max)) bands[10]!.label = '100%+';
  return bands;
}

/** In the order of the rubric. `untouched` has the ids of those who handed in the starter. */
export function figuresOfCases(results: Result[], untouched = new Set<string>()): CaseFigures[] {
  const worth = (each: CaseResult): number => (each.void ? 0 : hundredths(each.score));
  const outcomes = results.flatMap((result) => {
    const cases = countedCases(result);
    const total = cases.reduce((sum, each) => sum + worth(each), 0);
    const isBroken =
      total <= 0 &&
      cases.some(({ parts }) => parts.some(({ status }) => status === 'not-compiled'));
    // Leave out broken and untouched work: it fails every case, and would inflate the correlation.
    const ran = !isBroken && !untouched.has(result.student.id);
    return cases.map((testCase) => ({ testCase, rest: total - worth(testCase), ran }));
  });
  return groupBy(outcomes, ({ testCase }) => testCase.name).map((all) => {
    const sample = all[0].testCase;
    const closed = all.filter(({ testCase }) => !isOpen(testCase.status));
    const decided = closed.map(({ testCase }) => testCase);
    const compared = closed.filter(({ ran }) => ran);
    return {
      sample,
      decided: decided.length,
      passed: decided.filter(({ status }) => status === 'passed').length,
      mean: decided.length > 0 ? meanOf(decided.map(({ score }) => hundredths(score))) : undefined,
      discrimination: correlation(
        compared.map(({ testCase: { score, max, status } }) =>
          // A case without points is only passed or not.
          max === 0 || sample.void ? Number(status === 'passed') : hundredths(score),
        ),
        compared.map(({ rest }) => rest),
      ),
    };
  });
}

/** Pearson's correlation. */
function correlation(xs: number[], ys: number[]): number | undefined {
  if (xs.length < FEWEST_TO_CORRELATE || [xs, ys].some((all) => new Set(all).size === 1))
    return undefined;
  const centred = (values: number[]): number[] => {
    const mean = values.reduce((a, b) => a + b, 0) / values.length;
    return values.map((value) => value - mean);
  };
  const dot = (a: number[], b: number[]): number => a.reduce((sum, x, i) => sum + x * b[i]!, 0);
  const [x, y] = [centred(xs), centred(ys)];
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

/** A result's cases, or none if it is ungraded. */
export function countedCases({ earned, cases }: Result): CaseResult[] {
  return earned === null ? [] : cases;
}

/** Points have two decimal places, so hundredths are exact. */
function hundredths(points: number): number {
  return Math.round(points * 100);
}

/** The mean of values in hundredths, in points. */
function meanOf(values: number[]): number {
  return Math.round(values.reduce((a, b) => a + b, 0) / values.length) / 100;
}
