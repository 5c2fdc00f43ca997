import { compareText } from '../../compare/text';
import type { ValueOptions } from '../../compare/values';
import type { Verdict } from '../../model/result';
import { Secret, type Session } from '../../runtime/worker/session';
import { describeThrown, shorten } from '../../runtime/protocol/faults';
import type { Thrown } from '../../runtime/protocol/messages';
import { Explained, joinSentences } from '../common/failures';
import { isSelfContained } from '../common/self-contained';
import { explainValue } from '../common/values';
import type { CaseKind } from '../kind';
import { withheldVerdict } from '../withheld';
import { showLiteral } from './literal';
import { setUpRow } from './row';
import { type CallSpec, keys, read } from './spec';
import type { Row } from './table';

const NAME_LENGTH = 200;
/** Longer texts, and those of several lines, are easier to tell apart in a diff. */
const PLAIN_TEXT = /^[ -~]{0,30}$/;

/** A truth table: one call, and a part for each row. */
export const call: CaseKind<CallSpec> = {
  key: 'call',
  needs: 'calls',
  keys,
  roles: { call: 'setting', setup: 'input', stdin: 'input', rows: 'answer', compare: 'setting' },
  read,
  hasSecrets: ({ publicCode }) => publicCode !== undefined,
  restsOnAnswers: ({ code }) => isSelfContained(code),

  parts: (spec) =>
    spec.rows.map(({ name, args, scored, hidden, withheld }, index) => ({
      name: withheld
        ? `Hidden part ${index + 1}`
        : (name ??
          `${spec.call}(${shorten(args.map((arg) => showLiteral(arg)).join(', '), NAME_LENGTH)})`),
      ...(scored === false && { scored }),
      ...(hidden && { hidden }),
    })),

  spell({ call, rows }, index, { notation }) {
    const { name, args, withheld } = rows[index] as Row;
    if (name !== undefined || withheld) return undefined;
    const { code } = notation;
    const written = shorten(args.map((arg) => showLiteral(arg, notation)).join(', '), NAME_LENGTH);
    const [, target, member = call] = /^(.+)\.(\w+)$/.exec(call) ?? [];
    if (!target || !code)
      return /^\w+$/.test(call) ? `${notation.member(call)}(${written})` : undefined;
    const receiver = target
      .replace(/\bnew (\w+)\(/g, (_, type: string) => code.construct(type, []).slice(0, -1))
      .replace(/(?<=\.)[a-z]\w*(?=\()/g, (method) => notation.member(method));
    return code.call(receiver, member, written ? [written] : []);
  },

  async judge(spec, part) {
    const row = spec.rows[part.index] as Row;
    if (row.withheld) return withheldVerdict();
    const { session, language } = part;
    const ready = await setUpRow(spec, part).catch((error: unknown) => {
      if (!(error instanceof Secret)) throw error;
    });
    if (!ready) return withheldVerdict();
    const { args, returns, after, call } = ready;
    const before = session.steps.all.length;
    const outcome = await call();
    // `call` may name a function of the set-up's, which makes any number of calls.
    const made = session.steps.all.slice(before);
    const last = made.at(-1);
    const isAboutLast =
      made.length === 1 || 'threw' in outcome || last?.result?.value === outcome.returned;
    const options = { ...spec.compare, tuples: language.can.includes('tuples') };

    let verdict: Verdict | undefined;
    const wanted = row.throws?.[language.id];
    if ('threw' in outcome) {
      if (!wanted) throw outcome.threw;
      verdict = wrongException(wanted, outcome.threw.thrown);
    } else if (wanted) {
      verdict = didNotThrow(wanted, session.writeActual(outcome.returned));
    } else if (returns !== undefined) {
      verdict = differs(returns, outcome.returned, options, session);
    }
    after.forEach((expected, index) => {
      verdict ??= differs(expected, args[index] ?? null, options, session, index);
    });
    if (verdict) throw new Explained(verdict, session.scene(isAboutLast ? last : undefined));
    return { status: 'passed' };
  },
};

function differs(
  expected: unknown,
  actual: unknown,
  options: ValueOptions,
  session: Session,
  argument?: number,
): Verdict | undefined {
  let explanation = explainValue(expected, actual, options, session, argument);
  if (!explanation) return undefined;
  if (
    typeof expected === 'string' &&
    typeof actual === 'string' &&
    // An empty text gets no diff, whose message would say that nothing was printed.
    ![expected, actual].includes('') &&
    ![expected, actual].every((text) => PLAIN_TEXT.test(text))
  ) {
    explanation = compareText([expected], actual, { whitespace: 'exact' }) ?? explanation;
  }
  const preface =
    argument === undefined
      ? undefined
      : `After the call, argument ${argument + 1} is not as it should be`;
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
