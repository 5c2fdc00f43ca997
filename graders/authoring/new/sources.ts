// Which of a project's source files are the solution, the starter and the tests.

import { extname } from 'node:path';
import { KNOWN_LANGUAGES } from '../../languages';
import type { KnownLanguage } from '../../languages/language';
import type { Role } from '../../languages/authoring';
import { isNotebook } from '../../model/cells';
import { UsageError } from '../../model/errors';
import { decodeLines } from '../../system/decode';
import { groupBy } from '../../system/group-by';
import { type Project, STARTER_FOLDER } from './project';

export interface ProjectSource {
  /** Its path in the project. */
  path: string;
  /** Its path in a student's folder. */
  place: string;
  bytes: Uint8Array;
  text: string;
  role: Role;
}

export interface ProjectSources {
  /** The solution's files, with the main program first. */
  solution: ProjectSource[];
  starter: ProjectSource[];
  /** The tests and their helpers. */
  tests: ProjectSource[];
}

const SOLUTION_FOLDER = /^(solutions?|reference|answers?)$/i;

const isSourceOf = (language: KnownLanguage) => (path: string) =>
  language.extensions.includes(extname(path));

/** The language with the most files. A tie goes to the one listed first. */
export function languageOfProject({ paths, from }: Project): KnownLanguage {
  const counts = KNOWN_LANGUAGES.map((language) => paths.filter(isSourceOf(language)).length);
  const most = Math.max(...counts);
  if (most > 0) return KNOWN_LANGUAGES[counts.indexOf(most)] as KnownLanguage;
  const names = KNOWN_LANGUAGES.map(({ name }) => name).join(', ');
  throw new UsageError(
    `${from} holds no source file in ${names}. Give the folder of the solution, unpacked if it is an archive.`,
  );
}

export function sortSources(project: Project, language: KnownLanguage): ProjectSources {
  const { conventions } = language.authoring();
  const sorted: ProjectSources = { solution: [], starter: [], tests: [] };
  for (const path of project.paths.filter(isSourceOf(language))) {
    const bytes = project.read(path);
    const text = decodeLines(bytes);
    const { isStarter, inner } = versionOf(path);
    const file = { path: inner, text };
    const role = conventions.roleOf(file);
    const source = { path, place: conventions.placeOf(file), bytes, text, role };
    if (role === 'tooling') continue;
    sorted[isStarter ? 'starter' : role.startsWith('test') ? 'tests' : 'solution'].push(source);
  }

  // Beside a solution in plain files, a notebook is a demonstration and no part of it.
  const plain = sorted.solution.filter(({ path }) => !isNotebook(path));
  if (plain.some(({ role }) => role !== 'marker')) sorted.solution = plain;
  if (sorted.solution.every(({ role }) => role === 'marker'))
    throw new UsageError(
      `${project.from} holds no solution in ${language.name}, apart from any tests and starter. Give the folder that has one.`,
    );
  for (const sources of [sorted.solution, sorted.starter]) {
    for (const [one, twin] of groupBy(sources, ({ place }) => place.toLowerCase()))
      if (twin)
        throw new UsageError(
          `${one.path} and ${twin.path} would both be ${twin.place}. Give a folder that holds only one of them.`,
        );
  }
  const rank = ({ role, place }: ProjectSource): number =>
    role !== 'program' ? 2 : Number(!/(^|\/)(main|app|index)\.[^.]+$/i.test(place));
  sorted.solution.sort((a, b) => rank(a) - rank(b));
  return sorted;
}

/** A project may keep its starter and its solution in a folder each. Under `src`, folders are packages. */
function versionOf(path: string): { isStarter: boolean; inner: string } {
  const names = path.split('/');
  const at = names.findIndex(
    (name) => name === 'src' || STARTER_FOLDER.test(name) || SOLUTION_FOLDER.test(name),
  );
  const name = names[at] ?? 'src';
  return {
    isStarter: STARTER_FOLDER.test(name),
    inner: name === 'src' ? path : names.slice(at + 1).join('/'),
  };
}
