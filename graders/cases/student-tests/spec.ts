import { posix } from 'node:path';
import * as z from 'zod';
import type { Language } from '../../languages/language';
import type { Counts } from '../../model/coverage';
import type { BinaryFile } from '../../model/exercise';
import { nearest } from '../../system/nearest';
import { type Field, namesIn } from '../../system/yaml';
import { namesSource } from '../common/paths';
import { perLanguage, scalar } from '../common/schemas';
import { isAmong } from '../common/sources';
import type { CaseReader, KnownMistake } from '../kind';

export const MEASURES = ['lines', 'branches', 'functions'] as const;

/** What a student's tests are tried on, in one language. */
export interface Trial {
  /** The student's test files, as the exercise names them. */
  files: string[];
  /** Empty where the course has none, as in a student's pack. */
  reference: BinaryFile[];
  bugs: KnownMistake[];
}

export interface StudentTestsSpec {
  /** By language. */
  trials: Record<string, Trial>;
  /** Percentages of the reference. */
  coverage: Partial<Record<keyof Counts, number>>;
  /** In `cases.yaml`. */
  line: number;
}

const percent = (what: string): z.ZodType =>
  z
    .number()
    .positive()
    .max(100)
    .optional()
    .describe(`The percentage of the reference's ${what} that the tests must reach.`);

export const keys = {
  studentTests: perLanguage(
    z.union([z.string().min(1), z.array(z.string().min(1)).min(1)], {
      error: 'should be one of the files that students hand in, or a list of them',
    }),
  ).describe("The file of tests that students hand in. They run on the course's solutions."),
  bugs: z
    .array(scalar)
    .optional()
    .describe('The known mistakes that the tests must catch, each a part. All of them by default.'),
  coverage: z
    .strictObject(Object.fromEntries(MEASURES.map((measure) => [measure, percent(measure)])))
    .optional()
    .describe('How much of the reference the tests must reach. Each target is a part.'),
};

export function read(field: Field, reader: CaseReader): StudentTestsSpec {
  const trials = reader.byLanguage(field.get('studentTests'), (written, language): Trial => {
    const files = namesIn(written).map((name) => readPath(name, language));
    const reference = reader.reference(language);
    const bugs = reference.length > 0 ? readBugs(field.get('bugs'), files, language, reader) : [];
    return { files, reference, bugs };
  });
  return {
    trials,
    coverage: (field.get('coverage').data ?? {}) as StudentTestsSpec['coverage'],
    line: field.get('studentTests').line,
  };
}

function readPath(field: Field, language: Language): string {
  const advice = `Give a file for each language, as studentTests: { ${language.id}: ... }.`;
  namesSource(field, language, advice);
  return field.source().replaceAll('\\', '/').replace(/^\.\//, '');
}

function readBugs(
  field: Field,
  testFiles: string[],
  language: Language,
  reader: CaseReader,
): KnownMistake[] {
  const names = testFiles.map((path) => posix.basename(path));
  // A mistake in the tests alone is a weak test file, which holds no bug to catch.
  const isCode = (path: string): boolean => !isAmong(names, { path: posix.basename(path) });
  const all = reader.mistakes(language).filter(({ changed }) => changed.some(isCode));
  if (!field.present) return all;

  const wanted = field.items().map((item) => item.source().trim());
  return field.items().flatMap((item, index) => {
    const name = wanted[index] as string;
    const bug = all.find((mistake) => mistake.name === name);
    if (wanted.indexOf(name) < index) item.problem(`"${name}" is listed twice. Remove one.`);
    if (bug) return bug;
    const known = all.map((mistake) => mistake.name);
    const suggestion = nearest(name, known);
    item.problem(
      `There is no ${language.name} bug "${name}" among the solutions in wrong/. ${suggestion ? `Did you mean "${suggestion}"?` : 'Add it there.'}`,
    );
    return [];
  });
}
