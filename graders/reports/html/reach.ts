// How a listing marks the lines that coverage reached.

import type { LineMark } from './listing';
import type { Reach } from './page-data';

const REACH: Record<keyof Reach, LineMark> = {
  covered: { className: 'covered', sign: '✓', meaning: 'reached' },
  partly: { className: 'partly', sign: '◐', meaning: 'a branch never taken' },
  missed: { className: 'missed', sign: '✗', meaning: 'never reached' },
};

export const REACH_LEGEND = `Lines: ${Object.values(REACH)
  .map(({ sign, meaning }) => `${sign} ${meaning}`)
  .join(', ')}.`;

export function reachMarks(reach: Reach | undefined): Map<number, LineMark> {
  const kinds = Object.keys(REACH) as (keyof Reach)[];
  return new Map(kinds.flatMap((kind) => (reach?.[kind] ?? []).map((at) => [at, REACH[kind]])));
}
