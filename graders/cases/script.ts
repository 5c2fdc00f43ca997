import * as z from 'zod';
import { Explained, stepOfMismatch } from './common/failures';
import { compareSchema, fileReference, golden, text } from './common/schemas';
import { isSelfContained } from './common/self-contained';
import { compileSnippet, runSnippet } from './common/snippets';
import { readStreams, STREAM_ROLES, type Streams, wrongStream } from './common/streams';
import type { CaseKind } from './kind';

/** One driver for every language. What it and the student's code print, in order, is compared. */
export const script: CaseKind<Streams & { code: string }> = {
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
  roles: { script: 'answer', ...STREAM_ROLES },

  async read(field, reader) {
    const code = await compileSnippet(reader.text(field.get('script')), field.get('script'));
    return { code: code ?? '', ...readStreams(field, reader) };
  },

  parts: (_, name) => [{ name }],
  restsOnAnswers: ({ code }) => isSelfContained(code),

  async judge(spec, part) {
    const { session } = part;
    session.input = spec.stdin;
    await runSnippet(spec.code, part);

    const printed = wrongStream('stdout', spec, part);
    const wrong = printed ?? wrongStream('stderr', spec, part);
    if (!wrong) return { status: 'passed' };
    const step = printed && stepOfMismatch(session.conversation.output.stdout, printed, session);
    throw new Explained({ status: 'failed', ...wrong }, session.scene(step));
  },
};
