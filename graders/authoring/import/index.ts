// `import`: an exercise from another grader's files.

import { readExercise } from '../../course/exercise';
import { CourseError, UsageError } from '../../model/errors';
import { createFiles, type NewFiles } from '../init/create-files';
import { addEditorFiles } from '../init/editors';
import { checkId, knownLanguage } from '../new';
import { inScratchFolder } from '../pack/files';
import { classroom } from './classroom';
import { classroom50 } from './classroom50';
import { Differences } from './differences';
import { exercism } from './exercism';
import type { ImportFormat } from './format';
import { kattis } from './kattis';
import { nbgrader } from './nbgrader';
import { otter } from './otter';
import { PROJECTS } from './project';
import { ImportSource } from './source';
import { filesOf } from './write';

const FORMATS: ImportFormat[] = [
  nbgrader,
  otter,
  kattis,
  classroom50,
  classroom,
  exercism,
  ...PROJECTS,
];

export interface Imported {
  exercise: string;
  from: Pick<ImportFormat, 'id' | 'name'>;
  /** The files that a student hands in, by language. */
  languages: Record<string, string[]>;
  cases: number;
  /** From the course's folder. */
  files: string[];
  /** A sentence for each thing that was not imported, or is graded differently. */
  differences: string[];
}

/**
 * Imports an exercise, by default under the source's own name for it. It never overwrites, and
 * writes nothing unless the exercise loads.
 */
export function importExercise(
  course: string,
  path: string,
  options: { id?: string; languages?: string[] } = {},
): Promise<Imported> {
  const wanted = [...new Set(options.languages?.map(knownLanguage))];
  return ImportSource.use(path, async (source) => {
    for (const format of FORMATS) {
      const found = new Differences();
      const draft = await format.read(source, wanted, found);
      if (!draft) continue;

      const id = options.id ?? idFrom(draft.slug);
      checkId(course, id);
      const differences = found.list().map((text) => text.replaceAll('<id>', id));
      const heading = `Imported from ${format.name}. What differs from it:`;
      const files = filesOf(draft, id, [heading, ...differences.map((text) => `- ${text}`)]);
      await inScratchFolder((scratch) => requireLoading(scratch, files, id, path));
      addEditorFiles(course);
      createFiles(course, files);
      return {
        exercise: id,
        from: { id: format.id, name: format.name },
        languages: Object.fromEntries(
          Object.entries(draft.languages).map(([key, { files }]) => [key, files]),
        ),
        cases: draft.cases.length,
        files: [...files.keys()],
        differences,
      };
    }
    const either = new Intl.ListFormat('en-GB', { type: 'disjunction' });
    throw new UsageError(
      `${path} is in none of the formats that can be imported. Give ${either.format(FORMATS.map(({ name }) => name))}, or its folder or zip.`,
    );
  });
}

function idFrom(slug: string): string {
  const words = slug.toLowerCase().match(/[\p{L}\d]+/gu) ?? ['imported'];
  return words.join('-').slice(0, 64).replace(/-$/, '');
}

async function requireLoading(
  scratch: string,
  files: NewFiles,
  id: string,
  path: string,
): Promise<void> {
  const [twin] = createFiles(scratch, files);
  if (twin)
    throw new UsageError(`${path} has names that differ only in case, as for ${twin}. Rename one.`);
  // Installing its packages could run their code.
  await readExercise(scratch, id, undefined, { locks: false }).catch((error: unknown) => {
    if (!(error instanceof CourseError)) throw error;
    const problems = [...new Set(error.problems.map(({ message }) => message))].slice(0, 5);
    throw new UsageError(
      `${path} does not make a valid exercise, so nothing was written.\n${problems.join('\n')}`,
    );
  });
}
