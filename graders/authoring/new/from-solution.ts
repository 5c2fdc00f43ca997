// What a project makes, for `new --from` and for `import`.

import { posix } from 'node:path';
import { KNOWN_LANGUAGES } from '../../languages';
import type { Needs, RunnerSettings } from '../../languages/authoring';
import type { KnownLanguage } from '../../languages/language';
import { UsageError } from '../../model/errors';
import type { TextFile } from '../../model/exercise';
import { listed } from '../../model/listed';
import { groupBy } from '../../system/group-by';
import type { DraftLanguage } from '../import/format';
import type { NewFiles } from '../init/create-files';
import { writeYaml } from '../write-yaml';
import { placedAliases } from './aliases';
import { CasesBuilder, type WrittenCase } from './cases-builder';
import { LAYOUTS } from './layouts';
import { flagsIn } from './layouts/make';
import type { Project } from './project';
import { casesFile, inline, publicFiles, type Scaffold } from './scaffold';
import type { ProjectSource } from './project-sources';
import { commonestLanguage, refuseTwins, sortSources, versionOf } from './sources';

const named = (items: string[]): string => listed(items, 8);

export interface ProjectDraft {
  language: KnownLanguage;
  setup: DraftLanguage;
  cases: WrittenCase[];
  /** The cases whose goldens the reference has yet to give. */
  toRecord: string[];
  hasTests: boolean;
  statement?: string;
  /** By their paths without the id, such as `fixtures/1.in`. */
  files: NewFiles;
  /** What was decided or left out. A path in one has `<id>` for the exercise's id. */
  notes: string[];
}

