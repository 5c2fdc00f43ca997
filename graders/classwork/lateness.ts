import { dirname } from 'node:path';
import type { DateTime } from 'luxon';
import { CourseFiles } from '../course/course-files';
import { lmsById } from '../lms';
import { concernIf } from '../lms/concerns';
import type { Concern, Enrolment } from '../model/class';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { listedStudents } from '../model/listed';
import type { StudentLookup } from './student-lookup';
import { readSheet } from './sheet';
import { daysLate, readTime } from './times';

export interface DeadlineOptions {
  due?: string;
  /** A CSV of `student` and `time`, which wins over the LMS's own times. */
  times?: string;
  zone?: string;
}

/** Each student's deadline and hand-in time. */
export class Deadlines {
  private readonly due?: DateTime;
  private readonly times = new Map<Enrolment, DateTime>();

  constructor(
    private readonly exercise: Exercise,
    people: StudentLookup,
    private readonly options: DeadlineOptions,
  ) {
    if (options.due !== undefined)
      this.due = requireTime(options.due, options.zone, 'deadline', '--due');
    if (options.times !== undefined) this.readTimes(options.times, people);
  }

  /** Started days late; null when the LMS says only that it was late. */
  lateness(
    enrolment: Enrolment,
    extension: DateTime | undefined,
  ): { days: number | null; known: boolean } {
    const { handIn, row } = enrolment;
    const due = extension ?? this.due;
    const written = handIn?.submittedAt ?? row?.submittedAt;
    let submitted = this.times.get(enrolment);
    if (due && written !== undefined) {
      submitted ??= requireTime(
        written,
        this.options.zone,
        'event',
        `The LMS's time for ${enrolment.person.id}`,
      );
    }
    if (due && submitted)
      return { days: daysLate(submitted, due, this.exercise.late), known: true };
    return { days: handIn?.flaggedLate ? null : 0, known: false };
  }

  /** The concerns about students whose lateness is unknown. */
  concerns(unsettled: Enrolment[], system: string): Concern[] {
    const isOrAre = (count: number): string =>
      count === 1 ? '1 submission is' : `${count} submissions are`;
    const flagged = unsettled.filter(({ handIn }) => handIn?.flaggedLate);
    if (flagged.length > 0) {
      const next = this.exercise.late
        ? 'Nothing was deducted. To deduct, give --due, and --times with a CSV of student and time.'
        : 'The exercise has no late policy, so nothing is deducted.';
      const message = `${isOrAre(flagged.length)} flagged as late (${idsOf(flagged)}), but the download does not say by how much. ${next}`;
      return [{ message }];
    }
    if (unsettled.length === 0) return [];
    if (this.due) {
      const message = `${isOrAre(unsettled.length)} without a time (${idsOf(unsettled)}), and taken as on time. If that is wrong, give the times with --times.`;
      return [{ message }];
    }
    return concernIf(
      this.exercise.late !== undefined && !lmsById(system)?.flagsAllLate,
      'The exercise has a late policy, but no deadline was given, so nothing was deducted. Give --due.',
    );
  }

  private readTimes(path: string, people: StudentLookup): void {
    const files = new CourseFiles(dirname(path));
    for (const { cells, file, line } of readSheet(files, path, ['student', 'time', 'name']).rows) {
      if (cells.time === '') continue;
      const enrolment = people.find(cells.student);
      const time = readTime(cells.time, this.options.zone, 'event');
      const report = (message: string): void => files.report({ file, line, message });
      if (typeof enrolment === 'string') report(`${enrolment} Mend or remove this row.`);
      else if (typeof time === 'string') report(time);
      else if (this.times.get(enrolment)?.equals(time) === false)
        report(`${cells.student} has two different times. Keep that of the work being graded.`);
      else this.times.set(enrolment, time);
    }
    files.throwProblems();
  }
}

function requireTime(
  text: string,
  zone: string | undefined,
  use: 'deadline' | 'event',
  source: string,
): DateTime {
  const time = readTime(text, zone, use);
  if (typeof time === 'string') throw new UsageError(`${source}: ${time}`);
  return time;
}

function idsOf(enrolments: Enrolment[]): string {
  return listedStudents(
    enrolments.map(({ person }) => person.id),
    20,
  );
}
