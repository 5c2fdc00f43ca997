import type { Concern } from '../model/class';
import type { Student } from '../model/submission';

const LISTED_ALONE = 5;

export function concernIf(holds: boolean, message: string): Concern[] {
  return holds ? [{ message }] : [];
}

/** One concern for each student, or a single one if there are many students. */
export function concernsFor(students: Student[], message: string): Concern[] {
  if (students.length <= LISTED_ALONE)
    return students.map(({ id, name }) => ({ student: { id, name }, message }));
  const ids = students.map(({ id }) => id).join(', ');
  return [{ message: `${students.length} students (${ids}): ${message}` }];
}
