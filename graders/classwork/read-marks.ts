// A class's marks: each row of the course's sheets that is for one of its students.

import { CourseFiles } from '../course/course-files';
import type { Concern, Enrolment } from '../model/class';
import type { Exercise } from '../model/exercise';
import { listed } from '../model/listed';
import type { Result } from '../model/result';
import { concernIf } from '../lms/concerns';
import { caseNamed, conflictBetween, decides, type Mark, priced, toMark } from './marks';
import { readMarkRows, reportMisplaced } from './marks-files';
import type { Prices } from './prices';
import type { Sections } from './sections';
import type { StudentLookup } from './student-lookup';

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
export function readMarks(
  course: string,
  exercise: Exercise,
  { people, sections, earlier, prices, zone }: ClassToMark,
): ClassMarks {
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
    const isOurs = sections.owns(row.cells);
    if (typeof isOurs === 'string') report(isOurs);
    if (isOurs === false && section && isHere(student)) passedOver.add(`"${section}"`);
    const written = isOurs === true && toMark(row, exercise, zone, report);
    if (!written) continue;
    const enrolment = people.find(student);
    if (typeof enrolment === 'string') {
      report(
        `${enrolment} Mend or remove this row. A student who handed nothing in is known only from --gradebook, and one of another class needs its name under a column "section".`,
      );
      continue;
    }
    const before = prices.before(written, earlier.get(enrolment.person.id));
    const mark = priced(written, exercise, before, report);
    prices.add(mark);
    const others = marks.get(enrolment) ?? [];
    for (const conflict of others.flatMap((other) => conflictBetween(other, mark) ?? []))
      report(conflict);
    marks.set(enrolment, [...others, mark]);
  }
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
