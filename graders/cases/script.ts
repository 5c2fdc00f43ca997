import * as z from 'zod';
import type { CompareOptions } from '../model/comparison';
import { joinSentences } from './common/failures';
import { explainMismatch, offsetOfMismatch, readCompare, readGoldens } from './common/goldens';
import { compareSchema, fileReference, golden, text } from './common/schemas';
import { isSelfContained } from './common/self-contained';
import { compileSnippet, runSnippet } from './common/snippets';
import type { CaseKind } from './kind';

interface ScriptSpec {
  code: string;
  stdin: string;
  stdout?: string[];
  stderr?: string[];
  compare: CompareOptions;
}

/** One driver for every language. What it and the student's code print, in order, is compared. */
export const script: CaseKind<ScriptSpec> = {
  key: 'script',
  needs: 'calls',
  keys: {
    script: z.union([z.string(), fileReference], {
      error: 'should be TypeScript or { file: name }',
    }),
    stdin: text.optional(),
    stdout: golden.optional(),
    stderr: golden.optional(),
    compare: compareSchema.optional(),
  },
  roles: {
    script: 'answer',
    stdin: 'input',
    stdout: 'answer',
    stderr: 'answer',
    compare: 'setting',
  },

  async read(field, reader) {
    const compare = readCompare(field.get('compare'));
    return {
      code: (await compileSnippet(reader.text(field.get('script')), field.get('script'))) ?? '',
      stdin: reader.text(field.get('stdin')),
      stdout: readGoldens(field.get('stdout'), reader, compare),
      stderr: readGoldens(field.get('stderr'), reader, compare),
      compare,
    };
  },

  parts: (_, name) => [{ name }],
  restsOnAnswers: ({ code }) => isSelfContained(code),

  async judge(spec, part) {
    const { session, language } = part;
    session.input = spec.stdin;
    await runSnippet(spec.code, part);

    const { stdout, stderr } = session.conversation.output;
    const printed = spec.stdout && explainMismatch(spec.stdout, stdout, spec.compare, language);
    if (printed) {
      return {
        status: 'failed',
        ...(await part.whatRan(offsetOfMismatch(stdout, printed))),
        ...printed,
      };
    }
    const logged = spec.stderr && explainMismatch(spec.stderr, stderr, spec.compare, language);
    if (!logged) return { status: 'passed' };
    return {
      status: 'failed',
      ...logged,
      message: joinSentences('Standard error differs', logged.message),
    };
  },
};
