import type { Tolerance } from '../model/comparison';

export type Numeric = number | bigint;

/** Whether either bound holds. `relative` is a share of the expected number. */
export function isNear(expected: Numeric, actual: Numeric, tolerance: Tolerance = {}): boolean {
  if (isSpecial(expected) || isSpecial(actual)) return Object.is(expected, actual);
  if (mustBeEqual(expected, actual)) return expected === BigInt(actual);
  const gap = Math.abs(Number(expected) - Number(actual));
  return Number.isFinite(gap) && gap <= marginOf(Number(expected), tolerance);
}

/** A bigint is expected where a table writes an integer. 4.9999999 may match 5, but 6 may not. */
export function mustBeEqual(expected: Numeric, actual: Numeric): boolean {
  return typeof expected === 'bigint' && isWhole(actual);
}

/** The largest distance from a finite `expected` that is within the tolerance. */
export function marginOf(expected: number, { absolute = 0, relative = 0 }: Tolerance): number {
  const bound = Math.max(absolute, relative * Math.abs(expected));
  // In binary, 0.4 - 0.3 is a little over 0.1. A number right on the bound is within it.
  const rounding = 2 * Number.EPSILON * (Math.abs(expected) + bound);
  return bound + Math.min(rounding, bound / 1000);
}

/** Such as "within 0.01 or 5%". */
export function describeTolerance({ absolute, relative }: Tolerance): string {
  const bounds = [];
  if (absolute) bounds.push(String(absolute));
  if (relative) bounds.push(`${Number((relative * 100).toPrecision(12))}%`);
  return `within ${bounds.join(' or ') || 0}`;
}

const isSpecial = (value: Numeric): boolean => typeof value === 'number' && !Number.isFinite(value);
const isWhole = (value: Numeric): boolean => typeof value === 'bigint' || Number.isInteger(value);
