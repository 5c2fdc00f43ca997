// The data of the table of students.

import { percentOf } from '../../model/coverage';
import type { CaseResult, Result } from '../../model/result';
import { isOpen } from '../../model/scoring';
import { shorten } from '../characters';
import { remarkOn, standingsOf } from '../class-summary';
import { toneOf } from '../score-sheet';
import { type CaseFigures, countedCases } from '../statistics';
import { statusInWords } from '../wording';
import type { Filter, Roster, RosterCell, RosterRow } from './page-data';
import type { StudentLinks } from './student-links';
import { SIGNS } from './tone';

/** Call it once the sections are rendered, since they add the `picks` of `links`. */
export function rosterOf(links: StudentLinks, figures: CaseFigures[]): Roster {
  const { results } = links;
  const cases = figures.map(({ sample }) => sample.name);
  const rows = results.map((result) => rowOf(result, cases));
  const where = (test: (row: RosterRow, result: Result) => boolean): number[] =>
    [...rows.keys()].filter((index) => test(rows[index]!, results[index]!));
  const isFinal = ({ share, soFar }: RosterRow): boolean => share !== undefined && !soFar;
  const filters: Filter[] = [
    ...standingsOf(results).map(({ key, label, results }) => ({
      key,
      label,
      students: results.map(({ student }) => links.indexOf(student.id)),
    })),
    { key: 'full', label: 'Full marks', students: where((_, one) => (one.score ?? -1) >= one.max) },
    {
      key: 'short',
      label: 'Below full marks',
      students: where((_, one) => (one.score ?? Infinity) < one.max),
    },
    { key: 'none', label: 'No score', students: where((row) => !isFinal(row)) },
    ...cases.map((name, index): Filter => ({
      key: `case-${index + 1}`,
      label: shorten(name, 48),
      students: where(({ cells }) => ['bad', 'mixed'].includes(cells[index]?.[1] ?? '')),
      kind: 'case',
    })),
    ...links.picks.values(),
  ];
  return { cases, measured: results.some(({ coverage }) => coverage), rows, filters };
}

function rowOf(result: Result, names: string[]): RosterRow {
  const { student, score, earned, max, language, coverage } = result;
  const cases = countedCases(result);
  const points = score ?? earned;
  return {
    id: student.id,
    name: student.name,
    score: points === null ? 'none' : `${points} / ${max}`,
    ...(points !== null && { share: points / (max || 1) }),
    ...(points !== score && { soFar: true }),
    reached: coverage && percentOf(coverage.lines),
    language: language ?? '',
    remark: remarkOn(result, { points: false }),
    cells:
      cases.length === 0 ? [] : names.map((name) => cellOf(cases.find((one) => one.name === name))),
  };
}

function cellOf(testCase: CaseResult | undefined): RosterCell | null {
  if (!testCase) return null;
  const { status, score } = testCase;
  const [tone, words] = [toneOf(testCase), statusInWords(status)];
  if (isOpen(status)) return [testCase.void ? 'void' : '?', tone, words];
  // A pass sorts above a failure even in a case without points.
  const rank = Math.round(score * 100) * 2 + Number(tone === 'good');
  return [testCase.void ? 'void' : `${SIGNS[tone]} ${score}`.trim(), tone, words, rank];
}