/** An exercise whose reference is the project's code, and whose cases are its tests. */
export function draftOfProject(project: Project, wanted?: KnownLanguage): ProjectDraft {
  const layout = LAYOUTS.find(({ fits }) => fits([...project.paths, ...project.hidden]));
  const language =
    wanted ?? commonestLanguage(layout?.named?.(project) ?? []) ?? commonestLanguage(project.paths);
  if (!language)
    throw new UsageError(
      `${project.from} holds no source file in ${KNOWN_LANGUAGES.map(({ name }) => name).join(', ')}. Give the folder of the solution.`,
    );
  const { conventions } = language.authoring();
  const filesLike = (pattern?: RegExp): TextFile[] =>
    project.paths
      .filter((path) => pattern?.test(path))
      .map((path) => ({ path, text: project.text(path) }));
  const { runner } = conventions;
  const settings: RunnerSettings = runner?.settingsIn(
    filesLike(runner.files).filter(({ path }) => !versionOf(path).isStarter),
    project.paths,
  ) ?? { setUp: [], aliases: [], packages: [], lost: new Map() };
  const sorted = sortSources(project, language, settings);
  const sources = layout?.sort?.(project, sorted, language) ?? sorted;
  const { solution, starter, tests, standIns = [], optional = [] } = sources;
  if (!sources.handIn?.length && solution.every(({ role }) => role === 'marker'))
    throw new UsageError(
      `${project.from} holds no solution in ${language.name}, apart from any tests and starter. Give the folder that has one.`,
    );
  const hasSuites = tests.some(({ role }) => role === 'test');
  const command = hasSuites ? undefined : layout?.command?.(project);
  const support = command ? [] : (sources.support ?? []);
  if (command?.keepsPaths) for (const source of solution) source.place = source.path;
  refuseTwins(sources);

  const rest = project.paths.filter((path) => !language.extensions.includes(posix.extname(path)));
  const archives = rest.filter((path) => posix.extname(path) === conventions.libraryExtension);
  const places = [...solution.map(({ place }) => place), ...(sources.handIn ?? [])];
  // The libraries, by their new path in the exercise's folder.
  const jars = new Map(
    archives
      .map((path) => ({ path, bytes: project.read(path) }))
      .filter((file) => conventions.isLibrary?.(file, places))
      .map((file) => [`lib/${posix.basename(file.path)}`, file]),
  );

  // A file that the starter already has complete is not one that students hand in.
  const isGiven = ({ place, text, role }: ProjectSource): boolean =>
    role === 'marker' ||
    starter.some((given) => given.place === place && given.text.trim() === text.trim());
  const own = solution.filter((source) => !isGiven(source));
  const handIn = sources.handIn ?? (own.length > 0 ? own : solution).map(({ place }) => place);

  const handed = [...handIn, ...optional];
  const data = rest.filter((path) => !archives.includes(path) && !handed.includes(path));
  const cases = new CasesBuilder(sources, data, conventions, settings.aliases);
  const program = solution.find(({ role }) => role === 'program');
  cases.addSuites(layout?.startsWithOneTest);
  if (program && (command?.keepsPaths ?? !command)) cases.addPairs(program);
  const runsCommand = command && cases.written.length === 0;
  if (runsCommand) {
    // No copy of the solution may lie beside the student's.
    const names = handIn.map((place) => posix.basename(place));
    const isCopy = (path: string): boolean =>
      names.includes(posix.basename(path)) ||
      [...solution, ...starter].some((one) => one.path === path);
    const isBuilt = (path: string): boolean =>
      command.keepsPaths === true &&
      (/\.(o|a|class)$/.test(path) || (!posix.extname(path) && project.read(path).includes(0)));
    cases.addCommand(
      command,
      project.paths.filter((path) => !isCopy(path) && !isBuilt(path)),
    );
  }
  if (cases.written.length === 0) cases.addDoctests(handIn);
  const hasTests = cases.written.length > 0;
  if (program && !hasTests) cases.addOutput(program);

  const files: NewFiles = new Map();
  // A starter's tests would be built with every submission, and without their framework.
  const supplied = [...solution.filter(isGiven), ...starter].filter(
    ({ role }) => !role.startsWith('test'),
  );
  const folders = {
    [`exercises/starter/${language.id}`]: [...supplied, ...standIns],
    [`solutions/${language.id}`]: solution,
    [`fixtures/support/${language.id}`]: support,
  };
  for (const [folder, some] of Object.entries(folders))
    for (const { place, bytes } of some) files.set(`${folder}/${place}`, bytes);
  const handedData = rest.filter((path) => solution.length > 0 && handed.includes(path));
  for (const path of handedData) files.set(`solutions/${language.id}/${path}`, project.read(path));
  for (const [path, { bytes }] of jars) files.set(`exercises/${path}`, bytes);
  for (const [path, from] of cases.fixtures) {
    const bytes = tests.find((test) => test.path === from)?.bytes ?? project.read(from);
    files.set(`fixtures/${path}`, bytes);
  }
  const aliases = groupBy(placedAliases(sources, settings.aliases), ([pattern]) => pattern);
  const aliasesFile = aliases.length > 0 && `starter/${language.id}/${runner?.aliasesFile}`;
  if (aliasesFile) {
    const entries = aliases.map((some) => [some[0][0], some.map(([, target]) => target)]);
    const text = JSON.stringify(Object.fromEntries(entries), null, 2);
    files.set(`exercises/${aliasesFile}`, `${text}\n`);
  }
  for (const path of cases.blanks) if (!cases.fixtures.has(path)) files.set(`fixtures/${path}`, '');

  const libraries = [...jars.keys()];
  const buildFiles = filesLike(conventions.buildFiles);
  const needs: Needs = conventions.needsOf?.({
    files: buildFiles,
    code: [...solution, ...support, ...standIns, ...tests],
    libraries,
    named: settings.packages,
  }) ?? { packages: [] };
  const { manifest, unknown = [], release } = needs;
  if (manifest) files.set(`exercises/${posix.basename(manifest)}`, project.read(manifest));
  const packages = needs.packages.length > 0 ? needs.packages : undefined;
  const flags = language.settings.includes('flags')
    ? flagsIn(project, Boolean(command?.keepsPaths))
    : [];
  const statement = layout?.statement?.filter((path) => project.has(path)) ?? [];

  const used = new Set([
    ...[...solution, ...supplied, ...support, ...standIns, ...jars.values(), ...buildFiles].map(
      ({ path }) => path,
    ),
    ...settings.lost.keys(),
    ...[...cases.fixtures.values(), ...handedData, manifest],
  ]);
  const unused = [...project.paths.filter((path) => !used.has(path)), ...project.skipped];
  const programs = solution.filter(({ role }) => role === 'program');
  const runsOne = cases.written.some((written) => 'run' in written);
  const notes = [
    runsOne &&
      programs.length > 1 &&
      `Of ${programs.length} programs, the cases run ${program?.place}.`,
    ...cases.notes,
    ...(layout?.notes?.(sources) ?? []),
    optional.length > 0 && `Students may also hand in ${named(optional)}.`,
    aliasesFile && `Its aliases for imports are in exercises/<id>/${aliasesFile}.`,
    ...[...settings.lost].map(
      ([path, keys]) => keys.length > 0 && `Not carried over from ${path}: ${keys.join(', ')}.`,
    ),
    runsCommand && command.note,
    cases.inputs.size > 0 &&
      `Taken as input: ${named([...cases.inputs])}. If students must write such a file, keep it out of "inputs".`,
    !hasTests && 'There were no tests, so write your cases in fixtures/<id>/cases.yaml.',
    solution.length === 0 &&
      `There is no reference, and the tests are listed by running them on one. Put it in solutions/<id>/${language.id}/.`,
    starter.length === 0 &&
      `There is no starter. Put any code that students are given in exercises/<id>/starter/${language.id}/.`,
    packages && `Its packages are ${named(packages)}.`,
    unknown.length > 0 &&
      `The build asks for ${named(unknown)}. Add each to "packages" in exercise.yaml, with its version.`,
    unused.length > 0 && `Left out: ${named(unused)}.`,
  ];
  return {
    language,
    setup: {
      files: handIn,
      optional: optional.length > 0 ? optional : undefined,
      libraries: libraries.length > 0 ? libraries : undefined,
      packages: manifest ? { file: posix.basename(manifest) } : packages,
      release,
      flags: flags.length > 0 ? flags : undefined,
    },
    cases: cases.written,
    toRecord: cases.toRecord,
    hasTests,
    statement:
      statement.map((path) => project.text(path).replace(/^# .*\n+/, '')).join('\n') || undefined,
    files,
    notes: notes.filter((note) => typeof note === 'string'),
  };
}

export function solutionScaffold(id: string, draft: ProjectDraft): Scaffold {
  const { language, setup, cases, toRecord, hasTests, statement } = draft;
  const files = publicFiles(id, [{ language, ...setup }], statement);
  for (const [path, content] of draft.files) files.set(path.replace('/', `/${id}/`), content);
  const fallback = casesFile(byHand(id, language, setup.files[0] ?? ''));
  const blocks = cases.map((written) => writeYaml([written]).trimEnd());
  files.set(`fixtures/${id}/cases.yaml`, blocks.length > 0 ? casesFile(blocks) : fallback);
  const notes = [`Students hand in ${named(setup.files)}.`, ...draft.notes];
  return {
    files,
    notes: notes.map((note) => note.replaceAll('<id>', id)),
    toRecord,
    ...(!hasTests && { fallback }),
  };
}

/** A manual case, with examples in comments, so that an untested exercise does not look tested. */
function byHand(id: string, language: KnownLanguage, place: string): string[] {
  const table = `# - name: A method
#   call: ${language.classOfFile(posix.basename(place))}.method
#   rows:
#     - { args: [1, 2] }`;
  return [
    '- name: Marked by a person\n  manual: true',
    `# Write cases like these in its place, and "katabook record ${id}" fills in the answers.`,
    ...(language.can.includes('calls') ? [table] : []),
    `# - name: The program\n#   run: ${inline(place)}\n#   stdin: "1 2\\n"\n#   stdout:`,
  ];
}
