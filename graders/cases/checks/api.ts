import type { Arbitrary } from 'fast-check';
import { decodeText } from '../../system/decode';
import type { Language } from '../../languages/language';
import type { CompareOptions } from '../../model/comparison';
import type { BinaryFile } from '../../model/exercise';
import type { Program } from '../../session/program';
import type { Session } from '../../session/session';
import type { StandIn } from '../../session/stand-ins';
import { as } from '../../session/values';
import { Explained, joinSentences } from '../common/failures';
import { explainMismatch } from '../common/goldens';
import { checkProperty, type PropertyOptions } from './property';

type Arbitraries<Values extends unknown[]> = { [Index in keyof Values]: Arbitrary<Values[Index]> };
type Predicate<Values extends unknown[]> = (...values: Values) => boolean | void;

/** What a checks file imports from `katabook/checks`. */
export interface ChecksApi {
  /** Any class of the student's. `'Name' in student` asks without failing the part. */
  student: { readonly [className: string]: StandIn };
  as: typeof as;
  /** Resets the student's state. Objects made before it cannot be used after it. */
  fresh(): void;
  /** Tries a predicate on seeded, generated values, with fresh state each time, and shrinks a failure. */
  property: {
    <Values extends unknown[]>(...args: [...Arbitraries<Values>, Predicate<Values>]): void;
    <Values extends unknown[]>(
      ...args: [...Arbitraries<Values>, Predicate<Values>, PropertyOptions]
    ): void;
  };
  /** What the student's code printed during an action. */
  capture(action: () => unknown): string;
  /** Compares texts as a golden is compared, and fails with the same diff. */
  expectText(actual: string, expected: string, options?: CompareOptions, message?: string): void;
  /** The text of a data file beside `cases.yaml`. */
  fixture(name: string): string;
  hasProgram(name: string): boolean;
  /** Resets state, starts a program, and runs it until it waits for input or ends. */
  start(name: string, args?: string[]): Program;
  readonly expect: Chai.ExpectStatic;
  readonly fc: typeof import('fast-check');
}

export interface ChecksSetting {
  session: Session;
  language: Language;
  seed: number;
  dataFiles: BinaryFile[];
}

/** Each part gets its own, so that a stray timer from one can never reach another's submission. */
export function checksApi({ session, language, seed, dataFiles }: ChecksSetting): ChecksApi {
  return {
    student: session.student,
    as,
    fresh: () => session.fresh(),
    property: (...args: unknown[]) => checkProperty(args, session, seed),
    capture: (action) => session.capture(action),
    hasProgram: (name) => session.exists('program', name),
    start: (name, args = []) => session.start(name, { args }),

    expectText(actual, expected, options = {}, message) {
      const mismatch = explainMismatch([expected], String(actual), options, language);
      if (!mismatch) return;
      throw new Explained({
        status: 'failed',
        ...mismatch,
        message: joinSentences(message, mismatch.message),
      });
    },

    fixture(name) {
      const file = dataFiles.find(({ path }) => path === name);
      if (!file)
        return session.conversation.misuse(`There is no data file ${name} beside cases.yaml.`);
      return decodeText(file.bytes).text;
    },

    get expect() {
      return (require('chai') as typeof import('chai', { with: { 'resolution-mode': 'import' } }))
        .expect;
    },
    get fc() {
      return seededFastCheck(seed);
    },
  };
}

/** Even a plain `fc.assert` takes its seed from the case. */
export function seededFastCheck(seed: number): typeof import('fast-check') {
  const fc = require('fast-check') as typeof import('fast-check');
  if (fc.readConfigureGlobal().seed !== seed) fc.configureGlobal({ seed });
  return fc;
}
