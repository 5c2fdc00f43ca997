import { compareText } from '../../compare/text';
import { messageOf } from '../../model/errors';
import type { Explanation, Verdict } from '../../model/result';
import { StudentError } from '../../runtime/worker/conversation';
import { shorten, threw } from '../../runtime/protocol/faults';
import type { Session } from '../../runtime/worker/session';

const MAX_MESSAGE = 1500;
const CHAI_EQUALITY =
  /(?:^|: )expected (?:(?!: expected )[^])*? to (?:(?:deeply )?equal [^]*|be (?:true|false))$/;

/** A failure that has already been put into words. */
export class Explained extends Error {
  override name = 'AssertionError';

  constructor(readonly verdict: Verdict) {
    super(verdict.message);
  }
}

interface AssertionError extends Error {
  expected?: unknown;
  actual?: unknown;
  /** Node's own `assert` sets these. */
  code?: string;
  operator?: string;
  generatedMessage?: boolean;
}

/** The verdict for anything that a script, a row or a test throws. */
export function verdictFor(error: unknown, session: Session): Verdict {
  if (error instanceof Explained) return error.verdict;
  if (error instanceof StudentError) return threw(error.thrown);
  // fast-check wraps what a property threw.
  if (error instanceof Error && error.cause !== undefined) {
    const verdict = verdictFor(error.cause, session);
    const counterexample = /^Counterexample: .*/m.exec(error.message)?.[0] ?? error.message;
    return { ...verdict, message: `${verdict.message}\n${shorten(counterexample, MAX_MESSAGE)}` };
  }
  const isAssertion = error instanceof Error && error.name === 'AssertionError';
  const explanation = isAssertion
    ? explainAssertion(error, session)
    : { message: explainAccident(error) };
  return {
    status: 'failed',
    ...explanation,
    message: shorten(explanation.message ?? '', MAX_MESSAGE),
  };
}

function explainAssertion(error: AssertionError, session: Session): Explanation {
  const { message, expected, actual } = error;
  const fromNode = error.code === 'ERR_ASSERTION';
  const isEquality = fromNode
    ? /^(deep)?(strict)?equal$/i.test(error.operator ?? '')
    : CHAI_EQUALITY.test(message);
  if (!isEquality) return { message };

  const ownWords = error.generatedMessage ? '' : message.replace(CHAI_EQUALITY, '');
  if (typeof expected === 'string' && typeof actual === 'string') {
    const mismatch = compareText([expected], actual, { whitespace: 'exact' });
    if (mismatch) return { ...mismatch, message: joinSentences(ownWords, mismatch.message) };
  }
  return {
    message: joinSentences(ownWords) || 'The value is not the expected one.',
    expected: session.write(expected),
    actual: session.writeActual(actual),
  };
}

/** The check itself threw, most often on an unexpected value from the student's code. */
function explainAccident(error: unknown): string {
  const message = messageOf(error);
  const member = /^Cannot read properties of null \(reading '(.*)'\)/.exec(message)?.[1];
  if (member) return `Your code gave no object back, so its ${member} could not be used.`;
  const callee = /^(.*) is not a function$/.exec(message)?.[1];
  if (callee) return `${callee} should be a method, but it cannot be called.`;
  return error instanceof Error && error.name !== 'Error' ? `${error.name}: ${message}` : message;
}

export function joinSentences(...sentences: (string | undefined)[]): string {
  return sentences
    .filter((sentence): sentence is string => Boolean(sentence))
    .map((sentence) => (/[.!?]$/.test(sentence) ? sentence : `${sentence}.`))
    .join(' ');
}
