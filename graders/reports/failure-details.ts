// Chooses what a report says about each failure, for every output format.

import type { CaseResult, Explanation, PartResult, Result } from '../model/result';
import {
  describeLoss,
  groupFailures,
  type CompileFailureGroup,
  type FailureGroup,
  type FailedCase,
} from './failures';
import { markSource, markStrings, markTexts, type MarkedPair, type ShownLine } from './marking';
import { pointsOfCase } from './score-sheet';
import { counted, describeFrame, statusInWords } from './wording';

const COMPILE_ERRORS = 8;
const NAMES = 5;
const FRAMES = 5;

export const CONCEALED_TITLE = 'Hidden, so the details are not shown';

export interface LabelledText {
  label: 'Steps' | 'Call' | 'Input' | 'Expected' | 'Actual' | 'At';
  text: string;
}

/** The expected and actual values, marked: multi-line `texts`, or one-line `strings`. */
export interface MarkedDiff extends MarkedPair {
  kind: 'texts' | 'strings';
}

export interface PartDetails {
  heading?: string;
  message?: string;
  /** The line that did not compile. */
  source?: ShownLine;
  details: (LabelledText | MarkedDiff)[];
}

/** The failures that share one cause. */
export interface FailureDetails {
  title: string;
  parts: PartDetails[];
  /** Names the failed parts that are not shown in full. */
  others?: string;
  /** The other cases that the same cause failed. */
  losses?: { lead: string; names: string[] };
  hints: string[];
}

export interface FailureReport {
  compiling: FailureDetails[];
  moreCompileErrors?: string;
  running: FailureDetails[];
  concealed: { line: string; hints: string[] }[];
}

export function failureReportOf(result: Result): FailureReport {
  const { compiling, running, concealed } = groupFailures(result);
  // An error that cost points is always shown.
  const shown = compiling.filter(({ losses }, i) => i < COMPILE_ERRORS || losses.length > 0);
  const omitted = compiling.length - shown.length;
  return {
    compiling: shown.map(compileDetails),
    moreCompileErrors: omitted > 0 ? `… and ${counted(omitted, 'more compile error')}.` : undefined,
    running: running.map(runDetails),
    concealed: concealed.map(({ losses, hints }) => ({ line: concealedLine(losses[0]!), hints })),
  };
}

function compileDetails({ error, losses }: CompileFailureGroup): FailureDetails {
  return {
    title: `Compile error in ${error.file}:${error.line}`,
    parts: [{ message: error.message, source: markSource(error), details: [] }],
    losses: listLosses('Because of it, these could not run', losses),
    hints: [],
  };
}

function runDetails({ losses, examples, hints }: FailureGroup): FailureDetails {
  const { testCase, parts } = losses[0]!;
  const details: FailureDetails = {
    title:
      losses.length > 1
        ? `${testCase.name}, and ${counted(losses.length - 1, 'other case')}`
        : titleOf(testCase),
    parts: examples.map((part, i) => partDetails(part, testCase.name, examples[i - 1])),
    hints,
  };
  const others = parts.filter((part) => !examples.includes(part));
  if (examples[0]!.status === 'failed' && others.length > 0) {
    const names = others.slice(0, NAMES).map(({ name }) => name);
    if (others.length > NAMES) names.push('…');
    details.others = `${counted(others.length, 'more part')} failed: ${names.join('; ')}`;
  } else if (others.length > 0 || losses.length > 1) {
    details.losses = listLosses('This one cause fails', losses);
  }
  return details;
}

export function partDetails(
  part: PartResult,
  caseName: string,
  previous?: PartResult,
): PartDetails {
  const { name, call, steps, scored, status } = part;
  const heading = [
    name !== caseName && name !== call && `Part: ${name}`,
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

function listLosses(lead: string, losses: FailedCase[]): FailureDetails['losses'] {
  return losses.length > 0 ? { lead, names: losses.map(describeLoss) } : undefined;
}
