// Scores in a few words, for the status bar and the Test Explorer's rows.

import type { CaseHeading, CaseResult, Result } from '../graders';
import { counted, isOpen, pointsOfCase } from '../graders/display';

/** Points that are withheld or wait for a marker are `?`, as in the table, so that they do not read as lost. */
export function describeScore({ earned, max, cases }: Result, allCases: number): string {
  if (earned === null) return 'ungraded';
  const hasOpen = cases.some(
    (each) => !each.void && [each, ...each.parts].some(({ status }) => isOpen(status)),
  );
  const points = hasOpen ? `${earned === 0 ? '' : `${earned} + `}?` : earned;
  const among = cases.length < allCases ? ` in ${cases.length} of ${allCases} cases` : '';
  return `${points} / ${max}${among}`;
}

/** All in one text, since a screen reader is given a row's description in place of its label. */
export function labelOfCase(
  { name, points, hidden }: CaseHeading,
  result?: CaseResult,
  isOutdated = false,
): string {
  const score = result ? pointsOfCase(result) : counted(points, 'point');
  const tag = result && isOpen(result.status) ? result.status : hidden && 'hidden';
  const facts = [result && isOutdated ? `outdated, was ${score}` : score, tag];
  return `${name} (${facts.filter(Boolean).join(', ')})`;
}
