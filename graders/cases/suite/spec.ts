import * as z from 'zod';
import type { BinaryFile } from '../../model/exercise';
import { Fraction } from '../../model/fraction';
import { type Field, namesIn } from '../../system/yaml';
import { perLanguage, scalar } from '../common/schemas';
import type { CaseReader, PlannedPart } from '../kind';
import { placeFiles, readFiles, type SuiteFile } from './files';
import { writtenTotal } from './total';

export type { SuiteFile } from './files';

/** What `tests` says of the tests whose names match. */
export interface TestRule {
  patterns: string[];
  points?: number;
  hidden: boolean;
  /** In `cases.yaml`. */
  line: number;
}

/** Each record is by language. */
export interface SuiteSpec {
  files: Record<string, SuiteFile[]>;
  rules: TestRule[];
  runsSkipped?: true;
  /** For a case with no `points`: the sum of its tests' own, if their text tells it. */
  unpriced?: { total?: number; line: number };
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
  weight: z.number().positive().optional().describe("The test's own points."),
  toward: z.array(z.string()).optional().describe('The named points that it must pass for.'),
};
const listedTest = z.union([
  z.strictObject({
    name: z.string(),
    file: z.string(),
    id: z.string(),
    says: z.string().optional().describe('All that a failure says.'),
    ...worth,
  }),
  z.strictObject({ withheld: z.literal(true), ...worth }),
]);

export const keys = {
  suite: perLanguage(
    z.strictObject({ file: oneOrMore(z.string().min(1), 'should be a file or a list of files') }),
  ).describe(
    'Your own JUnit, pytest or mocha files, or doctests, as { file: name }. Each test is a part.',
  ),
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

export async function read(field: Field, reader: CaseReader): Promise<SuiteSpec> {
  const { languages } = reader;
  const listed = field.get('listed');
  if (listed.present && field.get('tests').present)
    listed.problem('A case has "tests" or "listed", not both. Remove "listed".');
  const written = reader.byLanguage(field.get('suite'), (suite, language) =>
    readFiles(suite.get('file'), language, reader),
  );
  // An exercise's cases are read side by side, so after one turn each has added its files.
  const cases = reader.once('suites', (): (typeof written)[] => []);
  cases.push(written);
  await Promise.resolve();

  const runsSkipped = field.get('skipped').present;
  const points = field.get('points').data as number | undefined;
  const files: SuiteSpec['files'] = {};
  let total: number | undefined;
  for (const language of languages.filter(({ id }) => id in written)) {
    const all = cases.map((one) => one[language.id] ?? []);
    const placed = await placeFiles(written[language.id] ?? [], all, language, reader);
    files[language.id] = placed;
    if (points === undefined) total ??= await writtenTotal(placed, language, runsSkipped);
  }
  return {
    files,
    rules: readRules(field, points ?? total ?? 1),
    ...(runsSkipped && { runsSkipped }),
    ...(points === undefined && { unpriced: { total, line: field.line } }),
    references: Object.fromEntries(
      languages.map((language) => [language.id, listed.present ? [] : reader.reference(language)]),
    ),
    ...(listed.present && { listed: reader.byLanguage(listed, readListed) }),
  };
}

function readRules(field: Field, total: number): TestRule[] {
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
    const { share, scored, weight, toward, ...test } = listedTest.parse(data);
    const part =
      'withheld' in test
        ? { name: `Hidden part ${index + 1}`, hidden: true as const }
        : {
            name: test.name,
            test: { file: test.file, id: test.id, ...(test.says && { says: test.says }) },
          };
    return {
      ...part,
      ...(share && { share }),
      ...(scored === false && { scored }),
      ...(weight && { weight }),
      ...(toward && { toward }),
    };
  });
}
