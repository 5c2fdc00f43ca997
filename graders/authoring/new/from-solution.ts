import { posix } from 'node:path';
import type { KnownLanguage } from '../../languages/language';
import type { Conventions } from '../../languages/authoring';
import { listed } from '../../model/listed';
import { decodeText } from '../../system/decode';
import { writeYaml } from '../write-yaml';
import type { Project } from './project';
import { CasesBuilder } from './cases-builder';
import { casesFile, inline, publicFiles, type Scaffold } from './scaffold';
import { sortSources, type ProjectSource } from './sources';

const named = (items: string[]): string => listed(items, 8);

/** An exercise whose reference is the project's code, and whose cases are its tests. */
export function solutionScaffold(id: string, project: Project, language: KnownLanguage): Scaffold {
  const { conventions } = language.authoring();
  const sources = sortSources(project, language);
  const { solution, starter } = sources;
  const rest = project.paths.filter((path) => !language.extensions.includes(posix.extname(path)));
  const archives = rest.filter((path) => posix.extname(path) === conventions.libraryExtension);
  const places = solution.map(({ place }) => place);
  // The libraries, by their new path in the exercise's folder.
  const jars = new Map(
    archives
      .map((path) => ({ path, bytes: project.read(path) }))
      .filter((file) => conventions.isLibrary?.(file, places))
      .map((file) => [`lib/${posix.basename(file.path)}`, file]),
  );

  const cases = new CasesBuilder(
    sources,
    rest.filter((path) => !archives.includes(path)),
    conventions,
  );
  const program = solution.find(({ role }) => role === 'program');
  cases.addSuites();
  if (program) cases.addPairs(program);
  const hasTests = cases.written.length > 0;
  if (program && !hasTests) cases.addOutput(program);

  // A file that the starter already has complete is not one that students hand in.
  const isGiven = ({ place, text, role }: ProjectSource): boolean =>
    role === 'marker' ||
    starter.some((given) => given.place === place && given.text.trim() === text.trim());
  const own = solution.filter((source) => !isGiven(source));
  const handIn = (own.length > 0 ? own : solution).map(({ place }) => place);
  const libraries = [...jars.keys()];
  const files = publicFiles(id, [{ language, files: handIn, libraries }]);
  // A starter's tests would be built with every submission, and without their framework.
  const supplied = [...solution.filter(isGiven), ...starter].filter(
    ({ role }) => !role.startsWith('test'),
  );
  for (const { place, bytes } of supplied)
    files.set(`exercises/${id}/starter/${language.id}/${place}`, bytes);
  for (const [path, { bytes }] of jars) files.set(`exercises/${id}/${path}`, bytes);
  for (const { place, bytes } of solution)
    files.set(`solutions/${id}/${language.id}/${place}`, bytes);
  const fallback = casesFile(byHand(id, language, solution));
  const blocks = cases.written.map((written) => writeYaml([written]).trimEnd());
  files.set(`fixtures/${id}/cases.yaml`, blocks.length > 0 ? casesFile(blocks) : fallback);
  for (const [path, from] of cases.fixtures)
    files.set(`fixtures/${id}/${path}`, project.read(from));

  const used = new Set([
    ...[...solution, ...supplied, ...jars.values()].map(({ path }) => path),
    ...cases.fixtures.values(),
  ]);
  const unused = [...project.paths.filter((path) => !used.has(path)), ...project.skipped];
  const lacking = dependenciesOf(project, conventions).filter(
    (name) => !libraries.some((path) => path.includes(name)),
  );
  const programs = solution.filter(({ role }) => role === 'program');
  const runsOne = cases.written.some((written) => 'run' in written);
  const notes = [
    `Students hand in ${named(handIn)}.`,
    runsOne &&
      programs.length > 1 &&
      `Of ${programs.length} programs, the cases run ${program?.place}.`,
    cases.inputs.size > 0 &&
      `Taken as input: ${named([...cases.inputs])}. If students must write such a file, keep it out of "inputs".`,
    !hasTests && `There were no tests, so write your cases in fixtures/${id}/cases.yaml.`,
    starter.length === 0 &&
      `There is no starter. Put any code that students are given in exercises/${id}/starter/${language.id}/.`,
    lacking.length > 0 &&
      `The build asks for ${named(lacking)}. Put each one's jar in exercises/${id}/lib/, and list it under "libraries".`,
    unused.length > 0 && `Left out: ${named(unused)}.`,
  ];
  return {
    files,
    notes: notes.filter((note) => note !== false),
    toRecord: cases.toRecord,
    ...(!hasTests && { fallback }),
  };
}

function dependenciesOf(project: Project, conventions: Conventions): string[] {
  const names = project.paths
    .filter((path) => conventions.buildFiles?.test(path))
    .flatMap(
      (path) =>
        conventions.dependencies?.({ path, text: decodeText(project.read(path)).text }) ?? [],
    );
  return [...new Set(names)];
}

/** A manual case, with examples in comments, so that an untested exercise does not look tested. */
function byHand(id: string, language: KnownLanguage, [first]: ProjectSource[]): string[] {
  const place = first?.place ?? '';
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
