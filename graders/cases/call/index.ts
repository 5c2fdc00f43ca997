import { compareText } from '../../compare/text';
import { compareValues } from '../../compare/values';
import type { CompareOptions } from '../../model/comparison';
import type { Explanation, Verdict } from '../../model/result';
import { StudentError } from '../../session/conversation';
import { describeThrown, shorten } from '../../session/faults';
import type { Thrown } from '../../session/protocol';
import { joinSentences } from '../common/failures';
import { isSelfContained } from '../common/self-contained';
import { runSnippet } from '../common/snippets';
import type { CaseKind, PartContext } from '../kind';
import { withheldVerdict } from '../withheld';
import { type Literal, showLiteral, toValue } from './literal';
import { type CallSpec, keys, type Prepared, read, type Row } from './spec';

const NAME_LENGTH = 200;
/** Longer texts, and those of several lines, are easier to tell apart in a diff. */
const PLAIN_TEXT = /^[ -~]{0,30}$/;

/** A truth table: one call, and a part for each row. */
export const call: CaseKind<CallSpec> = {
  key: 'call',
  keys,
  roles: { call: 'setting', setup: 'input', stdin: 'input', rows: 'answer', compare: 'setting' },
  read,
  restsOnAnswers: ({ code }) => isSelfContained(code),

  parts: (spec) =>
    spec.rows.map(({ name, args, scored, hidden, withheld }, index) => ({
      name: withheld
        ? `Hidden part ${index + 1}`
        : (name ?? `${spec.call}(${shorten(args.map(showLiteral).join(', '), NAME_LENGTH)})`),
      ...(scored === false && { scored }),
      ...(hidden && { hidden }),
    })),

  async judge(spec, part) {
    const row = spec.rows[part.index] as Row;
    if (row.withheld) return withheldVerdict();
    part.session.input = spec.stdin;
    const prepared = (await runSnippet(spec.code, part)) as Prepared;
    const evaluate = (expression: string): unknown => prepared.expressions.get(expression)?.();
    const expect = (literal: Literal): unknown => toValue(literal, 'expected', evaluate);
    const returns = row.returns === undefined ? undefined : expect(row.returns);
    const after = row.after?.map(expect) ?? [];
    const args = row.args.map((literal) => toValue(literal, 'argument', evaluate));

    let verdict: Verdict | undefined;
    const wanted = row.throws?.[part.language.id];
    try {
      const actual = (await prepared.call(args)) ?? null;
      if (wanted) verdict = didNotThrow(wanted, part.session.write(actual));
      else if (returns !== undefined) verdict = differs(returns, actual, spec.compare, part);
    } catch (error) {
      if (!wanted || !(error instanceof StudentError)) throw error;
      verdict = wrongException(wanted, error.thrown);
    }
    after.forEach((expected, index) => {
      verdict ??= differs(
        expected,
        args[index] ?? null,
        spec.compare,
        part,
        `After the call, argument ${index + 1} is not as it should be`,
      );
    });
    return verdict ? { ...(await part.whatRan()), ...verdict } : { status: 'passed' };
  },
};

function differs(
  expected: unknown,
  actual: unknown,
  options: CompareOptions,
  { session }: PartContext,
  preface?: string,
): Verdict | undefined {
  const comparable = session.comparable(actual, expected);
  const message = compareValues(session.comparable(expected), comparable, options);
  if (message === undefined) return undefined;

  let explanation: Explanation = {
    message,
    expected: session.write(expected),
    actual: session.write(comparable),
  };
  if (
    typeof expected === 'string' &&
    typeof actual === 'string' &&
    // A diff's words for an empty text are about printing.
    ![expected, actual].includes('') &&
    ![expected, actual].every((text) => PLAIN_TEXT.test(text))
  ) {
    explanation = compareText([expected], actual, { whitespace: 'exact' }) ?? explanation;
  }
  return { status: 'failed', ...explanation, message: joinSentences(preface, explanation.message) };
}

const describeWanted = (wanted: string | true): string =>
  `throws ${wanted === true ? 'an exception' : wanted}`;

function didNotThrow(wanted: string | true, returned: string): Verdict {
  const message = 'The call should throw an exception, but it returned.';
  return { status: 'failed', message, expected: describeWanted(wanted), actual: returned };
}

function wrongException(wanted: string | true, thrown: Thrown): Verdict | undefined {
  if (wanted === true || thrown.types.includes(wanted.replace(/^.*\./, ''))) return undefined;
  return {
    status: 'failed',
    message: 'The call threw another kind of exception.',
    expected: describeWanted(wanted),
    actual: `throws ${describeThrown(thrown)}`,
    trace: thrown.trace,
  };
}
