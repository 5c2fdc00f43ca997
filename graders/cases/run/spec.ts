import { posix } from 'node:path';
import * as z from 'zod';
import type { Field } from '../../system/yaml';
import type { Language } from '../../languages/language';
import { type FileGoldens, readFileGoldens, readGoldens } from '../common/goldens';
import { filesIn, namesSource } from '../common/paths';
import { compareSchema, fileReference, golden, perLanguage, scalar, text } from '../common/schemas';
import { readStreams, type Streams } from '../common/streams';
import type { CaseReader } from '../kind';

export type DialogStep = { expect: string[] } | { send: string } | { waits: boolean };

export interface RunSpec extends Streams {
  /** By language. */
  program: Record<string, string>;
  args: string[];
  dialog: DialogStep[];
  writes: ({ path: string } & FileGoldens)[];
  exitCode: number | 'nonzero';
}

export const keys = {
  run: perLanguage(
    z.union([z.string().min(1), fileReference], { error: 'should be a name or { file: name }' }),
  ),
  args: z.array(scalar).optional(),
  stdin: text.optional(),
  dialog: z
    .array(
      z.union(
        [
          z.strictObject({ expect: golden }),
          z.strictObject({ send: text }),
          z.strictObject({ waits: z.boolean() }),
        ],
        {
          error: 'should be { expect: text }, { send: text } or { waits: true }',
        },
      ),
    )
    .min(1)
    .optional(),
  stdout: golden.optional(),
  stderr: golden.optional(),
  writes: z.record(z.string(), golden).optional(),
  exitCode: z
    .union([z.int().min(0).max(255), z.literal('nonzero')], {
      error: 'should be a number from 0 to 255, or nonzero',
    })
    .optional(),
  compare: compareSchema.optional(),
};

export function read(field: Field, reader: CaseReader): RunSpec {
  const streams = readStreams(field, reader);
  const { compare } = streams;
  const dialog = field.get('dialog');
  if (field.get('stdin').present && dialog.present)
    dialog.problem('A case has "stdin" or "dialog", not both. Type the input with { send: ... }.');
  const steps = dialog.items().map((step): DialogStep => {
    if (step.get('waits').present) return { waits: step.get('waits').data === true };
    const expect = readGoldens(step.get('expect'), reader, compare);
    return expect ? { expect } : { send: reader.text(step.get('send')) };
  });
  if (endsWaiting(steps) && field.get('exitCode').present)
    field
      .get('exitCode')
      .problem(
        'This dialog ends while the program waits, so it has no exit code. Remove one of them.',
      );
  return {
    ...streams,
    program: reader.byLanguage(field.get('run'), (written, language) =>
      readProgram(written, language, reader),
    ),
    args: Array.from(field.get('args').items(), (arg) => arg.source()),
    dialog: steps,
    writes: filesIn(field.get('writes')).map(([path, expected]) => ({
      path,
      ...readFileGoldens(expected, reader, compare),
    })),
    exitCode: (field.get('exitCode').data ?? 0) as RunSpec['exitCode'],
  };
}

/** Whether the dialog leaves the program at a prompt, where the end of input might crash it. */
export function endsWaiting(dialog: DialogStep[]): boolean {
  const last = dialog.findLast((step) => !('expect' in step));
  return last !== undefined && 'waits' in last && last.waits;
}

function readProgram(field: Field, language: Language, reader: CaseReader): string {
  const name = field.get('file');
  if (!name.present) return field.source();
  const driver = reader.fixture(name);
  const path = posix.basename(name.source().replaceAll('\\', '/'));
  const advice = `Give a driver for each language, as run: { ${language.id}: { file: ... } }, or use a script.`;
  if (namesSource(name, language, advice) && driver)
    reader.addSupport(language, { path, text: driver.text(language) });
  return path;
}
