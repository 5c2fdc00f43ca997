import { isUtf8 } from 'node:buffer';
import { DEFAULT_LIMITS } from '../../../model/exercise';
import { decodeText } from '../../../system/decode';
import type { NewFiles } from '../../init/create-files';
import type { DraftCase, ImportFormat } from '../format';
import { fileFor } from '../names';
import { languagesOf, limitsOf, noteLeftovers, statementOf, takeReferences } from './extras';
import { KattisPackage, type KattisTest } from './package';
import { pointsOfTests } from './scoring';
import { compareFor, goldenFor } from './validator';

const NEEDS_ITS_JUDGE = ['interactive', 'multi-pass', 'submit-answer'];
const MB = 1024 * 1024;

export const kattis: ImportFormat = {
  id: 'kattis',
  name: 'a Kattis problem package',

  async read(source, wanted, differences) {
    const problem = await KattisPackage.find(source, differences);
    if (!problem) return undefined;
    const { name, type, validation } = problem.problem;
    const unfit = [...(type ?? []), ...(validation ?? [])].find((word) =>
      NEEDS_ITS_JUDGE.includes(word),
    );
    if (unfit)
      throw source.problem(
        'problem.yaml',
        `says that the problem is ${unfit}, so none of its tests can be carried over. Write the exercise with "katabook new".`,
      );
    await problem.readTests();

    const isCustom = hasCustomValidator(problem);
    if (isCustom) {
      differences.add(
        'Its custom output validator cannot be run, so the points are left for a person to give. The tests are in cases.yaml as comments: use them only if each has just one right answer.',
      );
    }
    const languages = languagesOf(problem, wanted);
    const mains = languages.map((language) => ({ language, file: fileFor('Main', language) }));
    const run = Object.fromEntries(mains.map(({ language, file }) => [language.id, file]));
    const setups = mains.map(({ language: { id, settings }, file }) => {
      // A judge's time limit is meant for optimised code.
      return [id, { files: [file], flags: settings.includes('flags') ? ['-O2'] : undefined }];
    });
    const worth = pointsOfTests(problem);
    const tests: DraftCase[] = [];
    for (const test of problem.tests) {
      const rest = await caseFor(test, problem, isCustom);
      tests.push({ name: test.name, ...worth.get(test.name), run, ...rest });
    }
    const points =
      tests.reduce((sum, test) => sum + Math.round(100 * Number(test.points ?? 1)), 0) / 100;

    differences.add(
      'Kattis takes a file of any name. Here it must have the name in exercise.yaml, unless --file says which it is.',
    );
    const limits = { ...(await limitsOf(problem)), ...roomFor(problem.files) };
    await takeReferences(problem, languages);
    const statement = await statementOf(problem);
    noteLeftovers(problem);
    return {
      slug: source.name,
      title: typeof name === 'string' ? name : (name?.en ?? Object.values(name ?? {})[0]),
      languages: Object.fromEntries(setups),
      limits,
      cases: isCustom ? [{ name: 'Judged by a person', points, manual: true }] : tests,
      setAside: isCustom ? tests : [],
      statement,
      files: problem.files,
    };
  },
};

/** True if either the settings or the folders say so, since missing one would change verdicts. */
function hasCustomValidator({ problem, source }: KattisPackage): boolean {
  const { validation, validator } = problem;
  if ([validation, validator].some((words) => words?.includes('custom'))) return true;
  return (
    !validation?.includes('default') &&
    source.paths.some((path) => /^output_validators?(\/|$)/.test(path))
  );
}

async function caseFor(
  { name, settings }: KattisTest,
  { problem, source, files, differences }: KattisPackage,
  isCustom: boolean,
): Promise<Record<string, unknown>> {
  const flags = [
    ...(problem.validator_flags ?? []),
    ...(settings.output_validator_args ?? settings.output_validator_flags ?? []),
  ];
  const read = compareFor(flags);
  if (typeof read === 'string' && !isCustom)
    throw source.problem(
      `data/${name}.in`,
      `is judged with "${read}", which the default validator does not take. Mend its flags, and import it again.`,
    );
  const compare =
    typeof read === 'string' ? (compareFor([]) as Exclude<typeof read, string>) : read;

  const note = (sentence: string): void => differences.add(sentence, name);
  const input = await source.bytes(`data/${name}.in`);
  const answer = await source.bytes(`data/${name}.ans`);
  if (
    ![input, answer].every((bytes) => isUtf8(bytes) && !decodeText(bytes).encoding) ||
    input.includes('\r')
  )
    note(
      'Kattis takes test files byte by byte. Here they are read as text: the program gets UTF-8 with LF line endings.',
    );
  const golden = goldenFor(decodeText(answer).text, compare, note);
  const fixture = (path: string, content: string | Uint8Array): { file: string } => {
    files.set(`fixtures/${path}`, content);
    return { file: path };
  };

  const inputs: [string, { file: string }][] = [];
  for (const path of source.under(`data/${name}.files`)) {
    const file = fixture(path.slice('data/'.length), await source.bytes(path));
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
function roomFor(files: NewFiles): { diskMB?: number } {
  const bytes = [...files]
    .filter(([path]) => path.includes('.files/'))
    .reduce((sum, [, content]) => sum + content.length, 0);
  return bytes > MB ? { diskMB: DEFAULT_LIMITS.diskMB + Math.ceil(bytes / MB) } : {};
}
