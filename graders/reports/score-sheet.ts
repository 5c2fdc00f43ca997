// The rows of a scored table, from which a reader can work out the total.

import type { CaseResult, Result } from '../model/result';
import { isOpen, isTotal } from '../model/scoring';
import { counted, describeLateness, statusInWords, sum } from './wording';

export interface ScoreRow {
  name: string;
  status: string;
  points: string;
  tone: 'good' | 'mixed' | 'bad' | 'neutral';
}

export interface ScoreSheet {
  cases: ScoreRow[];
  /** What stands between the sum of the cases and the total. */
  adjustments: ScoreRow[];
  total: ScoreRow;
}

export function scoreSheetOf(result: Result): ScoreSheet {
  // An ungraded result shows no cases, since their points would read as a grade.
  const hasPoints = result.earned !== null;
  return {
    cases: hasPoints ? result.cases.map((testCase) => caseRow(testCase, result)) : [],
    adjustments: hasPoints ? adjustmentRows(result) : [],
    total: totalRow(result),
  };
}

export function pointsOfCase(testCase: CaseResult): string {
  const { score, max, status } = testCase;
  if (testCase.void) return 'not counted';
  if (isOpen(status)) return `${score > 0 ? `${score} + ` : ''}? / ${max}`;
  if (max === 0) return score === 0 ? 'no points' : String(score);
  return `${testCase.extra && score > 0 ? '+' : ''}${score} / ${max}`;
}

/** A case's labels, such as "hidden" and "extra credit". */
export function tagsOf(testCase: CaseResult): string[] {
  const tags = { hidden: testCase.hidden, 'extra credit': testCase.extra, void: testCase.void };
  return Object.entries(tags).flatMap(([tag, applies]) => (applies ? tag : []));
}

export function caseRow(testCase: CaseResult, { overrides }: Pick<Result, 'overrides'>): ScoreRow {
  const { name, status, parts, penalty } = testCase;
  const scored = parts.filter((part) => part.scored !== false);
  const unscored = parts.length - scored.length;
  const marks = overrides.filter((each) => each.case === name);
  const decided = marks.some(({ points }) => points !== undefined);
  const tags = [
    ...tagsOf(testCase),
    unscored > 0 && `${counted(unscored, 'part')} not scored`,
    penalty && `penalty of ${penalty}`,
    decided ? 'set by a marker' : marks.some(({ adjust }) => adjust) && 'adjusted by a marker',
  ].filter(Boolean);
  const passes = scored.filter((part) => part.status === 'passed').length;
  const tally =
    passes > 0 && passes < scored.length && !decided ? ` (${passes} of ${scored.length})` : '';
  return {
    name: tags.length > 0 ? `${name} (${tags.join(', ')})` : name,
    status: statusInWords(status) + tally,
    points: pointsOfCase(testCase),
    tone: toneOf(testCase),
  };
}

export function toneOf(testCase: CaseResult): ScoreRow['tone'] {
  if (testCase.void || isOpen(testCase.status)) return 'neutral';
  if (testCase.status === 'passed') return 'good';
  return testCase.status === 'partial' ? 'mixed' : 'bad';
}

function adjustmentRows(result: Result): ScoreRow[] {
  const { cases, compilePenalty, earned, late, overrides, score } = result;
  const rows: ScoreRow[] = [];
  const add = (name: string, change: number): void => {
    const points = change > 0 ? `+${change}` : String(change);
    rows.push({ name, status: '', points, tone: change < 0 ? 'bad' : 'neutral' });
  };
  if (compilePenalty) add('Penalty for code that does not compile', -compilePenalty);
  const scores = cases.filter((each) => !each.void).map((each) => each.score);
  const balance = sum([...scores, -(compilePenalty ?? 0)]);
  if (balance < 0) add('The total cannot go below 0', -balance);
  const isAdjusted = overrides.some((each) => each.case === undefined && each.adjust);
  if (isAdjusted && cases.length > 0)
    add('Adjusted by a marker', sum([earned!, -Math.max(balance, 0)]));
  if (late) {
    const name = describeLateness(late);
    if (score === null) rows.push({ name, status: 'not yet counted', points: '', tone: 'neutral' });
    else add(name, -late.penalty);
  }
  const total = overrides.find(isTotal);
  if (total) {
    const name = total.kept ? 'An earlier, higher score' : 'Total set by a marker';
    rows.push({ name, status: '', points: `= ${total.points}`, tone: 'neutral' });
  }
  return rows;
}

function totalRow({ status, score, earned, max, cases }: Result): ScoreRow {
  const isAllOpen = earned === 0 && cases.every((testCase) => isOpen(testCase.status));
  const points = `${score ?? (isAllOpen ? null : earned) ?? '?'} / ${max}`;
  if (score !== null)
    return { name: 'Total', status: '', points, tone: score >= max ? 'good' : 'neutral' };
  return { name: earned === null ? 'Total' : 'Total so far', status, points, tone: 'mixed' };
}
