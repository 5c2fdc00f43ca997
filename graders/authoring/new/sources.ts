// Which of a project's source files are the solution, the starter and the tests.

import { extname, posix } from 'node:path';
import { KNOWN_LANGUAGES } from '../../languages';
import type { KnownLanguage } from '../../languages/language';
import type { RunnerSettings } from '../../languages/authoring';
import { isNotebook } from '../../model/cells';
import { UsageError } from '../../model/errors';
import { withoutExtension } from '../../model/paths';
import { decodeLines } from '../../system/decode';
import { groupBy } from '../../system/group-by';
import { supplyStandIns } from './aliases';
import { quotedIn } from './file-names';
import { type Project, STARTER_FOLDER } from './project';
import type { ProjectSource, ProjectSources } from './project-sources';

const SOLUTION_FOLDER = /^(solutions?|reference|answers?)$/i;

/** These find a file by what it is, wherever it lies. */
const PLAIN_IMPORT = /\b(from|import|require\w*|\w*[mM]ock|importActual)\s*\(?\s*(['"]).*?\2/g;

const isSourceOf = (language: KnownLanguage) => (path: string) =>
  language.extensions.includes(extname(path));

/** The language with the most files. A tie goes to the one listed first. */
export function commonestLanguage(paths: string[]): KnownLanguage | undefined {
  const counts = KNOWN_LANGUAGES.map((language) => paths.filter(isSourceOf(language)).length);
  const most = Math.max(...counts);
  return most > 0 ? KNOWN_LANGUAGES[counts.indexOf(most)] : undefined;
}

export function readSource(project: Project, path: string, language: KnownLanguage): ProjectSource {
  const { conventions } = language.authoring();
  const bytes = project.read(path);
  const text = decodeLines(bytes);
  const file = { path: versionOf(path).inner, text };
  return { path, place: conventions.placeOf(file), bytes, text, role: conventions.roleOf(file) };
}

/** Sorts by folders and contents alone. Two files may yet have one place. */
export function sortSources(
  project: Project,
  language: KnownLanguage,
  { setUp, aliases }: RunnerSettings,
): ProjectSources {
  const sorted: ProjectSources = { solution: [], starter: [], tests: [] };
  for (const { path, name, text = project.text(path) } of setUp) {
    const [bytes, role] = [Buffer.from(text), 'test-setup' as const];
    sorted.tests.push({ path, place: name, bytes, text, role, setUpName: name });
  }
  for (const path of project.paths.filter(isSourceOf(language))) {
    if (setUp.some((one) => one.path === path)) continue;
    const source = readSource(project, path, language);
    if (source.role === 'tooling') continue;
    const kind = source.role.startsWith('test') ? 'tests' : 'solution';
    sorted[versionOf(path).isStarter ? 'starter' : kind].push(source);
  }

  supplyStandIns(sorted, aliases);

  // Beside a solution in plain files, a notebook is a demonstration and no part of it.
  const plain = sorted.solution.filter(({ path }) => !isNotebook(path));
  if (plain.some(({ role }) => role !== 'marker')) sorted.solution = plain;

  // What only a runner and its listeners use is theirs, wherever it lies.
  const all = [...sorted.solution, ...sorted.tests];
  const roots = all.filter(({ role }) => ['test', 'test-setup', 'program'].includes(role));
  const used = reachedFrom(roots, all);
  const runners = sorted.tests.filter(({ role }) => role === 'test-runner');
  const ofRunners = reachedFrom(runners, all);
  const hasTests = sorted.tests.some(({ role }) => role === 'test');
  sorted.solution = sorted.solution.filter(
    (source) => !hasTests || used.has(source) || !ofRunners.has(source),
  );

  const findsByPath = language.authoring().conventions.ownPlace !== undefined;
  if (sorted.tests.some((test) => importsSrc(test) || (findsByPath && opensInSrc(test, sorted))))
    for (const source of [...sorted.solution, ...sorted.starter])
      source.place = /(?<=^|\/)src\/.*/.exec(source.path)?.[0] ?? source.place;

  const rank = ({ role, place }: ProjectSource): number =>
    role !== 'program' ? 2 : Number(!/(^|\/)(main|app|index)\.[^.]+$/i.test(place));
  sorted.solution.sort((a, b) => rank(a) - rank(b));
  return sorted;
}

/** A project may import its code as the package `src`. */
function importsSrc({ text }: ProjectSource): boolean {
  return /(\b(from|import)\s+|['"])src(\.\w|\s+import\b)/.test(text);
}

/** Whether it builds the path of a source in `src`, to load, read or start it. */
function opensInSrc({ text }: ProjectSource, { solution }: ProjectSources): boolean {
  const words = quotedIn(text.replace(PLAIN_IMPORT, '')).flatMap((one) => one.split(/[\s/]/));
  const names = solution.map(({ path }) => posix.basename(path));
  return (
    words.includes('src') &&
    names.some((name) => words.includes(name) || words.includes(withoutExtension(name)))
  );
}

export function refuseTwins({ solution, starter }: ProjectSources): void {
  for (const sources of [solution, starter]) {
    for (const [one, twin] of groupBy(sources, ({ place }) => place.toLowerCase()))
      if (twin)
        throw new UsageError(
          `${one.path} and ${twin.path} would both be ${twin.place}. Give a folder that holds only one of them.`,
        );
  }
}

/** The roots, and those of `all` that they name, directly or not. */
export function reachedFrom(roots: ProjectSource[], all: ProjectSource[]): Set<ProjectSource> {
  const reached = new Set(roots);
  for (const { text } of reached) {
    const words = wordsIn(text);
    for (const other of all) if (words.has(posix.parse(other.path).name)) reached.add(other);
  }
  return reached;
}

/** Names, and files' names such as `make-data` without their extensions. */
export function wordsIn(text: string): Set<string> {
  return new Set([...text.split(/[^\p{L}\d_$]+/u), ...text.split(/[^\p{L}\d_$-]+/u)]);
}

/** A project may keep its starter and its solution in a folder each. Under `src`, folders are packages. */
export function versionOf(path: string): {
  isStarter: boolean;
  isSolution: boolean;
  inner: string;
} {
  const names = path.split('/');
  const at = names.findIndex(
    (name) => name === 'src' || STARTER_FOLDER.test(name) || SOLUTION_FOLDER.test(name),
  );
  const name = names[at] ?? 'src';
  return {
    isStarter: STARTER_FOLDER.test(name),
    isSolution: SOLUTION_FOLDER.test(name),
    inner: name === 'src' ? path : names.slice(at + 1).join('/'),
  };
}
