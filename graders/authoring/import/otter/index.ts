// An Otter assignment: its master notebook, a notebook with its tests, or its autograder's zip.

import { posix } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../../model/errors';
import { stemOf } from '../../../model/paths';
import type { IpynbCell } from '../../../system/ipynb';
import type { NewFiles } from '../../init/create-files';
import type { Differences } from '../differences';
import type { DraftCase, ImportFormat } from '../format';
import { fileWith, type FoundNotebook, notebooksIn, REFERENCE, refuserFor } from '../notebooks';
import { requirePython, settingsFor, STARTER, SUPPORT } from '../notebooks';
import type { ImportSource } from '../source';
import { isMaster, type Master, readMaster } from './master';
import { caseOf, publicTests, type Question, readQuestion } from './questions';
import { hasSolution, withoutSolution } from './solutions';

const CONFIG_FILE = 'otter_config.json';
const OLD_MASTER = /^```\s*\nBEGIN QUESTION\b/m;
const UNUSED_SETTINGS = ['points_possible', 'score_threshold', 'plugins', 'config_file'];

const paths = z.array(z.string()).default([]);
const grading = z.looseObject({
  seed: z.int().nullish(),
  seed_variable: z.string().nullish(),
  assignment_name: z.string().nullish(),
});
const assignment = z.looseObject({
  name: z.coerce.string().nullish(),
  files: paths,
  autograder_files: paths,
  requirements: z.union([z.array(z.string()), z.string()]).nullish(),
  seed: z
    .looseObject({ variable: z.string(), autograder_value: z.int(), student_value: z.int() })
    .partial()
    .nullish(),
  generate: grading.catch({}),
});
type Settings = z.output<typeof assignment>;

export const otter: ImportFormat = {
  id: 'otter',
  name: 'an Otter assignment',

  async read(source, languages, differences) {
    const found = chooseNotebook(await notebooksIn(source), source);
    const configFile = source.paths.find((path) => posix.basename(path) === CONFIG_FILE);
    if (!found && !configFile) return undefined;
    requirePython(source, found ? [found] : [], languages);
    const path = found?.path ?? configFile ?? '';
    const folder = path.replace(/[^/]*$/, '');

    const master = found && isMaster(found) ? await readMaster(source, found) : undefined;
    const { cells, questions, config } = master ?? (await readAssigned(source, folder, found));
    const settings = source.validate(path, config, assignment);
    const cases = questions.flatMap((question) => casesOf(question, settings, differences));
    if (cases.length === 0)
      throw source.problem(
        path,
        'has no tests, and no tests/ lies beside it. Give the folder that has both.',
      );

    const slug = settings.generate.assignment_name ?? source.name.replace(/-?autograder.*/, '');
    const name = found ? posix.basename(path) : `${slug || 'assignment'}.ipynb`;
    const files: NewFiles = new Map();
    if (found) {
      const tested = questions.filter(({ tests }) => tests.length > 0);
      const metadata = {
        otter: {
          OK_FORMAT: tested[0]?.tests[0]?.type === 'doctest',
          tests: Object.fromEntries(tested.map((one) => [one.name, publicTests(one)])),
        },
      };
      const blank = cells
        .flatMap((cell, index) => withoutSolution(cell, refuserFor(source, path, index)))
        .map((cell) => withStudentsSeed(cell, settings));
      files.set(STARTER + name, fileWith(found.notebook, blank, metadata));
      if (cells.some(hasSolution))
        files.set(REFERENCE + name, fileWith(found.notebook, cells, metadata));
      else
        differences.add(
          'No solution is marked, so the starter is the whole notebook. See that it has no answers.',
        );
    } else {
      differences.add(
        `There is no notebook here, so there is no starter, and students hand in ${name}. Import the master notebook if you have it.`,
      );
    }
    const code = [
      ...cells.map(({ source }) => source),
      ...questions.flatMap(({ tests }) => tests.map((test) => (test.helpers ?? '') + test.code)),
    ];
    await addData(source, folder, settings, code.join('\n'), files);

    if (!master) noteLosses(cells, questions, differences);
    for (const key of UNUSED_SETTINGS.filter((one) => settings[one] ?? settings.generate[one]))
      differences.add('A setting was left behind.', key);
    const required = Array.isArray(settings.requirements) ? settings.requirements : undefined;
    const rest = await settingsFor(source, [name], code, differences, required);
    return { slug: settings.name ?? stemOf(name), ...rest, cases, files };
  },
};

/** Otter Assign leaves two copies of its master: the autograder's has the hidden tests. */
function chooseNotebook(all: FoundNotebook[], source: ImportSource): FoundNotebook | undefined {
  const old = all.find(({ notebook }) =>
    notebook.cells.some((cell) => OLD_MASTER.test(cell.source)),
  );
  if (old && !all.some(usesOtter))
    throw source.problem(
      old.path,
      'is in the format of Otter 3. Run "otter assign" on it, and import dist/autograder.',
    );
  const assigned = all.filter((one) => usesOtter(one) && !/(^|\/)submissions?\//.test(one.path));
  const [first, ...others] =
    [all.filter(isMaster), assigned.filter(({ path }) => /(^|\/)autograder\//.test(path))].find(
      (some) => some.length > 0,
    ) ?? assigned;
  if (others.length === 0) return first;
  throw new UsageError(
    `${source.path} holds ${others.length + 1} Otter notebooks. Give one, or its folder, such as ${first?.path}.`,
  );
}

function usesOtter({ notebook }: FoundNotebook): boolean {
  return (
    notebook.metadata.otter?.tests !== undefined ||
    notebook.cells.some(({ source }) => /^(import|from) otter\b/m.test(source))
  );
}

/** What Otter Assign has made, or what was written in its formats by hand. */
async function readAssigned(
  source: ImportSource,
  folder: string,
  found?: FoundNotebook,
): Promise<Master> {
  const written: [string, unknown][] = Object.values(
    found?.notebook.metadata.otter?.tests ?? {},
  ).map((test) => [found?.path ?? '', test]);
  for (const path of source.under(`${folder}tests`).filter((one) => one.endsWith('.py')))
    written.push([path, await source.text(path)]);
  const byName = new Map<string, Question>();
  for (const [path, test] of written) {
    const question = await readQuestion(source, path, test);
    if (question) byName.set(question.name, question);
  }

  const cells = found?.notebook.cells ?? [];
  const placeOf = ({ name }: Question): number => {
    const place = cells.findLastIndex(
      ({ source, metadata }) =>
        [`check("${name}")`, `check('${name}')`].some((call) => source.includes(call)) ||
        metadata.otter?.tests?.includes(name),
    );
    return place === -1 ? cells.length : place;
  };
  const questions = [...byName.values()].sort((a, b) => placeOf(a) - placeOf(b));
  const generate = source.has(folder + CONFIG_FILE)
    ? await jsonAt(source, folder + CONFIG_FILE)
    : {};
  return { cells, questions, config: { generate } };
}

async function jsonAt(source: ImportSource, path: string): Promise<unknown> {
  const text = await source.text(path);
  try {
    return JSON.parse(text);
  } catch {
    throw source.problem(path, 'is not valid JSON. Mend it, and import it again.');
  }
}

function casesOf(question: Question, settings: Settings, differences: Differences): DraftCase[] {
  const { name, tests, manual, points } = question;
  if (tests.length > 0) {
    if (manual)
      differences.add('A manual question that has tests is graded by its tests alone.', name);
    return [caseOf(question, seeding(settings))];
  }
  if (manual && typeof points === 'number' && points > 0) return [{ name, points, manual: true }];
  differences.add('A question with no tests and no points to give by hand is left out.', name);
  return [];
}

/** What Otter puts at the top of each cell as it grades. */
function seeding({ seed, generate }: Settings): string | undefined {
  const variable = seed?.variable ?? generate.seed_variable;
  const value = seed?.autograder_value ?? generate.seed ?? undefined;
  if (value === undefined) return undefined;
  if (variable) return `${variable} = ${value}`;
  return [
    `__import__("random").seed(${value})`,
    'if __import__("importlib.util").util.find_spec("numpy"):',
    `    __import__("numpy").random.seed(${value})`,
  ].join('\n');
}

function withStudentsSeed(cell: IpynbCell, { seed }: Settings): IpynbCell {
  if (seed?.student_value === undefined) return cell;
  const source = cell.source.replace(/^([ \t]*)(\w+)\s*=(?!=).*/gm, (line, indent, name) =>
    name === seed.variable ? `${indent}${name} = ${seed.student_value}` : line,
  );
  return { ...cell, source };
}

/** A master's folder holds more than students may have, so a file goes only where it is named. */
async function addData(
  source: ImportSource,
  folder: string,
  { files: shared, autograder_files: secret }: Settings,
  code: string,
  files: NewFiles,
): Promise<void> {
  const isAmong = (names: string[], path: string): boolean =>
    names.some((name) => `${path}/`.startsWith(`${posix.normalize(name).replace(/\/$/, '')}/`));
  const words = new Set(code.match(/[\p{L}\p{N}_.-]+/gu));
  const isNamed = (path: string): boolean =>
    words.has(posix.basename(path)) ||
    (/^\w+\.py$/.test(path) && code.search(`(import|from) ${stemOf(path)}\\b`) !== -1);

  for (const whole of source.paths.filter((one) => one.startsWith(folder))) {
    const path = whole.slice(folder.length);
    let place: string | undefined;
    if (isAmong(shared, path)) place = STARTER + path;
    else if (isAmong(secret, path)) place = SUPPORT + path;
    else if (path.startsWith('files/') && source.has(`${folder}run_otter.py`))
      place = SUPPORT + path.slice('files/'.length);
    else if (isNamed(path) && !/^(tests|dist)\/|\.(ipynb|zip)$/.test(path)) place = STARTER + path;
    if (place && !files.has(place)) files.set(place, await source.bytes(whole));
  }
}

function noteLosses(cells: IpynbCell[], questions: Question[], differences: Differences): void {
  if (!questions.some(({ tests }) => tests.some(({ hidden }) => hidden)))
    differences.add(
      'No test is hidden. If this is the version that students get, import the master notebook or dist/autograder.',
    );
  if (cells.length === 0 || cells.some(({ source }) => source.includes('<!-- BEGIN QUESTION')))
    differences.add(
      'Only a master notebook has the points of questions that are marked by hand. Add a "manual" case for each.',
    );
}
