import { languagesOf } from '../languages';
import { findPackages } from '../languages/packages';
import { namedVersions } from '../model/exercise';
import { listExercises } from './course';
import { CourseFiles } from './course-files';
import { readLanguages } from './languages';

export interface ListedPackages {
  exercise: string;
  language: string;
  /** Those that the exercise names. Null until they are locked. */
  versions: Record<string, string> | null;
  /** Null until they are installed on this machine. */
  folder: string | null;
}

/** The packages of a course's exercises. It installs nothing, and leaves problems to `readExercise`. */
export function listedPackages(course: string): Promise<ListedPackages[]> {
  const files = new CourseFiles(course);
  const all = listExercises(course).flatMap((exercise) => {
    const root = files.readYaml(files.path('exercises', exercise, 'exercise.yaml'));
    const languages = root ? readLanguages(root.get('languages'), exercise, files) : {};
    return languagesOf({ languages })
      .filter(({ id }) => languages[id]?.packages)
      .map(async (language) => {
        const packages = languages[language.id]?.packages;
        // A runtime that is absent has a row of its own.
        const folder =
          packages?.lock && (await findPackages(language, packages.lock).catch(() => null));
        return {
          exercise,
          language: language.id,
          versions: namedVersions(packages) ?? null,
          folder: folder ?? null,
        };
      });
  });
  return Promise.all(all);
}
