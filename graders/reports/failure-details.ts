// Chooses what a report says about each failure, for every output format.

import { describePlace } from '../model/cells';
import type { CaseResult, Explanation, PartResult, Result } from '../model/result';
import { describeSuspects, printedOf } from './explanation';
import { describeLoss, groupFailures, type FailureGroup, type FailedCase } from './failures';
import { markSource, markStrings, markTexts, type MarkedPair, type ShownLine } from './marking';
import { printableLine } from './printable';
import { pointsOfCase } from './score-sheet';
import { counted, describeFinding, describeFrame, statusInWords } from './wording';

const COMPILE_ERRORS = 8;
const NAMES = 5;
const FRAMES = 5;

export interface LabelledText {
  label: 'Steps' | 'Call' | 'Input' | 'Expected' | 'Actual' | 'Printed' | 'Findings' | 'At';
  text: string;
}

/** The expected and actual values, marked: multi-line `texts`, or one-line `strings`. */
export interface MarkedDiff extends MarkedPair {
  kind: 'texts' | 'strings';
}

export interface PartDetails {
  heading?: string;
  message?: string;
  details: (LabelledText | MarkedDiff)[];
}

/** A paragraph after a failure's parts. */
export interface Remark {
  text: string;
  isHint?: true;
  /** The list that the text leads into. */
  items?: string[];
  /** The line that did not compile. */
  source?: ShownLine;
}

/** The failures that share one cause. */
export interface FailureDetails {
  title: string;
  parts: PartDetails[];
  remarks: Remark[];
}

/** Compile errors, then the other causes with at most `mostParts` in full, then what is hidden. */
export function failuresOf(result: Result, mostParts?: number): FailureDetails[] {
  const { compiling, running, concealed } = groupFailures(result, mostParts);
  const failures: FailureDetails[] = compiling
    // An error that cost points is always shown.
    .filter(({ losses }, i) => i < COMPILE_ERRORS || losses.length > 0)
    .map(({ error, losses }) => ({
      title: `Compile error in ${describePlace(error)}`,
      parts: [],
      remarks: [
        { text: error.message, source: markSource(error) },
        ...listLosses('Because of it, these could not run', losses),
      ],
    }));
  const omitted = compiling.length - failures.length;
  if (omitted > 0)
    failures.at(-1)!.remarks.push({ text: `… and ${counted(omitted, 'more compile error')}.` });
  failures.push(...running.map(runDetails));
  const remarks = concealed.flatMap(({ losses, hints }) => [
    { text: printableLine(concealedLine(losses[0]!)) },
    ...hints.map(hintOf),
  ]);
  if (remarks.length > 0)
    failures.push({ title: 'Hidden, so the details are not shown', parts: [], remarks });
  return failures;
}

function runDetails({ losses, examples, hints, suspects }: FailureGroup): FailureDetails {
  const { testCase, parts } = losses[0]!;
  const others = parts.filter((part) => !examples.includes(part));
  const remarks: Remark[] = [];
  if (examples[0]!.status === 'failed' && others.length > 0) {
    const names = others.slice(0, NAMES).map(({ name, spelled = name }) => printableLine(spelled));
    if (others.length > NAMES) names.push('…');
    remarks.push({ text: `${counted(others.length, 'more part')} failed: ${names.join('; ')}` });
  } else if (others.length > 0 || losses.length > 1) {
    remarks.push(...listLosses('This one cause fails', losses));
  }
  return {
    title:
      losses.length > 1
        ? `${testCase.name}, and ${counted(losses.length - 1, 'other case')}`
        : titleOf(testCase),
    parts: examples.map((part, i) => partDetails(part, testCase.name, examples[i - 1])),
    remarks: [
      ...remarks,
      ...(suspects ? [{ text: `Suggestion: ${describeSuspects(suspects)}` }] : []),
      ...hints.map(hintOf),
    ],
  };
}

function hintOf(hint: string): Remark {
  return { text: hint.trim(), isHint: true };
}

export function partDetails(
  part: PartResult,
  caseName: string,
  previous?: PartResult,
): PartDetails {
  const { name, spelled = name, call, steps, scored, status } = part;
  const heading = [
    name !== caseName && name !== call && spelled !== call && `Part: ${spelled}`,
    scored === false && '(not scored: this costs no points)',
  ];
  // The rows of a table share their setup.
  const repeats = steps && steps.length > 1 && steps.join('\n') === previous?.steps?.join('\n');
  const details = detailsOf(repeats ? { ...part, steps: ['(as above)'] } : part);
  let message = saysNothingMore(part) ? undefined : part.message;
  if (!message && details.length === 0) message = `Status: ${statusInWords(status)}.`;
  return { heading: heading.filter(Boolean).join(' ') || undefined, message, details };
}

/** Whether the message only repeats the two values, which may be spelled differently there. */
function saysNothingMore({ message = '', expected, actual }: Explanation): boolean {
  if (expected === undefined || actual === undefined) return false;
  return (
    message === `Expected ${expected} but got ${actual}.` ||
    /^Expected \S+ but got \S+\.$/.test(message)
  );
}

export function detailsOf(explanation: Explanation): PartDetails['details'] {
  const { steps = [], call, input, expected, actual, trace = [] } = explanation;
  const field = (label: LabelledText['label'], text: string | undefined): LabelledText[] =>
    text === undefined ? [] : [{ label, text: text.replace(/\n$/, '') || '(nothing)' }];

  const texts = markTexts(explanation);
  const pair = texts ?? markStrings(explanation);
  const outcome: PartDetails['details'] = pair
    ? [{ ...pair, kind: texts ? 'texts' : 'strings' }]
    : [...field('Expected', expected), ...field('Actual', actual)];

  const frames = trace
    .slice(0, FRAMES)
    .map((frame, i) => (i ? 'from ' : '') + describeFrame(frame));
  if (trace.length > FRAMES) frames.push(`and ${counted(trace.length - FRAMES, 'earlier call')}`);
  return [
    ...field('Steps', steps.join('\n') || undefined),
    ...field('Call', call),
    ...field('Input', input || undefined),
    ...outcome,
    ...field('Printed', printedOf(explanation)),
    ...field('Findings', explanation.findings?.map(describeFinding).join('\n')),
    ...field('At', frames.join('\n') || undefined),
  ];
}

function concealedLine({ testCase, parts }: FailedCase): string {
  const statuses = (parts.length > 0 ? parts : [testCase]).map(({ status }) =>
    status === 'blocked' ? 'blocked until another case passes' : statusInWords(status),
  );
  const count = parts.length > 0 ? `, ${counted(parts.length, 'hidden part')}` : '';
  return `${titleOf(testCase)}${count}: ${[...new Set(statuses)].join(', ')}`;
}

function titleOf(testCase: CaseResult): string {
  return `${testCase.name} (${pointsOfCase(testCase).replace(' / ', '/')})`;
}

function listLosses(text: string, losses: FailedCase[]): Remark[] {
  return losses.length > 0 ? [{ text, items: losses.map(describeLoss).map(printableLine) }] : [];
}
