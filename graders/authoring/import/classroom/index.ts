import { resolve } from 'node:path';
import * as z from 'zod';
import type { ImportFormat } from '../format';
import { expectationOf } from './comparison';
import { type CommandTest, draftOf } from './draft';

const text = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => String(value ?? ''));
const amount = z
  .union([z.literal('').transform(() => undefined), z.null(), z.coerce.number().nonnegative()], {
    error: 'expected a number, 0 or more',
  })
  .optional();
const testSchema = z.looseObject({
  name: text,
  setup: text,
  run: z.string(),
  input: text,
  output: text,
  comparison: text,
  timeout: amount,
  points: amount,
});
const fileSchema = z.looseObject({
  tests: z.array(testSchema).min(1, 'expected at least one test'),
});

export const classroom: ImportFormat = {
  id: 'classroom',
  name: 'a GitHub Classroom autograding.json',

  async read(source, wanted, differences) {
    const found = await source.findJson('autograding.json');
    if (!found || !Object.hasOwn(Object(found.data), 'tests')) return undefined;
    const { tests, ...settings } = source.validate(found.path, found.data, fileSchema);
    const strayKeys = tests
      .flatMap(Object.keys)
      .filter((key) => !Object.hasOwn(testSchema.shape, key));
    for (const key of [...Object.keys(settings), ...strayKeys])
      differences.add('A key that Classroom does not have is ignored.', key);

    const lost = tests.find(
      (test) => !test.output && ('expected' in test || 'expected-file' in test),
    );
    if (lost)
      throw source.problem(
        found.path,
        `has Classroom 50's keys in "${lost.name}", but no "type". Add that, or rename "expected" to "output".`,
      );
    const translated = tests.map((test): CommandTest => ({
      ...test,
      seconds: 60 * (test.timeout || 1),
      hidden: undefined,
      expectation: (note) => expectationOf(test, note),
    }));
    const repository = /([^/\\]+)[/\\]\.github[/\\]/.exec(
      resolve(source.path, source.isSingleFile ? '' : found.path),
    )?.[1];
    return {
      slug: repository?.replace(/\.zip$/i, '') ?? source.name,
      ...draftOf('Classroom', translated, wanted, differences),
    };
  },
};
