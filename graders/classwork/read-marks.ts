// A class's marks: each row of the course's sheets that is for one of its students.

import { CourseFiles } from '../course/course-files';
import type { Concern, Enrolment } from '../model/class';
import type { Exercise } from '../model/exercise';
import { listed } from '../model/listed';
import type { Result } from '../model/result';
import { concernIf } from '../lms/concerns';
import { caseNamed, decides, type Mark, priced, toMark } from './marks';
import { type MarkRow, readMarkRows, reportMisplaced } from './marks-files';
import type { Prices } from './prices';
import type { Sections } from './sections';
import type { StudentLookup } from './student-lookup';
import { conflictsAmong } from './verdicts';

export interface ClassMarks {
  of(enrolment: Enrolment): Mark[];
  /** The course has marks for this exercise, for this class or another. */
  exist: boolean;
  concerns: Concern[];
}

interface ClassToMark {
  people: StudentLookup;
  sections: Sections;
  earlier: Map<string, Result>;
  prices: Prices;
  zone: string | undefined;
}

/** It throws a CourseError with every mark that is unreadable, unknown or in conflict. */
export function readMarks(course: string, exercise: Exercise, graded: ClassToMark): ClassMarks {
  const { people, sections, prices } = graded;
  const files = new CourseFiles(course);
  const isHere = (student: string): boolean => typeof people.find(student) !== 'string';
  reportMisplaced(
    files,
    exercise.id,
    ({ cells }) => isHere(cells.student) && caseNamed(cells.case, exercise) !== undefined,
  );

  const rows = readMarkRows(files, exercise.id).filter(decides);
  const marks = new Map<Enrolment, Mark[]>();
  const passedOver = new Set<string>();
  for (const row of rows) {
    const report = (message: string): void =>
      files.report({ file: row.file, line: row.line, message });
    const { student, section } = row.cells;
    if (section && isHere(student) && sections.owns(row.cells) === false)
      passedOver.add(`"${section}"`);
    const read = readMark(row, exercise, graded, report);
    if (!read) continue;
    prices.add(read.mark);
    marks.set(read.enrolment, [...(marks.get(read.enrolment) ?? []), read.mark]);
  }
  for (const own of marks.values()) conflictsAmong(own, exercise).forEach(files.report);
  files.throwProblems();
  return {
    of: (enrolment) => marks.get(enrolment) ?? [],
    exist: rows.length > 0,
    concerns: concernIf(
      sections.isNew && passedOver.size > 0,
      `This class is the new section "${sections.name}", so the marks of ${listed([...passedOver])} do not count here, though they name some of the same students. If it is that same class, give --section with that name.`,
    ),
  };
}

/** A row as a priced mark, with its student. Nothing for a row of another class. */
export function readMark(
  row: MarkRow,
  exercise: Exercise,
  { people, sections, earlier, prices, zone }: ClassToMark,
  report: (message: string) => void,
): { mark: Mark; enrolment: Enrolment } | undefined {
  const isOurs = sections.owns(row.cells);
  if (typeof isOurs === 'string') report(isOurs);
  const written = isOurs === true && toMark(row, exercise, zone, report);
  if (!written) return undefined;
  const enrolment = people.find(row.cells.student);
  if (typeof enrolment === 'string') {
    return void report(
      `${enrolment} Mend or remove this row. A student who handed nothing in is known only from --gradebook, and one of another class needs its name under a column "section".`,
    );
  }
  const before = prices.before(written, earlier.get(enrolment.person.id));
  return { mark: priced(written, exercise, before, report), enrolment };
}
