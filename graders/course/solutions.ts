import { join } from 'node:path';
import { languagesOf } from '../languages';
import { isNotebook } from '../model/cells';
import type { BinaryFile, Exercise } from '../model/exercise';
import type { Submission } from '../model/submission';
import { foldersIn } from '../system/files';
import { emptyIpynb, writeIpynb } from '../system/ipynb';
import { nearest } from '../system/nearest';
import { versionOfMistake } from './case-solutions';
import { CourseFiles } from './course-files';
import { namesIn } from '../system/yaml';
import { mistakeSchema } from './schemas';
import { validate } from './validate';

/** A known wrong solution, in one language. */
export interface Mistake {
  name: string;
  about: string;
  submission: Submission;
  /** Each of these cases must lose points. */
  caughtBy: string[];
  score?: number;
}

/** The reference solution, or undefined if there is none in that language. */
export function readReference(
  course: string,
  id: string,
  language: string,
): Submission | undefined {
  return readFolder(course, ['solutions', id, language], 'reference', language);
}

export function readStarter(course: string, id: string, language: string): Submission | undefined {
  return readFolder(course, ['exercises', id, 'starter', language], 'starter', language);
}

/** Each file that a student must hand in, with nothing in it. */
export function emptyFiles({ languages }: Exercise, language: string): Submission {
  const files = (languages[language]?.files ?? []).map((path) => ({
    path,
    bytes: isNotebook(path) ? writeIpynb(emptyIpynb()) : Buffer.of(),
  }));
  return submissionOf('empty', language, files);
}

/** A mistake's folder holds the files that differ from the reference, in one language or several. */
export function readMistakes(course: string, exercise: Exercise): Mistake[] {
  const files = new CourseFiles(course);
  const mistakes = foldersIn(files.path('solutions', exercise.id, 'wrong')).flatMap((name) => {
    const folder = files.path('solutions', exercise.id, 'wrong', name);
    const root = files.readYaml(join(folder, 'mistake.yaml'));
    if (!root || !validate(root, mistakeSchema, 'The file')) return [];

    const caseNames = exercise.cases.map((testCase) => testCase.name);
    const caughtBy = namesIn(root.get('caughtBy')).map((item) => {
      const wanted = item.source().trim();
      if (!caseNames.includes(wanted))
        item.problem(`No case is named "${wanted}". Did you mean "${nearest(wanted, caseNames)}"?`);
      return wanted;
    });
    if (caughtBy.length === 0)
      root.get('caughtBy').problem('Name at least one case that must catch this mistake.');
    const about = root.get('about').source();
    const score = root.get('score').data as number | undefined;

    const languages = languagesOf(exercise);
    const versions = languages.flatMap((language) => {
      const reference = readReference(course, exercise.id, language.id)?.files ?? [];
      const version = versionOfMistake(files, folder, language, reference, languages);
      if (!version) return [];
      const submission = submissionOf(name, language.id, version.files);
      return { name, about, caughtBy, score, submission };
    });
    if (versions.length === 0)
      root.problem(
        "No source file in the exercise's languages lies beside this. Add the files that differ from the reference.",
      );
    return versions;
  });
  files.throwProblems();
  return mistakes;
}

function readFolder(
  course: string,
  folder: string[],
  name: string,
  language: string,
): Submission | undefined {
  const files = new CourseFiles(course);
  const found = files.readFolder(files.path(...folder));
  files.throwProblems();
  return found.length === 0 ? undefined : submissionOf(name, language, found);
}

function submissionOf(name: string, language: string, files: BinaryFile[]): Submission {
  return { student: { id: name, name }, files, notes: [], language };
}
