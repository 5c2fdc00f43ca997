// Classroom 50's tests: the tests.json of a bundle, or the list that its command prints.

import { basename, dirname, join, posix, resolve } from 'node:path';
import * as z from 'zod';
import { isInnerPath } from '../../../model/paths';
import { type CommandTest, draftOf } from '../classroom/draft';
import type { ImportFormat } from '../format';
import { ImportSource } from '../source';
import { expectationOf } from './comparison';

const USUAL_SECONDS = 10;

const details = z.enum(['full', 'actual-only', 'none']).optional();
const testSchema = z.looseObject({
  name: z.string(),
  type: z.enum(['io', 'run', 'python']),
  setup: z.string().default(''),
  run: z.string(),
  input: z.string().optional(),
  'input-file': z.string().optional(),
  expected: z.string().optional(),
  'expected-file': z.string().optional(),
  comparison: z.enum(['included', 'exact', 'regex']).optional(),
  timeout: z.number().nonnegative().optional(),
  'exit-code': z.int().min(0).max(255).optional(),
  points: z.number().nonnegative().optional(),
  'failure-details': details,
  'show-output': z.boolean().optional(),
});
const fileSchema = z.looseObject({
  schema: z.literal('classroom50/tests/v1').optional(),
  tests: z.array(testSchema).min(1, 'expected at least one test'),
  defaults: z.looseObject({ 'failure-details': details }).optional(),
});

export const classroom50: ImportFormat = {
  id: 'classroom50',
  name: 'a Classroom 50 tests.json',

  async read(source, wanted, differences) {
    // Many projects have a file of this name.
    const isOneOfMany =
      !source.isSingleFile && source.paths.some((path) => path.endsWith('autograding.json'));
    const found = isOneOfMany ? undefined : await source.findJson('tests.json');
    const data = Array.isArray(found?.data) ? { tests: found.data } : Object(found?.data);
    const isOurs =
      String(data.schema).startsWith('classroom50/tests/') ||
      (Array.isArray(data.tests) &&
        data.tests.some((test?: { type?: unknown; run?: unknown }) => test?.type && test.run));
    if (!found || !isOurs) return undefined;
    const { tests, defaults } = source.validate(found.path, data, fileSchema);

    const fixture = async (name: string): Promise<string> => {
      if (!isInnerPath(name))
        throw source.problem(found.path, `names ${name}, which is outside its folder. Move it in.`);
      return source.isSingleFile
        ? ImportSource.use(join(dirname(source.path), name), (one) => one.text(basename(name)))
        : source.text(posix.join(posix.dirname(found.path), name));
    };
    const translated: CommandTest[] = [];
    for (const test of tests) {
      const { name, type, setup, run, points, comparison } = test;
      for (const key of Object.keys(test).filter((one) => !Object.hasOwn(testSchema.shape, one)))
        differences.add('A key that Classroom 50 does not have is ignored.', key);
      if (name === 'setup' && type === 'run' && !points && tests.length > 1) {
        differences.add(
          'The set-up command is not run, so what it installs or writes is missing.',
          run.slice(0, 80),
        );
        continue;
      }
      const input = test['input-file'] ? await fixture(test['input-file']) : test.input;
      const expected = test['expected-file'] ? await fixture(test['expected-file']) : test.expected;
      if (type === 'io' && (!comparison || (!expected && comparison !== 'exact')))
        throw source.problem(
          found.path,
          `lacks the comparison or the expected output of "${name}". Add it, and import it again.`,
        );
      const isHidden =
        (test['failure-details'] ?? defaults?.['failure-details'] ?? 'full') !== 'full';
      if (isHidden)
        differences.add(
          'A test that keeps its expected output from students is hidden, so they do not see their own output either.',
          name,
        );
      translated.push({
        ...{ name, setup, run, points, input },
        seconds: test.timeout || USUAL_SECONDS,
        hidden: isHidden || undefined,
        expectation(note) {
          if (!comparison || type !== 'io') return { exitCode: test['exit-code'] || undefined };
          note('Classroom 50 ignores the exit status in an "io" test. Here it must be 0.');
          return expectationOf(expected ?? '', comparison, note);
        },
      });
    }
    const path = resolve(source.path, source.isSingleFile ? '' : found.path);
    const isInFolder = basename(path) === 'tests.json';
    return {
      slug: isInFolder
        ? basename(dirname(path)).replace(/\.(zip|tar\.gz)$/, '')
        : source.name.replace(/-tests$/, ''),
      ...draftOf('Classroom 50', translated, wanted, differences),
    };
  },
};
