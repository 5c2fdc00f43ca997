import { dirname } from 'node:path';
import { DateTime } from 'luxon';
import { CourseFiles } from '../course/course-files';
import { lmsById } from '../lms';
import { concernIf } from '../lms/concerns';
import type { Concern, Enrolment } from '../model/class';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { listedStudents } from '../model/listed';
import type { Result } from '../model/result';
import { daysLate, readTime } from '../system/times';
import { currentOf } from './current-work';
import type { ClassMarks } from './read-marks';
import { readSheet } from './sheet';
import type { StudentLookup } from './student-lookup';

export interface DeadlineOptions {
  due?: string;
  /** A CSV of `student` and `time`, which wins over the LMS's own times. */
  times?: string;
  zone?: string;
}

export interface Lateness {
  /** The latest of the class's deadline, the LMS's for this student, and their extension. */
  due?: DateTime;
  /** Started days late; null when the LMS says only that it was late. */
  days: number | null;
  /** Both the deadline and the time of the work are known. */
  known: boolean;
}

/** Each student's deadline and hand-in time. Making it refuses any time that cannot be read. */
export class Deadlines {
  private readonly due?: DateTime;
  private readonly times = new Map<Enrolment, DateTime>();
  private readonly lateness = new Map<Enrolment, Lateness>();

  constructor(
    private readonly exercise: Exercise,
    people: StudentLookup,
    marks: ClassMarks,
    private readonly options: DeadlineOptions,
  ) {
    const { due = exercise.due, times } = options;
    if (due !== undefined)
      this.due = this.read(due, 'deadline', options.due ? '--due' : '"due" in exercise.yaml');
    if (times !== undefined) this.readTimes(times, people);
    for (const enrolment of people.all) {
      const extension = marks.of(enrolment).find((mark) => mark.due)?.due;
      this.lateness.set(enrolment, this.latenessOf(enrolment, extension));
    }
  }

  of(enrolment: Enrolment): Lateness {
    return this.lateness.get(enrolment)!;
  }

  /** Refuses a run that would drop a penalty only because it lacks the deadline or the time. */
  requireEarlierPenalties(enrolments: Enrolment[], earlier: Map<string, Result>): void {
    const lost = enrolments.filter((enrolment) => {
      const { due, known } = this.of(enrolment);
      const isLacking = enrolment.handIn ? !known : !due;
      return this.exercise.late && isLacking && earlier.get(enrolment.person.id)?.late?.penalty;
    });
    if (lost.length === 0) return;
    const [lacking, option] = lost.every((enrolment) => this.of(enrolment).due)
      ? ['time for that work', 'times']
      : ['deadline', 'due'];
    throw new UsageError(
      `The earlier results deduct for lateness (${idsOf(lost)}), and this run has no ${lacking}. Give --${option}, and the folder will remember it. To drop the penalties, give --forget ${option}.`,
    );
  }

  /** Refuses new work whose time would come from a gradebook that was exported before it. */
  requireNewTimes(withNewWork: Enrolment[]): void {
    const untimed = withNewWork.filter(
      (enrolment) =>
        this.of(enrolment).due &&
        !this.times.has(enrolment) &&
        lmsById(enrolment.handIn?.system ?? '')?.timesInGradebook,
    );
    if (!this.exercise.late || untimed.length === 0) return;
    throw new UsageError(
      `The download has new work (${idsOf(untimed)}), whose time is not in the gradebook of the earlier run. Download the gradebook again, and give it as --gradebook.`,
    );
  }

  /** The concerns about students whose lateness is unknown. */
  concerns(handedIn: Enrolment[]): Concern[] {
    const isOrAre = (count: number): string =>
      count === 1 ? '1 submission is' : `${count} submissions are`;
    const unknown = handedIn.filter((enrolment) => !this.of(enrolment).known);
    const flagged = unknown.filter((enrolment) => this.of(enrolment).days === null);
    if (flagged.length > 0) {
      const next = this.exercise.late
        ? 'Nothing was deducted. To deduct, give --due, and --times with a CSV of student and time.'
        : 'The exercise has no late policy, so nothing is deducted.';
      const message = `${isOrAre(flagged.length)} flagged as late (${idsOf(flagged)}), but the download does not say by how much. ${next}`;
      return [{ message }];
    }
    const untimed = unknown.filter(({ handIn }) => !lmsById(handIn?.system ?? '')?.flagsAllLate);
    if (untimed.length === 0) return [];
    if (this.due) {
      const message = `${isOrAre(untimed.length)} without a time (${idsOf(untimed)}), and taken as on time. If that is wrong, give the times with --times.`;
      return [{ message }];
    }
    return concernIf(
      this.exercise.late !== undefined,
      'The exercise has a late policy, but no deadline was given, so nothing was deducted. Give --due.',
    );
  }

  private latenessOf(enrolment: Enrolment, extension: DateTime | undefined): Lateness {
    const { person, handIn, history = [], row } = enrolment;
    // Where lateness plays no part, the LMS's deadline must not call for a time zone.
    const counts = this.due !== undefined || this.exercise.late !== undefined;
    const own =
      counts && row?.due && this.read(row.due, 'deadline', `The LMS's deadline for ${person.id}`);
    const [first, ...others] = [this.due, own, extension].filter(DateTime.isDateTime);
    const due = first && DateTime.max(first, ...others);
    if (!handIn) return { due, days: 0, known: false };

    // Work that came by another way than the LMS is as late as the work that it replaces.
    const timed = lmsById(handIn.system ?? '')
      ? handIn
      : currentOf(history.filter(({ system = '' }) => lmsById(system)));
    const written = timed?.submittedAt ?? row?.submittedAt;
    let submitted = this.times.get(enrolment);
    if (due && written)
      submitted ??= this.read(written, 'event', `The LMS's time for ${person.id}`);
    if (due && submitted)
      return { due, days: daysLate(submitted, due, this.exercise.late), known: true };
    return { due, days: timed?.flaggedLate ? null : 0, known: false };
  }

  private read(text: string, use: 'deadline' | 'event', source: string): DateTime {
    const time = readTime(text, this.options.zone, use);
    if (typeof time === 'string') throw new UsageError(`${source}: ${time}`);
    return time;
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

function idsOf(enrolments: Enrolment[]): string {
  return listedStudents(
    enrolments.map(({ person }) => person.id),
    20,
  );
}
