import type { Mark } from '../../../analysis/marks';
import type { Convention, Terms } from './convention';
import { gradedTest } from './graded-test';
import { gradescopeUtils } from './gradescope-utils';
import { tmc } from './tmc';

export type { Terms } from './convention';

const CONVENTIONS: Convention[] = [gradedTest, tmc, gradescopeUtils];

export function mayCarryPoints(texts: string[]): boolean {
  return CONVENTIONS.some(({ sign }) => texts.some((text) => sign.test(text)));
}

export function termsOf(marks: Mark[], texts: string[]): Terms {
  return CONVENTIONS.flatMap((convention) => convention.read(marks, texts) ?? [])[0] ?? {};
}

/** Undefined where no test has points of its own. */
export function totalOf(tests: Terms[]): number | undefined {
  if (!tests.some(({ weight, toward }) => weight !== undefined || toward)) return undefined;
  const names = new Set(tests.flatMap(({ toward = [] }) => toward));
  const total = tests.reduce((sum, { weight = 0 }) => sum + weight, names.size);
  // Three weights of 10 / 3 make 10.
  return Number(total.toFixed(6));
}
