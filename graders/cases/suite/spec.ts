import { posix } from 'node:path';
import * as z from 'zod';
import type { Language } from '../../languages/language';
import type { BinaryFile, TextFile } from '../../model/exercise';
import { Fraction } from '../../model/fraction';
import { unixLines } from '../../system/decode';
import { type Field, namesIn } from '../../system/yaml';
import { namesSource } from '../common/paths';
import { perLanguage, scalar } from '../common/schemas';
import { commonFolder, isAmong } from '../common/sources';
import type { CaseReader, PlannedPart } from '../kind';

/** What `tests` says of the tests whose names match. */
export interface TestRule {
  patterns: string[];
  points?: number;
  hidden: boolean;
  /** In `cases.yaml`. */
  line: number;
}

export interface SuiteFile extends TextFile {
  /** As problems name it. */
  shownAs: string;
}

/** Each record is by language. */
export interface SuiteSpec {
  files: Record<string, SuiteFile[]>;
  rules: TestRule[];
  runsSkipped?: true;
  /** Empty where the course has none. */
  references: Record<string, BinaryFile[]>;
  /** A pack has no reference, so it carries what the reference gave. */
  listed?: Record<string, PlannedPart[]>;
}

const oneOrMore = <T extends z.ZodType>(item: T, error: string): z.ZodType =>
  z.union([item, z.array(item).min(1)], { error });

const worth = {
  share: z.strictObject({ points: z.number().min(0), among: z.int().min(1) }).optional(),
  scored: z.literal(false).optional(),
};
const listedTest = z.union([
  z.strictObject({ name: z.string(), file: z.string(), id: z.string(), ...worth }),
  z.strictObject({ withheld: z.literal(true), ...worth }),
]);

export const keys = {
  suite: perLanguage(
    z.strictObject({ file: oneOrMore(z.string().min(1), 'should be a file or a list of files') }),
  ).describe('Your own JUnit, pytest or mocha files, as { file: name }. Each test is a part.'),
  skipped: z
    .literal('run')
    .optional()
    .describe('Runs the tests that the files switch off, such as with @Disabled or it.skip.'),
  tests: z
    .array(
      z.strictObject({
        match: oneOrMore(scalar, 'should be a pattern or a list of patterns').describe(
          "A test's name, in which * stands for any text and ? for one character.",
        ),
        points: z
          .number()
          .min(0)
          .optional()
          .describe("How many of the case's points the matching tests share."),
        hidden: z.boolean().optional().describe('Students see only whether these tests passed.'),
      }),
    )
    .optional()
    .describe('Sets points and hidden for the tests whose names match a pattern.'),
  listed: perLanguage(z.array(listedTest).min(1))
    .optional()
    .describe('The tests of a suite in a course with no reference. "katabook pack" writes it.'),
};

export function read(field: Field, reader: CaseReader): SuiteSpec {
  const listed = field.get('listed');
  if (listed.present && field.get('tests').present)
    listed.problem('A case has "tests" or "listed", not both. Remove "listed".');
  return {
    files: reader.byLanguage(field.get('suite'), (written, language) =>
      readFiles(written.get('file'), language, reader),
    ),
    rules: readRules(field),
    ...(field.get('skipped').present && { runsSkipped: true }),
    references: Object.fromEntries(
      reader.languages.map((language) => [
        language.id,
        listed.present ? [] : reader.reference(language),
      ]),
    ),
    ...(listed.present && { listed: reader.byLanguage(listed, readListed) }),
  };
}

/** The files keep their places relative to each other, so that they can import each other. */
function readFiles(field: Field, language: Language, reader: CaseReader): SuiteFile[] {
  const advice = `Give a file for each language, as suite: { ${language.id}: { file: ... } }.`;
  const files = namesIn(field).flatMap((name) => {
    const fixture = namesSource(name, language, advice) && reader.fixture(name);
    return fixture ? { shownAs: fixture.shownAs, text: unixLines(fixture.text(language)) } : [];
  });
  if (new Set(files.map(({ shownAs }) => shownAs)).size < files.length)
    field.problem('A file is listed twice. Remove one.');

  const root = commonFolder(files.map(({ shownAs }) => shownAs));
  const placed = files.map((file) => ({ ...file, path: file.shownAs.slice(root.length) }));

  // Mocha's users often test deque.js in test/deque.js, which must not take the student's place.
  const handedIn = reader.setups[language.id]?.files ?? [];
  const isNamesake = placed.some((file) => isAmong(handedIn, file) && !isLikeTest(file));
  return isNamesake ? placed.map((file) => ({ ...file, path: `test/${file.path}` })) : placed;
}

/** Students may hand in tests of their own under the name of the instructor's. */
function isLikeTest({ path }: TextFile): boolean {
  return /^[tT]est[_A-Z]|(Tests?|[._](test|spec))\./.test(posix.basename(path));
}

function readRules(field: Field): TestRule[] {
  const tests = field.get('tests');
  const rules = tests.items().map((item): TestRule => {
    const points = item.get('points').data as number | undefined;
    if (points === undefined && !item.get('hidden').present)
      item.problem('This says nothing of its tests. Add "points" or "hidden: true".');
    return {
      patterns: namesIn(item.get('match')).map((pattern) => pattern.source().trim()),
      ...(points !== undefined && { points }),
      hidden: item.get('hidden').data === true,
      line: item.line,
    };
  });
  const given = pointsOf(rules);
  const total = (field.get('points').data ?? 1) as number;
  if (Fraction.of(total).isLessThan(given)) {
    tests.problem(
      `The patterns share out ${given.rounded()} points, but the case has only ${total}. Give the case "points: ${given.rounded()}", or more to leave some for its other tests.`,
    );
  }
  return rules;
}

export function pointsOf(rules: TestRule[]): Fraction {
  return Fraction.sum(rules.map(({ points = 0 }) => Fraction.of(points)));
}

function readListed(field: Field): PlannedPart[] {
  return field.items().map(({ data }, index) => {
    const { share, scored, ...test } = listedTest.parse(data);
    const part =
      'withheld' in test
        ? { name: `Hidden part ${index + 1}`, hidden: true as const }
        : { name: test.name, test: { file: test.file, id: test.id } };
    return { ...part, ...(share && { share }), ...(scored === false && { scored }) };
  });
}
