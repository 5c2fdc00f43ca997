// A pack has no reference to list a suite's tests, so each visible suite carries its list.

import { dirname } from 'node:path';
import type { PlannedPart } from '../../../cases/kind';
import type { SuiteFile } from '../../../cases/suite/spec';
import { type KnownTest, type FileToExcerpt } from '../../../analysis/excerpt';
import { canExcerpt, pathOfTest } from './excerpts';
import type { PackContents } from './contents';
import type { WrittenCase } from './rubric';

/** A suite's parts and files in one language. */
export interface PlannedSuite {
  written: WrittenCase;
  parts: PlannedPart[];
  files: SuiteFile[];
}

/** Copies the files that hold nothing hidden, and gives the others, which must be cut down. */
export function takeSuiteFiles(
  suites: PlannedSuite[],
  contents: PackContents,
): { whole: string[]; toCut: FileToExcerpt[] } {
  const uses = suites.flatMap((suite) =>
    suite.files.map((file) => {
      const own = suite.parts.filter(({ test }) => test?.file === file.path);
      return { ...file, source: contents.course.path(file.shownAs), suite, own };
    }),
  );
  const whole: string[] = [];
  const toCut: FileToExcerpt[] = [];
  for (const { source, shownAs, text, extracted, suite, own } of uses) {
    const place = suite.written.field.get('suite');
    const path = contents.placeOf(source);
    const same = uses.filter((use) => use.source === source);
    const [owner] = contents.rubric.usesOf(source, true);
    if (!(extracted || contents.admits(source, place)) || toCut.some((file) => file.path === path))
      continue;

    const isEntry = same.some((use) => use.own.some(({ hidden }) => !hidden));
    if (owner && isEntry) {
      place.problem(
        `The hidden case "${owner.caseName}" runs the tests of ${shownAs} too. Give each case a file of its own, or make them one case and hide tests by pattern.`,
      );
    } else if (!canExcerpt(path)) {
      // A text file of doctests is one test.
      if (isEntry) contents.copy(source, path, place);
    } else if (owner || same.some((use) => use.suite.parts.some(({ hidden }) => hidden))) {
      // A file with no tests of its own may define some that other files inherit.
      const parts = same.flatMap((use) => (own.length > 0 ? use.own : use.suite.parts));
      toCut.push({ path, text, isEntry, tests: parts.flatMap(knownTest) });
    } else {
      if (extracted) contents.write(path, text);
      else contents.copy(source, path, place);
      whole.push(text);
    }
  }
  return { whole, toCut };
}

function knownTest({ name, test, hidden }: PlannedPart): KnownTest[] {
  return test ? [{ name, path: pathOfTest(test.file, test.id), hidden: hidden === true }] : [];
}

/** The packed case's `suite` and `listed`. Call it after its files are packed. */
export function listSuite(
  suite: PlannedSuite,
  contents: PackContents,
): Record<'suite' | 'listed', unknown> {
  const files = suite.files.map(({ shownAs }) => contents.course.path(shownAs));
  const isPacked = (source: string): boolean => contents.has(contents.placeOf(source));
  // Tests are known by their paths from the folder that the files share, which must not change.
  const inOneFolder = new Set(files.map(dirname)).size === 1;
  const kept = inOneFolder && files.some(isPacked) ? files.filter(isPacked) : files;
  for (const source of kept.filter((file) => !isPacked(file)))
    contents.write(contents.placeOf(source), '');

  const listed = suite.parts.map(({ name, test, hidden, share, scored, weight, toward }) => ({
    ...(hidden || !test ? { withheld: true } : { name, ...test }),
    share: share && { points: share.points, among: share.among },
    scored: scored === false ? false : undefined,
    weight,
    toward,
  }));
  return { suite: { file: kept.map((source) => contents.nameOf(source)) }, listed };
}
