import { listExercises } from './course';
import { CourseFiles } from './course-files';

export interface Heading {
  id: string;
  title: string;
  languages: string[];
}

/** Each exercise's heading, for a quick list. It reads no cases, and leaves problems to `readExercise`. */
export function readHeadings(course: string): Heading[] {
  const files = new CourseFiles(course);
  return listExercises(course).map((id) => {
    const root = files.readYaml(files.path('exercises', id, 'exercise.yaml'));
    const languages = Array.from(root?.get('languages').entries() ?? [], ([key]) => key);
    return { id, title: root?.get('title').source() || id, languages };
  });
}
