// The wording that all reports share. The texts still need escaping.

import { describePlace } from '../model/cells';
import { fellShort } from '../model/full-marks';
import { listed } from '../model/listed';
import type { CaseResult, CaseStatus, Frame, Override, Result, ToolFinding } from '../model/result';
import type { Student } from '../model/submission';
import { describeItem, signed, subjectOf } from './comments';

const STATUS_WORDS = new Map<CaseStatus, string>([
  ['memory', 'out of memory'],
  ['output-limit', 'too much output'],
  ['limit', 'over a limit'],
  ['not-compiled', 'not compiled'],
  ['not-found', 'not found'],
]);

/** The other statuses are shown as they are, also one from a later version. */
export function statusInWords(status: CaseStatus): string {
  return STATUS_WORDS.get(status) ?? status;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function describeStudent({ id, name }: Student): string {
  return name && name !== id ? `${name} (${id})` : id;
}

export function describeLateness({ days }: NonNullable<Result['late']>): string {
  return days === null ? 'Late' : `Late by ${counted(days, 'day')}`;
}

export function describeFrame({ name, repeats, ...place }: Frame): string {
  return `${describePlace(place)}${name ? `, in ${name}` : ''}${repeats ? ` (${repeats} times)` : ''}`;
}

export function describeTotal({ kept }: Override): string {
  return kept ? 'An earlier, higher score was kept' : 'The total was set by a marker';
}

export function describeOverride(override: Override): string {
  const { case: name, points, was, due, comment, by } = override;
  if (override.kept) return `${describeTotal(override)}: ${points} instead of ${was}.`;
  if (override.disputed) return `${name ?? 'The total'}: the markers have yet to agree.`;
  if (override.tallied)
    return `${name}: ${counted(points!, 'point')} by the rubric${by ? `, marked by ${by}` : ''}.`;
  const facts = [];
  if (points !== undefined) {
    facts.push(
      `set to ${counted(points, 'point')}${was === undefined ? '' : ` instead of ${was}`}`,
    );
  }
  if (override.marked)
    facts.push(`marked as ${override.marked.points} out of ${override.marked.max}`);
  if (override.adjust !== undefined) facts.push(`adjusted by ${signed(override.adjust)}`);
  if (due) facts.push(`deadline moved to ${due}`);
  const about = subjectOf(override);
  const remarks = [override.item && describeItem(override), comment && `"${comment}"`].filter(
    Boolean,
  );
  if (remarks.length > 0 && facts.length === 0)
    return `${about && `${about}: `}${remarks.join(' ')}${by && comment ? ` (${by})` : ''}`;
  const subject =
    about || ((points ?? override.adjust) === undefined ? 'This submission' : 'The total');
  return [
    `${subject}: ${facts.join('; ') || 'a comment'}${by ? `, by ${by}` : ''}.`,
    ...remarks,
  ].join(' ');
}

/** One sentence or none. Every report puts it first, since it explains the failures that follow. */
export function missingFilesNotice({ missingFiles = [] }: Result): string[] {
  if (missingFiles.length === 0) return [];
  return [
    missingFiles.length === 1
      ? `${missingFiles[0]} was not handed in. Add it, or check its name.`
      : `These files were not handed in: ${listed(missingFiles)}. Add them, or check their names.`,
  ];
}

/** Notes on the total: why there is no score, or that only hidden cases remain. */
export function caveatsOf(result: Result): string[] {
  const { status, reason } = result;
  if (status === 'missing') return [reason ?? 'Nothing was handed in.'];
  if (status !== 'graded' && status !== 'incomplete') {
    return ['This work is ungraded: it has no score yet, which is not a zero.', reason ?? ''];
  }
  const caveats = [hiddenWork(result.cases)];
  if (status === 'incomplete') caveats.push(`This is not the final score. ${reason ?? ''}`.trim());
  return caveats.filter((caveat) => caveat !== undefined);
}

function hiddenWork(all: CaseResult[]): string | undefined {
  const cases = all.filter((each) => !each.void && !each.extra);
  const visible = cases.filter(({ hidden, status }) => !hidden && status !== 'pending');
  const hidden = cases.filter(({ hidden, status }) => hidden && status !== 'pending');
  const unfinished = visible.filter(({ status, score, max }) => status !== 'passed' || score < max);
  const lostParts = unfinished.flatMap(({ parts }) =>
    parts.filter((part) => fellShort(part) && part.scored !== false),
  );
  if (visible.length === 0 || lostParts.some((part) => !part.hidden)) return undefined;
  // A marker, or a test's own deduction, can take points where no part has failed.
  const isExplained = ({ parts }: CaseResult): boolean =>
    parts.some((part) => part.status === 'withheld' || lostParts.includes(part));
  if (!unfinished.every(isExplained)) return undefined;
  // A visible case may have hidden rows, which a student's pack lacks.
  const waiting = visible.filter(({ parts }) => parts.some(({ status }) => status === 'withheld'));
  if (lostParts.length + waiting.length === 0 && hidden.every(({ status }) => status === 'passed'))
    return undefined;

  const passes =
    waiting.length > 0
      ? `Every visible part passed: ${counted(sum(visible.map(({ score }) => score)), 'point')}.`
      : `Every visible case passed: ${pointsOf(visible)}.`;
  const claim =
    lostParts.length === 0
      ? passes
      : `The visible parts passed, but ${counted(lostParts.length, 'hidden part')} of the same cases did not: ${pointsOf(visible)}.`;
  const apart = [...exceptionsAmong(all)].join(' and ');
  const sentences = [apart ? `Apart from ${apart}, ${claim.toLowerCase()}` : claim];
  const withheld = [...visible, ...hidden].filter(({ status }) => status === 'withheld');
  const run = hidden.filter(({ status }) => status !== 'withheld');
  if (run.length > 0) sentences.push(`The hidden cases earned ${pointsOf(run)}.`);
  if (withheld.length > 0) {
    const worth = counted(sum(withheld.flatMap(({ max, score }) => [max, -score])), 'point');
    const what = waiting.length > 0 ? 'cases and parts' : 'cases';
    sentences.push(`Hidden ${what} worth ${worth} are withheld: they run when you hand in.`);
  }
  return sentences.join(' ');
}

/** The visible cases that `hiddenWork` does not count, and that have not passed. */
function exceptionsAmong(cases: CaseResult[]): Set<string> {
  return new Set(
    cases.flatMap(({ hidden, status, extra, void: isVoid }) => {
      if (hidden || status === 'passed') return [];
      if (isVoid) return 'what is not counted';
      return extra ? 'extra credit' : status === 'pending' ? 'what awaits a marker' : [];
    }),
  );
}

function pointsOf(cases: CaseResult[]): string {
  const max = sum(cases.map((each) => each.max));
  return `${sum(cases.map(({ score }) => score))} of ${counted(max, 'point')}`;
}

/** Points have two decimal places, so hundredths add up exactly. */
export function sum(points: number[]): number {
  return points.reduce((total, each) => total + Math.round(each * 100), 0) / 100;
}

/** Such as "words.py:3: `os` imported but unused (F401)". */
export function describeFinding({ file, cell, line, rule, message }: ToolFinding): string {
  const known =
    file !== undefined && line !== undefined ? describePlace({ file, cell, line }) : file;
  const place = known === undefined ? '' : `${known}: `;
  return `${place}${message.replace(/\s+/g, ' ')}${rule === undefined ? '' : ` (${rule})`}`;
}
