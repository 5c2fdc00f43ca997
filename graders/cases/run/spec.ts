import { posix } from 'node:path';
import * as z from 'zod';
import type { Field } from '../../system/yaml';
import type { Language } from '../../languages/language';
import type { CompareOptions } from '../../model/comparison';
import { isInnerPath } from '../../model/paths';
import { readCompare, type FileGoldens, readFileGoldens, readGoldens } from '../common/goldens';
import { compareSchema, fileReference, golden, perLanguage, scalar, text } from '../common/schemas';
import type { CaseReader } from '../kind';

export type DialogStep = { expect: string[] } | { send: string };

export interface RunSpec {
  /** By language. */
  program: Record<string, string>;
  args: string[];
  stdin: string;
  dialog: DialogStep[];
  stdout?: string[];
  stderr?: string[];
  writes: ({ path: string } & FileGoldens)[];
  exitCode: number | 'nonzero';
  compare: CompareOptions;
}

export const keys = {
  run: perLanguage(
    z.union([z.string().min(1), fileReference], { error: 'should be a name or { file: name }' }),
  ),
  args: z.array(scalar).optional(),
  stdin: text.optional(),
  dialog: z
    .array(
      z.union([z.strictObject({ expect: golden }), z.strictObject({ send: text })], {
        error: 'should be { expect: text } or { send: text }',
      }),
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
  const compare = readCompare(field.get('compare'));
  if (field.get('stdin').present && field.get('dialog').present) {
    field
      .get('dialog')
      .problem('A case has "stdin" or "dialog", not both. Type the input with { send: ... }.');
  }
  return {
    program: reader.byLanguage(field.get('run'), (written, language) =>
      readProgram(written, language, reader),
    ),
    args: field
      .get('args')
      .items()
      .map((arg) => arg.source()),
    stdin: reader.text(field.get('stdin')),
    dialog: field
      .get('dialog')
      .items()
      .map((step) => {
        const expect = readGoldens(step.get('expect'), reader, compare);
        return expect ? { expect } : { send: reader.text(step.get('send')) };
      }),
    stdout: readGoldens(field.get('stdout'), reader, compare),
    stderr: readGoldens(field.get('stderr'), reader, compare),
    writes: field
      .get('writes')
      .entries()
      .map(([path, expected]) => {
        if (!isInnerPath(path))
          expected.problem(
            `"${path}" should be a path inside the working folder, with / between folders.`,
          );
        return { path, ...readFileGoldens(expected, reader, compare) };
      }),
    exitCode: (field.get('exitCode').data ?? 0) as RunSpec['exitCode'],
    compare,
  };
}

function readProgram(field: Field, language: Language, reader: CaseReader): string {
  if (!field.get('file').present) return field.source();
  const driver = reader.fixture(field.get('file'));
  const path = posix.basename(field.get('file').source().replaceAll('\\', '/'));
  if (!language.extensions.includes(posix.extname(path))) {
    field.problem(
      `${path} is not ${language.name}. Give a driver for each language, as run: { ${language.id}: { file: ... } }, or use a script.`,
    );
  } else if (driver) {
    reader.addSupport(language, { path, text: driver.text(language) });
  }
  return path;
}
