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
import { isFile } from '../system/files';
import { daysLate, readTime } from '../system/times';
import { timedWorkOf } from './current-work';
import { hasHadTime, type KeptHandIn } from './kept-work';
import type { ClassMarks } from './read-marks';
import type { StudentLookup } from './student-lookup';
import { readTimes } from './times-file';

export interface DeadlineOptions {
  due?: string;
  /** A CSV of `student` and `time`, which wins over the LMS's own times. */
  times?: string;
  zone?: string;
}

export interface Lateness {
  /** The later of the class's deadline and the LMS's for this student, or their extension beyond that. */
  due?: DateTime;
  /** Started days late; null when the LMS says only that it was late. */
  days: number | null;
  /** Both the deadline and the time of the work are known. */
  known: boolean;
}

/** Each student's deadline and hand-in time. Making it refuses any time that cannot be read. */
export class Deadlines {
  private readonly due?: DateTime;
  private readonly times: Map<Enrolment, DateTime> = new Map();
  private readonly lateness = new Map<Enrolment, Lateness>();

  constructor(
    private readonly exercise: Exercise,
    private readonly people: StudentLookup,
    marks: ClassMarks,
    private readonly options: DeadlineOptions,
  ) {
    const { due = exercise.due, times } = options;
    if (due !== undefined)
      this.due = this.read(due, 'deadline', options.due ? '--due' : '"due" in exercise.yaml');
    if (times !== undefined) {
      const files = new CourseFiles(dirname(times));
      this.times = readTimes({ files, path: times, people, zone: options.zone });
      files.throwProblems();
    }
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

  /** Refuses a gradebook whose times are those of other work than the folder has. */
  requireGradebookOfWork(withNewWork: Enrolment[], isOld: boolean): void {
    const isTimedByRow = (enrolment: Enrolment): boolean =>
      this.of(enrolment).due !== undefined &&
      !this.times.has(enrolment) &&
      lmsById(timedWorkOf(enrolment)?.system ?? '')?.timesInGradebook === true;
    if (!this.exercise.late) return;

    const untimed = withNewWork.filter(isTimedByRow).filter((enrolment) => {
      const { system, timeInGradebook } = enrolment.handIn as KeptHandIn;
      const isEarlier = isOld || (enrolment.row?.submittedAt && !timeInGradebook);
      return lmsById(system) && isEarlier;
    });
    if (untimed.length > 0) {
      throw new UsageError(
        `The download has new work (${idsOf(untimed)}), whose time is not in the gradebook of the earlier run. Download the gradebook again, and give it as --gradebook. Or give the time with --times.`,
      );
    }
    const overtaken = this.people.all.filter(isTimedByRow).filter((enrolment) => {
      const time = enrolment.row?.submittedAt;
      if (!time || hasHadTime(enrolment, time)) return false;
      return this.daysLateAt(time, enrolment) !== this.of(enrolment).days;
    });
    if (overtaken.length > 0) {
      throw new UsageError(
        `The gradebook has the time of other work than this run would grade (${idsOf(overtaken)}). Download the submissions again, and give them. If a student went back to earlier files, add --only with their id.`,
      );
    }
  }

  /** Refuses times that are not those of this work, as the folder's earlier `copy` of them shows. */
  requireTimesOfWork(withNewWork: Enrolment[], copy: string, isRemembered: boolean): void {
    const { times, zone } = this.options;
    if (!this.exercise.late || times === undefined || !isFile(copy)) return;
    const before = readTimes({
      files: new CourseFiles(dirname(copy)),
      path: copy,
      people: this.people,
      zone,
    });
    const isSame = (enrolment: Enrolment): boolean | undefined =>
      this.times.get(enrolment)?.equals(before.get(enrolment) ?? DateTime.invalid('none'));

    const moved = [...before.keys()].filter((enrolment) => isSame(enrolment) === false);
    if (isRemembered && moved.length > Math.max(1, before.size / 2)) {
      throw new UsageError(
        `Most times in ${times} have changed since the last run, so it may be another exercise's. Give --times with that file if it is right, or else with ${copy}.`,
      );
    }
    const stale = withNewWork.filter((enrolment) => {
      const [{ handIn, history = [] }, { due, days }] = [enrolment, this.of(enrolment)];
      const lms = lmsById(handIn?.system ?? '');
      if (!lms || !due || history.length < 2 || !isSame(enrolment)) return false;
      const own = handIn!.submittedAt ?? (handIn as KeptHandIn).timeInGradebook;
      if (own) return this.daysLateAt(own, enrolment) > days!;
      return handIn!.flaggedLate || !lms.flagsAllLate;
    });
    if (stale.length > 0) {
      throw new UsageError(
        `The download has new work that may be later than ${times} says (${idsOf(stale)}). Write its time there. If the time is right as it is, give --forget times together with --times.`,
      );
    }
  }

  /** The concerns about students whose lateness is unknown. */
  concerns(handedIn: Enrolment[]): Concern[] {
    const isOrAre = (count: number): string =>
      count === 1 ? '1 submission is' : `${count} submissions are`;
    const unknown = handedIn.filter((enrolment) => !this.of(enrolment).known);
    const flagged = unknown.filter((enrolment) => this.of(enrolment).days === null);
    if (flagged.length > 0) {
      const next = this.exercise.late
        ? `Nothing was deducted. To deduct, give ${this.due ? '' : '--due, and '}--times with a CSV of student and time that has a row for each.`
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
    const { person, handIn, row } = enrolment;
    // Where lateness plays no part, the LMS's deadline must not call for a time zone.
    const counts = this.due !== undefined || this.exercise.late !== undefined;
    const own =
      counts && row?.due && this.read(row.due, 'deadline', `The LMS's deadline for ${person.id}`);
    // An extension never costs points, so it is no deadline by itself.
    const [first, ...others] = [this.due, own].filter(DateTime.isDateTime);
    const due = first && DateTime.max(first, ...others, extension ?? first);
    if (!handIn) return { due, days: 0, known: false };

    const timed = timedWorkOf(enrolment) as KeptHandIn | undefined;
    const written = timed?.submittedAt ?? timed?.timeInGradebook ?? row?.submittedAt;
    let submitted = this.times.get(enrolment);
    if (due && written)
      submitted ??= this.read(written, 'event', `The LMS's time for ${person.id}`);
    if (due && submitted)
      return { due, days: daysLate(submitted, due, this.exercise.late), known: true };
    return { due, days: timed?.flaggedLate ? null : 0, known: false };
  }

  /** For a student who has a deadline. */
  private daysLateAt(written: string, enrolment: Enrolment): number {
    const time = this.read(written, 'event', `The LMS's time for ${enrolment.person.id}`);
    return daysLate(time, this.of(enrolment).due!, this.exercise.late);
  }

  private read(text: string, use: 'deadline' | 'event', source: string): DateTime {
    const time = readTime(text, this.options.zone, use);
    if (typeof time === 'string') throw new UsageError(`${source}: ${time}`);
    return time;
  }
}

export function idsOf(enrolments: Enrolment[]): string {
  return listedStudents(
    enrolments.map(({ person }) => person.id),
    20,
  );
}
