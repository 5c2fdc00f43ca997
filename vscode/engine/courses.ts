import {
  BUNDLED_COURSE,
  findCourse,
  listExercises,
  readExercise,
  startExercise,
  UsageError,
} from '../../graders';
import type { StartedExercise, EngineCalls, Catalogue } from './messages';

export function chooseCourse(setting: string | undefined, near: string | undefined): string {
  if (setting === undefined) return (near && findCourse(near)) || BUNDLED_COURSE;
  if (findCourse(setting) === setting) return setting;
  throw new UsageError(
    `${setting} is not a course: it has no exercises/ folder. Change the setting katabook.course.`,
  );
}

export const catalogue: EngineCalls['catalogue'] = async (where): Promise<Catalogue> => {
  const course = chooseCourse(where.course, where.near);
  const exercises = listExercises(course);
  if (exercises.length > 0) return { course, exercises };
  throw new UsageError(`${course} has no exercises. Change the setting katabook.course.`);
};

export const start: EngineCalls['start'] = async ({
  course,
  id,
  language,
  folder,
}): Promise<StartedExercise> => {
  const exercise = await readExercise(course, id);
  const { kept } = await startExercise(exercise, language, folder);
  return { firstFile: exercise.files[language]?.[0], kept };
};
