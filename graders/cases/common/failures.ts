import { compareText } from '../../compare/text';
import { messageOf } from '../../model/errors';
import type { Explanation, Verdict } from '../../model/result';
import { StudentError } from '../../runtime/worker/conversation';
import { shorten, threw } from '../../runtime/protocol/faults';
import type { Scene, Session } from '../../runtime/worker/session';
import { sourceOfText, sourceOfValue } from '../../runtime/worker/sources';
import type { Step } from '../../runtime/worker/steps';
import { placeOfMismatch } from './goldens';

const MAX_MESSAGE = 1500;
const CHAI_EQUALITY =
  /(?:^|: )expected (?:(?!: expected )[^])*? to (?:(?:deeply )?equal [^]*|be (?:true|false))$/;

/** A failure that has already been put into words. */
export class Explained extends Error {
  override name = 'AssertionError';

  constructor(
    readonly verdict: Verdict,
    readonly scene: Scene,
  ) {
    super(verdict.message);
  }
}

interface AssertionError extends Error {
  expected?: unknown;
  actual?: unknown;
  /** What chai's `expect` was given, which the checks' kind adds. */
  subject?: unknown;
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

/** What had been run when that was thrown, with the step that it is about. */
export function sceneFor(error: unknown, session: Session): Scene {
  if (error instanceof Explained) return error.scene;
  if (error instanceof StudentError) return session.scene(error.step);
  if (!(error instanceof Error)) return session.scene();
  if (error.cause !== undefined) return sceneFor(error.cause, session);
  const { current } = session.steps;
  if (error.name === 'AssertionError') return session.scene(stepAsserted(error, session));
  const isAboutResult = error instanceof TypeError && current?.result?.value === null;
  return session.scene(isAboutResult && /of null/.test(error.message) ? current : undefined);
}

function stepAsserted(error: AssertionError, session: Session): Step | undefined {
  const { expected, actual, subject } = error;
  if (!isEquality(error)) {
    const value = 'subject' in error ? subject : actual;
    // `expect(() => list.get(-1)).to.throw()` has just made its call.
    const isAction = typeof value === 'function' || /throws|rejects/.test(error.operator ?? '');
    return isAction ? session.steps.current : sourceOfValue(session.steps, value);
  }
  const mismatch =
    typeof expected === 'string' &&
    typeof actual === 'string' &&
    compareText([expected], actual, { whitespace: 'exact' });
  return mismatch
    ? stepOfMismatch(actual, mismatch, session)
    : sourceOfValue(session.steps, actual);
}

/** The step that gave a wrong text, or else the line of it that is wrong. */
export function stepOfMismatch(
  actual: string,
  mismatch: Explanation,
  { steps, conversation }: Session,
): Step | undefined {
  const place = placeOfMismatch(actual, mismatch);
  const isOutput = actual === conversation.output.stdout;
  const ofLine = place && sourceOfText(steps, actual, place.position, { ...place, isOutput });
  return sourceOfValue(steps, actual) ?? ofLine;
}

function isEquality({ code, operator = '', message }: AssertionError): boolean {
  return code === 'ERR_ASSERTION'
    ? /^(deep)?(strict)?equal$/i.test(operator)
    : CHAI_EQUALITY.test(message);
}

function explainAssertion(error: AssertionError, session: Session): Explanation {
  const { message, expected, actual } = error;
  if (!isEquality(error)) return { message };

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
