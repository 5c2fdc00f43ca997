import { isKnown, languagesOf } from '../languages';
import type { Language } from '../languages/language';
import { listExercises } from './course';
import { CourseFiles } from './course-files';
import { readLanguages } from './languages';

/** The languages that a course's exercises define for themselves. It leaves problems to `readExercise`. */
export function definedLanguages(course: string): Language[] {
  const files = new CourseFiles(course);
  const all = listExercises(course).flatMap((id) => {
    const root = files.readYaml(files.path('exercises', id, 'exercise.yaml'));
    return root ? languagesOf({ languages: readLanguages(root.get('languages'), id, files) }) : [];
  });
  return [...new Set(all)].filter((language) => !isKnown(language));
}
