import { isUtf8 } from 'node:buffer';
import { DEFAULT_LIMITS } from '../../../model/exercise';
import { decodeText } from '../../../system/decode';
import { Differences } from '../differences';
import type { DraftCase, DraftFile, ImportFormat } from '../format';
import { fileFor } from '../names';
import { languagesOf, limitsOf, noteLeftovers, referencesOf, statementOf } from './extras';
import { KattisPackage, type KattisTest } from './package';
import { pointsOfTests } from './scoring';
import { compareFor, goldenFor } from './validator';

const NEEDS_ITS_JUDGE = ['interactive', 'multi-pass', 'submit-answer'];
const MB = 1024 * 1024;

export const kattis: ImportFormat = {
  id: 'kattis',
  name: 'a Kattis problem package',

  async read(source, wanted) {
    const problem = await KattisPackage.find(source);
    if (!problem) return undefined;
    const { name, type, validation } = problem.problem;
    const unfit = [...(type ?? []), ...(validation ?? [])].find((word) =>
      NEEDS_ITS_JUDGE.includes(word),
    );
    if (unfit)
      throw problem.refuse(
        'problem.yaml',
        `says that the problem is ${unfit}, so none of its tests can be carried over. Write the exercise with "katabook new".`,
      );
    await problem.readTests();

    const differences = new Differences();
    const isCustom = hasCustomValidator(problem);
    if (isCustom) {
      differences.add(
        'Its custom output validator cannot be run, so the points are left for a person to give. The tests are in cases.yaml as comments: use them only if each has just one right answer.',
      );
    }
    const languages = languagesOf(problem, wanted, differences);
    const run = Object.fromEntries(
      languages.map((language) => [language.id, fileFor('Main', language)]),
    );
    const worth = pointsOfTests(problem, differences);
    const files: DraftFile[] = [];
    const tests: DraftCase[] = [];
    for (const test of problem.tests) {
      const rest = await caseFor(test, problem, isCustom, files, differences);
      tests.push({ name: test.name, ...worth.get(test.name), run, ...rest });
    }
    const points =
      tests.reduce((sum, test) => sum + Math.round(100 * Number(test.points ?? 1)), 0) / 100;

    differences.add(
      'Kattis takes a file of any name. Here it must have the name in exercise.yaml, unless --file says which it is.',
    );
    const limits = { ...(await limitsOf(problem, differences)), ...roomFor(files) };
    const references = await referencesOf(problem, languages, differences);
    const statement = await statementOf(problem, differences);
    noteLeftovers(problem, differences);
    return {
      slug: problem.name,
      title: typeof name === 'string' ? name : (name?.en ?? Object.values(name ?? {})[0]),
      languages: Object.fromEntries(
        languages.map((language) => [
          language.id,
          // A judge's time limit is meant for optimised code.
          {
            files: [fileFor('Main', language)],
            ...(language.settings.includes('flags') && { flags: ['-O2'] }),
          },
        ]),
      ),
      limits,
      cases: isCustom ? [{ name: 'Judged by a person', points, manual: true }] : tests,
      setAside: isCustom ? tests : [],
      statement: statement.statement,
      files: [...files, ...references, ...statement.files],
      differences: differences.list(),
    };
  },
};

/** True if either the settings or the folders say so, since missing one would change verdicts. */
function hasCustomValidator(problem: KattisPackage): boolean {
  const { validation, validator } = problem.problem;
  if ([validation, validator].some((words) => words?.includes('custom'))) return true;
  return (
    !validation?.includes('default') &&
    problem.paths.some((path) => /^output_validators?(\/|$)/.test(path))
  );
}

async function caseFor(
  { name, settings }: KattisTest,
  problem: KattisPackage,
  isCustom: boolean,
  files: DraftFile[],
  differences: Differences,
): Promise<Record<string, unknown>> {
  const flags = [
    ...(problem.problem.validator_flags ?? []),
    ...(settings.output_validator_args ?? settings.output_validator_flags ?? []),
  ];
  const read = compareFor(flags);
  if (typeof read === 'string' && !isCustom)
    throw problem.refuse(
      `data/${name}.in`,
      `is judged with "${read}", which the default validator does not take. Mend its flags, and import it again.`,
    );
  const compare =
    typeof read === 'string' ? (compareFor([]) as Exclude<typeof read, string>) : read;

  const input = await problem.bytes(`data/${name}.in`);
  const answer = await problem.bytes(`data/${name}.ans`);
  if (
    ![input, answer].every((bytes) => isUtf8(bytes) && !decodeText(bytes).encoding) ||
    input.includes('\r')
  )
    differences.add(
      'Kattis takes test files byte by byte. Here they are read as text: the program gets UTF-8 with LF line endings.',
      name,
    );
  const golden = goldenFor(decodeText(answer).text, compare, name, differences);
  const fixture = (path: string, content: DraftFile['content']): { file: string } => {
    files.push({ folder: 'fixtures', path, content });
    return { file: path };
  };

  const inputs: [string, { file: string }][] = [];
  for (const path of problem.under(`data/${name}.files`)) {
    const file = fixture(path.slice('data/'.length), await problem.bytes(path));
    inputs.push([path.slice(`data/${name}.files/`.length), file]);
  }
  return {
    hidden: !(settings.full_feedback ?? name.startsWith('sample/')) || undefined,
    hint: settings.hint?.trim() || undefined,
    args: settings.args?.length ? settings.args : undefined,
    inputs: inputs.length > 0 ? Object.fromEntries(inputs) : undefined,
    stdin: fixture(`${name}.in`, input),
    stdout: fixture(`${name}.ans`, golden),
    compare,
  };
}

/** Raises the disk limit by the size of the tests' own files, which count against it. */
function roomFor(files: DraftFile[]): { diskMB?: number } {
  const bytes = files
    .filter(({ path }) => path.includes('.files/'))
    .reduce((sum, { content }) => sum + content.length, 0);
  return bytes > MB ? { diskMB: DEFAULT_LIMITS.diskMB + Math.ceil(bytes / MB) } : {};
}
