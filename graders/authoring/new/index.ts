// `new`: an exercise that verifies from the start, from a sample or from an existing solution.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readHeadings } from '../../course/headings';
import type { Grader } from '../../engine/grader';
import { isArchive } from '../../intake/file-kinds';
import { KNOWN_LANGUAGES } from '../../languages';
import type { KnownLanguage } from '../../languages/language';
import { GraderFault, RuntimeMissing, UsageError } from '../../model/errors';
import { filesUnder, foldersIn, isFile } from '../../system/files';
import { writeAtomically } from '../../system/write-atomically';
import { ImportSource } from '../import/source';
import { COURSE_FOLDERS } from '../init';
import { createFiles } from '../init/create-files';
import { addEditorFiles } from '../init/editors';
import { describeRefusals, planRecording, saveChanges } from '../record';
import { draftOfProject, type ProjectDraft, solutionScaffold } from './from-solution';
import { Project, withUnpacked } from './project';
import { sampleScaffold } from './sample';
import type { Scaffold } from './scaffold';

const ID = /^[\p{L}\d]([\p{L}\d._-]{0,62}[\p{L}\d])?$/u;
/** Windows has no folders of these names. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

export interface NewOptions {
  languages?: string[];
  /** A solution's folder or archive, on disk. It is only read. */
  from?: string;
}

export interface NewExercise {
  languages: string[];
  /** From the course's folder. */
  files: string[];
  notes: string[];
  /** Why goldens could not be recorded. With any, the exercise does not verify yet. */
  problems: string[];
}

/** Creates an exercise. It never overwrites a file. */
export async function newExercise(
  grader: Grader,
  course: string,
  id: string,
  { languages: wanted = [], from }: NewOptions = {},
): Promise<NewExercise> {
  checkId(course, id);
  let languages = [...new Set(wanted)].map(knownLanguage);
  let scaffold: Scaffold;
  if (from === undefined) {
    if (languages.length === 0) languages = [await usualLanguage(grader, course)];
    scaffold = sampleScaffold(id, languages);
  } else {
    if (languages.length > 1)
      throw new UsageError('--from takes a solution in one language. Add the others afterwards.');
    const ours = COURSE_FOLDERS.map((folder) => join(course, folder));
    const read = (project: Project): ProjectDraft => draftOfProject(project, languages[0]);
    const draft =
      isFile(from) && isArchive(from)
        ? await ImportSource.use(from, (source) => withUnpacked(source.enterWrapper(), read))
        : read(new Project(from, [course, ...ours]));
    languages = [draft.language];
    scaffold = solutionScaffold(id, draft);
  }

  addEditorFiles(course);
  createFiles(course, scaffold.files);
  const problems = await recordGoldens(grader, course, id, scaffold);
  const { notes, fallback } = scaffold;
  if (problems.length > 0 && fallback)
    writeAtomically(join(course, 'fixtures', id, 'cases.yaml'), fallback);
  return {
    languages: languages.map((language) => language.id),
    files: COURSE_FOLDERS.flatMap((folder) =>
      filesUnder(join(course, folder, id)).map((path) => `${folder}/${id}/${path}`),
    ),
    notes,
    problems: fallback ? [] : problems,
  };
}

export function checkId(course: string, id: string): void {
  if (!ID.test(id) || DEVICE.test(id))
    throw new UsageError(
      `"${id}" cannot be an id, which names folders. Use up to 64 letters, digits and hyphens, such as linked-list.`,
    );
  for (const folder of COURSE_FOLDERS) {
    // Names that differ only in case are one folder on macOS and Windows.
    const twin = foldersIn(join(course, folder)).find(
      (name) => name.toLowerCase() === id.toLowerCase(),
    );
    const path = join(course, folder, twin ?? id);
    if (existsSync(path))
      throw new UsageError(`${path} already exists. Choose another id, or move that one away.`);
  }
}

export function knownLanguage(id: string): KnownLanguage {
  const language = KNOWN_LANGUAGES.find((known) => known.id === id.toLowerCase());
  if (language) return language;
  const ids = KNOWN_LANGUAGES.map((known) => known.id).join(', ');
  throw new UsageError(`There is no language "${id}" to start from. Choose among ${ids}.`);
}

/** The installed language that the course uses most. */
async function usualLanguage(grader: Grader, course: string): Promise<KnownLanguage> {
  const used = readHeadings(course).flatMap(({ languages }) => languages);
  const uses = ({ id }: KnownLanguage): number => used.filter((each) => each === id).length;
  for (const language of KNOWN_LANGUAGES.toSorted((a, b) => uses(b) - uses(a))) {
    try {
      await grader.toolchain(language);
      return language;
    } catch (error) {
      if (!(error instanceof RuntimeMissing)) throw error;
    }
  }
  throw new RuntimeMissing('No language can run here. "katabook doctor" says what to install.');
}

/** Records the scaffold's goldens, and returns the reasons for any failures. */
async function recordGoldens(
  grader: Grader,
  course: string,
  id: string,
  { toRecord }: Scaffold,
): Promise<string[]> {
  if (toRecord.length === 0) return [];
  try {
    const recording = await planRecording(grader, course, id, { cases: toRecord });
    saveChanges(recording.changes);
    const refusals = describeRefusals(recording);
    const isSilent = recording.changes.length + refusals.length === 0;
    return isSilent ? ['The reference prints nothing.'] : refusals;
  } catch (error) {
    if (error instanceof GraderFault) return [error.message];
    throw error;
  }
}
