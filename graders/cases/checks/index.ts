import { dirname, resolve } from 'node:path';
import type Mocha from 'mocha';
import * as z from 'zod';
import { CourseError, messageOf } from '../../model/errors';
import { messagesOf, sharedCompiler } from '../../system/esbuild';
import { isSelfContained } from '../common/self-contained';
import type { CaseKind, CaseReader, Fixture, PartContext } from '../kind';
import { withoutSubmission } from './no-submission';
import { type ChecksSpec, loadChecks, type LoadedChecks, BUNDLING, runTest } from './suite';

/** A mocha file with chai. Each test is a part. */
export const checks: CaseKind<ChecksSpec> = {
  key: 'checks',
  needs: 'calls',
  keys: { checks: z.strictObject({ file: z.string(), describe: z.string().optional() }) },
  roles: { checks: 'tests' },

  async read(field, reader) {
    const fixture = reader.fixture(field.get('checks').get('file'));
    const code = fixture ? await reader.once(fixture.path, () => bundle(fixture, reader)) : '';
    return {
      code,
      path: fixture?.path ?? '',
      shownAs: fixture?.shownAs ?? '',
      describe: field.get('checks').get('describe').data as string | undefined,
      // A case depends on the data files only if it can read them.
      dataFiles: /\bfixture\b|require\("(node:)?fs/.test(code) ? reader.dataFiles() : [],
    };
  },

  parts(spec, _, seed) {
    const refuse = (messages: string[]): never => {
      throw new CourseError(messages.map((message) => ({ file: spec.shownAs, message })));
    };
    let loaded: LoadedChecks;
    try {
      loaded = loadChecks(spec, withoutSubmission(seed));
    } catch (error) {
      return refuse([`It could not be loaded: ${messageOf(error)}`]);
    }
    const problems = problemsOf(loaded, spec);
    return problems.length > 0
      ? refuse(problems)
      : loaded.tests.map((test) => ({ name: nameOf(test, spec) }));
  },

  // A check that prints is never replayed, so that its author sees the output each time.
  restsOnAnswers: ({ code }) => isSelfContained(code) && !/\bconsole\b/.test(code),

  async judge(spec, part) {
    const { root, tests } = loadChecks(spec, part);
    const test = tests[part.index];
    if (!test || nameOf(test, spec) !== part.name) {
      return part.session.conversation.misuse(
        `The tests of ${spec.shownAs} differ each time it is loaded.`,
      );
    }
    await watchingAssertions(part, () => runTest(root, test));
    return { status: 'passed' };
  },
};

/** Chai's assertions tell which calls they are about. In a rehearsal, they do nothing. */
async function watchingAssertions(
  { session, isRehearsal }: PartContext,
  run: () => Promise<void>,
): Promise<void> {
  const { prototype } = (require('chai') as Chai.ChaiStatic).Assertion;
  const { assert } = prototype;
  prototype.assert = function (this: Chai.AssertionPrototype, ...args) {
    session.steps.noteAssertion();
    try {
      if (!isRehearsal) assert.apply(this, args);
    } catch (error) {
      throw Object.defineProperty(error, 'subject', { value: this._obj, configurable: true });
    }
  };
  await run().finally(() => (prototype.assert = assert));
}

function nameOf(test: Mocha.Test, { describe }: ChecksSpec): string {
  return test
    .titlePath()
    .slice(describe === undefined ? 0 : 1)
    .join(' ');
}

/** Finds what could change the list of tests, and so the points, without the author noticing. */
function problemsOf({ tests, usesOnly }: LoadedChecks, spec: ChecksSpec): string[] {
  const names = tests.map((test) => nameOf(test, spec));
  const repeated = new Set(names.filter((name, index) => names.indexOf(name) < index));
  const where = spec.describe === undefined ? '' : ` in a top-level describe("${spec.describe}")`;
  return [
    ...(usesOnly ? ['It uses .only, which would leave the other tests out. Remove it.'] : []),
    ...(tests.length === 0 ? [`It has no test${where}. Add an it(...).`] : []),
    ...tests
      .filter((test) => test.isPending())
      .map((test) => `"${nameOf(test, spec)}" is skipped or has no body. Finish it or remove it.`),
    ...[...repeated].map((name) => `Two tests are named "${name}". Rename one.`),
  ];
}

async function bundle(fixture: Fixture, reader: CaseReader): Promise<string> {
  const { build } = require('esbuild') as typeof import('esbuild');
  const folder = dirname(fixture.path);
  try {
    const { outputFiles } = await sharedCompiler.run(() =>
      build({
        stdin: { contents: fixture.text(), resolveDir: folder, loader: 'ts' },
        absWorkingDir: folder,
        ...BUNDLING,
        format: 'cjs',
        // `import()` then gives what `require` does: the engine's own copy, seeded and bound.
        supported: { 'dynamic-import': false },
      }),
    );
    return outputFiles[0]?.text ?? '';
  } catch (error) {
    const errors = messagesOf(error);
    if (!errors) throw error;
    for (const { text, location } of errors) {
      const file =
        !location || location.file === '<stdin>'
          ? fixture.shownAs
          : reader.show(resolve(folder, location.file));
      reader.report({ file, line: location?.line, message: `${text}.` });
    }
    return '';
  }
}
