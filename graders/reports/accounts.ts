// What a report says about each thing that went wrong, and how much of it, on any medium.

import type { CaseResult, Explanation, PartResult, Result } from '../model/result';
import {
  describeLoss,
  groupFailures,
  type CompileFailure,
  type Failure,
  type Loss,
} from './failures';
import { markSource, markStrings, markTexts, type MarkedPair, type ShownLine } from './marking';
import { pointsOfCase } from './score-sheet';
import { counted, describeFrame, statusInWords } from './wording';

const COMPILE_ERRORS = 8;
const NAMES = 5;
const FRAMES = 5;

export const CONCEALED_TITLE = 'Hidden, so the details are not shown';

export interface Field {
  label: 'Steps' | 'Call' | 'Input' | 'Expected' | 'Actual' | 'At';
  text: string;
}

/** Expected beside actual: whole `texts`, or `strings` of one line. */
export interface Difference extends MarkedPair {
  kind: 'texts' | 'strings';
}

export interface PartAccount {
  heading?: string;
  message?: string;
  /** The line that did not compile. */
  source?: ShownLine;
  details: (Field | Difference)[];
}

/** One cause. */
export interface Account {
  title: string;
  parts: PartAccount[];
  /** The wrong answers that are not told in full. */
  others?: string;
  /** What else the cause cost. */
  losses?: { lead: string; names: string[] };
  hints: string[];
}

export interface Accounts {
  compiling: Account[];
  moreCompileErrors?: string;
  running: Account[];
  concealed: { line: string; hints: string[] }[];
}

export function accountsOf(result: Result): Accounts {
  const { compiling, running, concealed } = groupFailures(result);
  // An error that cost points is always told.
  const told = compiling.filter(({ losses }, i) => i < COMPILE_ERRORS || losses.length > 0);
  const untold = compiling.length - told.length;
  return {
    compiling: told.map(compileAccount),
    moreCompileErrors: untold > 0 ? `… and ${counted(untold, 'more compile error')}.` : undefined,
    running: running.map(runAccount),
    concealed: concealed.map(({ losses, hints }) => ({ line: concealedLine(losses[0]!), hints })),
  };
}

function compileAccount({ error, losses }: CompileFailure): Account {
  return {
    title: `Compile error in ${error.file}:${error.line}`,
    parts: [{ message: error.message, source: markSource(error), details: [] }],
    losses: listLosses('Because of it, these could not run', losses),
    hints: [],
  };
}

function runAccount({ losses, examples, hints }: Failure): Account {
  const { testCase, parts } = losses[0]!;
  const account: Account = {
    title:
      losses.length > 1
        ? `${testCase.name}, and ${counted(losses.length - 1, 'other case')}`
        : titleOf(testCase),
    parts: examples.map((part, i) => partAccount(part, testCase.name, examples[i - 1])),
    hints,
  };
  const others = parts.filter((part) => !examples.includes(part));
  if (examples[0]!.status === 'failed' && others.length > 0) {
    const names = others.slice(0, NAMES).map(({ name }) => name);
    if (others.length > NAMES) names.push('…');
    account.others = `${counted(others.length, 'more part')} failed: ${names.join('; ')}`;
  } else if (others.length > 0 || losses.length > 1) {
    account.losses = listLosses('This one cause fails', losses);
  }
  return account;
}

export function partAccount(
  part: PartResult,
  caseName: string,
  previous?: PartResult,
): PartAccount {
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

/** The values are shown in the student's language, which may spell a word such as `true` otherwise. */
function saysNothingMore({ message = '', expected, actual }: Explanation): boolean {
  if (expected === undefined || actual === undefined) return false;
  return (
    message === `Expected ${expected} but got ${actual}.` ||
    /^Expected \S+ but got \S+\.$/.test(message)
  );
}

export function detailsOf(explanation: Explanation): PartAccount['details'] {
  const { steps = [], call, input, expected, actual, trace = [] } = explanation;
  const field = (label: Field['label'], text: string | undefined): Field[] =>
    text === undefined ? [] : [{ label, text: text.replace(/\n$/, '') || '(nothing)' }];

  const texts = markTexts(explanation);
  const pair = texts ?? markStrings(explanation);
  const outcome: PartAccount['details'] = pair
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

function concealedLine({ testCase, parts }: Loss): string {
  const statuses = (parts.length > 0 ? parts : [testCase]).map(({ status }) =>
    status === 'blocked' ? 'blocked until another case passes' : statusInWords(status),
  );
  const count = parts.length > 0 ? `, ${counted(parts.length, 'hidden part')}` : '';
  return `${titleOf(testCase)}${count}: ${[...new Set(statuses)].join(', ')}`;
}

function titleOf(testCase: CaseResult): string {
  return `${testCase.name} (${pointsOfCase(testCase).replace(' / ', '/')})`;
}

function listLosses(lead: string, losses: Loss[]): Account['losses'] {
  return losses.length > 0 ? { lead, names: losses.map(describeLoss) } : undefined;
}
