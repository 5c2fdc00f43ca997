// A test runs beside the student's code, which can read the whole test file and put it into any
// message, value or place that the test reports. So where a file holds hidden tests, a run on it
// gives only a status, and a failure is explained by a second run, on a copy without them.

import { excerpt, InseparableTests, type KnownTest } from '../../analysis/excerpt';
import type { Language } from '../../languages/language';
import { CourseError } from '../../model/errors';
import type { Case } from '../../model/exercise';
import type { PlannedPart } from '../kind';
import type { SuiteContext } from '../suite-context';
import type { SuiteFile, SuiteSpec } from './spec';

/** The files as students may know them, with every line where it was. */
export interface PublicSuite {
  files: SuiteFile[];
  /** The visible parts whose tests are in them. One that shares its code with a hidden test is not. */
  parts: Set<PlannedPart>;
}

const NOTHING: PublicSuite = { files: [], parts: new Set() };
const known = new WeakMap<PlannedPart[], Promise<PublicSuite>>();

/** Whether one of these files may hold another case's hidden tests, or their data. */
export function sharesWithHidden(spec: SuiteSpec, language: string, cases: Case[]): boolean {
  const own = spec.files[language] ?? [];
  return cases
    .filter(({ kind }) => kind === 'suite')
    .some(({ hidden, spec: other }) =>
      ((other as SuiteSpec).files[language] ?? []).some((theirs) =>
        own.some(
          ({ shownAs, helper }) =>
            shownAs === theirs.shownAs && (hidden || (helper && !theirs.helper)),
        ),
      ),
    );
}

/** A case's `inputs` are as visible as the case, so they must hold no hidden test's snapshot. */
export function refuseHiddenSnapshots(
  files: SuiteFile[],
  parts: PlannedPart[],
  context: SuiteContext,
): void {
  const { exerciseId, language, testCase } = context;
  const hidden = testCase.hidden ? [] : parts.filter((part) => part.hidden);
  const snapshotOf = hidden.length > 0 && language.authoring?.().conventions.snapshotOf;
  const paths = snapshotOf ? files.flatMap(snapshotOf) : [];
  const plain = (text: string): string => text.replace(/ > /g, ' ').replace(/\\/g, '');
  for (const { path, bytes } of testCase.inputs.filter((input) => paths.includes(input.path))) {
    const text = plain(new TextDecoder().decode(bytes));
    const found = hidden.find(({ name }) =>
      [' ', ':'].some((end) => text.includes(`[\`${plain(name)}${end}`)),
    );
    if (!found) continue;
    const message = `${path} has a snapshot of the hidden test "${found.name}", which students could read. Write it inline, or move the test and its snapshot to a hidden case.`;
    throw new CourseError([{ file: `fixtures/${exerciseId}/cases.yaml`, message }]);
  }
}

/** It is made once for each plan. */
export function publicSuite(
  files: SuiteFile[],
  parts: PlannedPart[],
  language: Language,
): Promise<PublicSuite> {
  if (!known.has(parts)) known.set(parts, withoutHidden(files, parts, language));
  return known.get(parts) as Promise<PublicSuite>;
}

async function withoutHidden(
  files: SuiteFile[],
  parts: PlannedPart[],
  language: Language,
): Promise<PublicSuite> {
  const dialect = language.authoring?.().excerpt;
  if (!dialect) return NOTHING;
  const tests = parts.flatMap((part) => {
    const { name, test, hidden = false } = part;
    return test ? [{ name, path: dialect.pathOfTest(test.id), hidden, file: test.file, part }] : [];
  });
  const outside = { visible: () => false, hidden: () => false };

  for (;;) {
    const originals = files.map(({ path, text }) => {
      const own = tests.filter(({ file }) => file === path);
      const isEntry = own.some(({ hidden }) => !hidden);
      // A file with no tests of its own may define some that other files inherit.
      return { path, text, isEntry, tests: own.length > 0 ? own : tests, keepsLines: true };
    });
    try {
      const kept = await excerpt(originals, outside, () => dialect);
      return {
        files: kept.map((cut) => ({ ...files.find(({ path }) => path === cut.path)!, ...cut })),
        parts: new Set(tests.filter(({ hidden }) => !hidden).map(({ part }) => part)),
      };
    } catch (error) {
      if (!(error instanceof InseparableTests)) throw error;
      const entangled: KnownTest[] = error.tests.filter(({ hidden }) => !hidden);
      if (entangled.length === 0) return NOTHING;
      for (const test of entangled) test.hidden = true;
    }
  }
}
