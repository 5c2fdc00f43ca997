import { decodeText } from '../../system/decode';
import type { CompareOptions } from '../../model/comparison';
import type { BinaryFile } from '../../model/exercise';
import { sourceOfValue } from '../../runtime/worker/sources';
import { as } from '../../runtime/worker/values';
import { Explained, joinSentences, stepOfMismatch } from '../common/failures';
import { explainMismatch } from '../common/goldens';
import { explainValue } from '../common/values';
import type { PartContext } from '../kind';
import { checkProperty } from './property';

export type ChecksContext = Pick<PartContext, 'session' | 'language' | 'seed' | 'isRehearsal'>;

/**
 * Each part gets its own API object, so that a stray timer from one part cannot reach another's
 * submission. `graders/checks.ts` declares the public types of these members.
 */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- naming it would import in a circle
export function checksApi(context: ChecksContext & { dataFiles: BinaryFile[] }) {
  const { session, language, seed, dataFiles, isRehearsal } = context;
  return {
    student: session.student,
    as,
    fresh: () => session.fresh(),
    property: (...args: unknown[]) => checkProperty(args, session, seed),
    capture: (action: () => unknown) => session.capture(action),
    hasProgram: (name: string) => session.exists('program', name),
    start: (name: string, args: string[] = []) => session.start(name, { args }),

    expectText(actual: string, expected: string, options: CompareOptions = {}, message?: string) {
      if (isRehearsal) return;
      session.steps.noteAssertion();
      const mismatch = explainMismatch([expected], String(actual), options, language);
      if (!mismatch) return;
      throw new Explained(
        {
          status: 'failed',
          ...mismatch,
          message: joinSentences(message, mismatch.message),
        },
        session.scene(stepOfMismatch(String(actual), mismatch, session)),
      );
    },

    expectValue(
      actual: unknown,
      expected: unknown,
      options: CompareOptions = {},
      message?: string,
    ) {
      if (isRehearsal) return;
      session.steps.noteAssertion();
      const mismatch = explainValue(expected, actual, options, session);
      if (!mismatch) return;
      throw new Explained(
        {
          status: 'failed',
          ...mismatch,
          message: joinSentences(message, mismatch.message),
        },
        session.scene(sourceOfValue(session.steps, actual)),
      );
    },

    fixture(name: string) {
      const file = dataFiles.find(({ path }) => path === name);
      if (!file)
        return session.conversation.misuse(`There is no data file ${name} beside cases.yaml.`);
      const { text, problem } = decodeText(file.bytes);
      return problem ? session.conversation.misuse(`${name} ${problem}`) : text;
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
