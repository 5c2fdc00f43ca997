// A graded class with the marks that are on disk now. It reads again only what has changed, and
// scores again only those whose rows have.

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { Cache } from '../classwork/cache';
import { restoreSources } from '../classwork/grade-hand-ins';
import { type GradedClass, openGraded } from '../classwork/graded-class';
import { decides, type Mark } from '../classwork/marks';
import { MARK_COLUMNS, type MarkCells, type MarkRow, readMarkRows } from '../classwork/marks-files';
import { GIVEN } from '../classwork/out-folder';
import { filesOf, type Followed, handInWith, type MarkedWork } from '../classwork/overrides';
import { OwnSheet } from '../classwork/own-sheet';
import { Prices } from '../classwork/prices';
import { readMark } from '../classwork/read-marks';
import { RESULTS } from '../classwork/results-file';
import { scoreStudent } from '../classwork/score-student';
import { ScoringRecord } from '../classwork/scoring-record';
import { SECTIONS } from '../classwork/sections';
import { SourceStore } from '../classwork/source-store';
import { conflictsAmong, type Ruling, rulingsOn } from '../classwork/verdicts';
import { CourseFiles } from '../course/course-files';
import { readExercise } from '../course/exercise';
import type { Enrolment, ShownSource } from '../model/class';
import { CourseError, describeProblem, type Problem, UsageError } from '../model/errors';
import type { BinaryFile, Exercise } from '../model/exercise';
import type { Override, Result } from '../model/result';
import { byNaturalOrder, filesUnder } from '../system/files';
import { indexBy } from '../system/group-by';
import { hashOf } from '../system/hash';

export interface Where {
  course: string;
  /** The exercise. */
  id: string;
  /** The folder that `grade` wrote. */
  results: string;
}

export interface LiveStudent {
  id: string;
  enrolment: Enrolment;
  rows: MarkRow[];
  marks: Mark[];
  rulings: Ruling[];
  problems: Problem[];
  /** As the results folder has it. */
  earlier: Result;
  /** With their marks, but without the lines of those. */
  result: Result;
}

/** What a rewriting of the results folder changed, and the stamps of results.json around it. */
export interface Rewritten {
  changed: Result[];
  before: string;
  after: string;
}

/** Changes whenever one of the files does. */
export function stampOf(paths: string[]): string {
  const stats = paths.map((path) => statSync(path, { throwIfNoEntry: false }));
  return stats
    .map((each, index) => [paths[index], each?.ino, each?.size, each?.ctimeMs, each?.mtimeMs])
    .join();
}

export class LiveClass {
  exercise!: Exercise;
  graded!: GradedClass;
  /** Changes when the class is graded again with other outcomes, but not with its marks. */
  grading = '';
  sources!: SourceStore;
  students = new Map<string, LiveStudent>();
  readonly sheet: OwnSheet;
  /** While our own rewriting runs, results.json is not read again: `adopt` is told what changed. */
  isRewriting = false;
  private record!: ScoringRecord;
  private prices!: Prices;
  private readonly stamps = new Map<string, string>();
  private readonly failures = new Map<string, string[]>();
  private rows: { own: MarkRow[]; others: MarkRow[] } = { own: [], others: [] };
  private strays: Problem[] = [];
  private readonly found = new Map<string, Enrolment | string>();
  private teams = new Map<unknown, Enrolment[]>();

  constructor(
    readonly where: Where,
    readonly by: string,
  ) {
    this.sheet = new OwnSheet(where.course, where.id, by);
  }

  get marksFolder(): string {
    return join(this.where.course, 'marks', this.where.id);
  }

  /** Of files, and of rows that name nobody in the class. */
  get problems(): string[] {
    return [...[...this.failures.values()].flat(), ...this.strays.map(describeProblem)];
  }

  /** Whether the results folder lacks something of the marks, or of the rubric. */
  get isAhead(): boolean {
    return this.problems.length > 0 || [...this.students.values()].some(isAhead);
  }

  /** Whether anything has changed. The first time, it throws if the exercise or the results cannot be read. */
  async refresh(): Promise<boolean> {
    const { course, id, results } = this.where;
    const marks = filesUnder(this.marksFolder).map((name) => `marks/${id}/${name}`);
    const inCourse = (paths: string[]): string => stampOf(paths.map((path) => join(course, path)));
    const isOfSections = (path: string): boolean => path.startsWith(`marks/${id}/${SECTIONS}/`);
    const resultsStamp = this.isRewriting
      ? this.stamps.get('results')!
      : stampOf([join(results, RESULTS)]);
    if (resultsStamp !== this.stamps.get('results')) this.stamps.delete('class');
    this.stamps.set('results', resultsStamp);

    const isNewExercise = await this.ifChanged(
      'exercise',
      inCourse([`exercises/${id}/exercise.yaml`, `fixtures/${id}/cases.yaml`]),
      async () => (this.exercise = await readExercise(course, id, undefined, { locks: false })),
    );
    const isNewClass = await this.ifChanged(
      'class',
      stampOf([join(results, GIVEN, 'work.json')]) + inCourse(marks.filter(isOfSections)),
      async () => (this.graded = await openGraded(course, this.exercise, results)),
    );
    if (isNewClass) this.grading = gradingOf(this.graded);
    if (isNewExercise || isNewClass) this.startAnew();
    const hasNewRows = await this.ifChanged(
      'others',
      inCourse(marks.filter((path) => path !== this.sheet.file)),
      () => this.readOthers(),
    );

    const [before, failure] = [this.rows.own, this.failures.get('own')?.join()];
    await this.attempt('own', () => (this.rows.own = this.sheet.read()));
    const hasOwnChanged = this.rows.own !== before || this.failures.get('own')?.join() !== failure;
    if (!isNewExercise && !isNewClass && !hasNewRows && !hasOwnChanged) return false;
    this.scoreAll();
    return true;
  }

  adopt({ changed, before, after }: Rewritten): void {
    if (before !== this.stamps.get('results')) return;
    this.stamps.set('results', after);
    this.readRecords();
    for (const result of changed) {
      this.graded.earlier.set(result.student.id, result);
      this.students.delete(result.student.id);
    }
    this.scoreAll();
  }

  /** Those who handed the student's work in together, with the student first. */
  teamOf(student: LiveStudent): LiveStudent[] {
    const others = (this.teams.get(student.enrolment.handIn) ?? [])
      .map(({ person }) => this.students.get(person.id)!)
      .filter(
        ({ id, earlier }) =>
          id !== student.id &&
          earlier.provenance.submission === student.earlier.provenance.submission,
      );
    return [student, ...others];
  }

  /** The student as they would be with these rows, and perhaps with another rubric. */
  evaluate(enrolment: Enrolment, rows: MarkRow[], exercise = this.exercise): LiveStudent {
    const { id } = enrolment.person;
    const problems: Problem[] = [];
    const marks = rows.flatMap((row) => this.markIn(row, exercise, problems) ?? []);
    problems.push(...conflictsAmong(marks, exercise, true));
    const earlier = this.graded.earlier.get(id)!;
    const student = {
      id,
      enrolment,
      rows,
      marks,
      problems,
      earlier,
      rulings: rulingsOn(marks, exercise),
    };
    return { ...student, result: this.resultOf(student, undefined, exercise) };
  }

  resultOf(
    { enrolment, marks, earlier, problems }: Omit<LiveStudent, 'result'>,
    followed?: Map<Mark, Followed>,
    exercise = this.exercise,
  ): Result {
    const withoutScore = (result: Result, reason: string): Result =>
      result.earned === null ? result : { ...result, status: 'incomplete', score: null, reason };
    const graded = this.record.gradedIn(earlier);
    if (!graded && earlier.provenance.submission !== null)
      return withoutScore(earlier, 'The exercise has changed since this work was graded.');
    const lateness = { days: earlier.late ? earlier.late.days : 0 };
    const { result } = scoreStudent(
      exercise,
      { enrolment, graded, marks, followed, lateness, earlier },
      this.graded.options['never-lower'],
    );
    return problems.length > 0
      ? withoutScore(result, 'One of their marks cannot be read.')
      : result;
  }

  /** The choice of file and language that their work was last graded with, if that is known. */
  answersUsedFor({ earlier }: LiveStudent): object | undefined {
    return this.record.gradedIn(earlier)?.answers;
  }

  workOf({ earlier }: LiveStudent): MarkedWork {
    return { exercise: this.exercise, hash: earlier.provenance.submission, earlier };
  }

  /** The files of the work that was graded, or of an earlier submission. */
  async filesOf(
    student: LiveStudent,
    hash = student.earlier.provenance.submission,
  ): Promise<BinaryFile[]> {
    const handIn = hash ? handInWith(hash, student.enrolment) : undefined;
    return handIn ? filesOf(await handIn.open()) : [];
  }

  async sourcesOf({ enrolment, earlier, marks }: LiveStudent): Promise<ShownSource[]> {
    const { sources } = this;
    if (earlier.language !== null && !sources.isCurrent(earlier))
      await restoreSources(enrolment, earlier, { sources, marksOf: () => marks });
    return sources.sourcesOf(earlier);
  }

  private async ifChanged(name: string, stamp: string, read: () => unknown): Promise<boolean> {
    if (this.stamps.get(name) === stamp) return false;
    this.stamps.set(name, stamp);
    await this.attempt(name, read);
    return true;
  }

  /** A file that has become unreadable is a problem to show, and what was last read of it stays. */
  private async attempt(name: string, read: () => unknown): Promise<void> {
    this.failures.delete(name);
    try {
      await read();
    } catch (error) {
      if (!this.graded || !(error instanceof CourseError || error instanceof UsageError)) {
        // As when a file went while it was being read. The next time, all is read again.
        this.stamps.clear();
        throw error;
      }
      this.failures.set(name, error.message.split('\n'));
    }
  }

  private readOthers(): void {
    const files = new CourseFiles(this.where.course);
    this.rows.others = readMarkRows(files, this.where.id, this.sheet.file);
    files.throwProblems();
  }

  private startAnew(): void {
    this.students.clear();
    this.found.clear();
    this.teams = indexBy(this.graded.people.all, ({ handIn }) => (handIn ? [handIn] : []));
    this.sources = new SourceStore(this.exercise, this.cache);
    this.readRecords();
    // An item may be repriced before anything else has noted which exercise the results are of.
    if (!this.record.isSaved) this.record.save();
  }

  private get cache(): Cache {
    return new Cache(this.graded.out, { read: true, write: true });
  }

  private readRecords(): void {
    this.record = new ScoringRecord(this.cache, this.exercise);
    this.prices = new Prices(this.graded.out, this.exercise);
  }

  private scoreAll(): void {
    const { people } = this.graded;
    const ownerOf = ({ student }: MarkCells): Enrolment | string => {
      if (!this.found.has(student)) this.found.set(student, people.find(student));
      return this.found.get(student)!;
    };
    // The order of the sheets is that in which `grade` reads them.
    const { own, others } = this.rows;
    const after = others.findIndex(({ file }) => byNaturalOrder(file, this.sheet.file) > 0);
    const rows =
      after < 0 ? [...others, ...own] : [...others.slice(0, after), ...own, ...others.slice(after)];
    const byStudent = indexBy(rows.filter(decides), ({ cells }) => {
      const owner = ownerOf(cells);
      return [typeof owner === 'string' ? undefined : owner];
    });

    this.strays = [];
    for (const row of byStudent.get(undefined) ?? []) this.markIn(row, this.exercise, this.strays);
    this.students = new Map(
      people.all.map((enrolment) => {
        const [known, rows = []] = [
          this.students.get(enrolment.person.id),
          byStudent.get(enrolment),
        ];
        const isSame =
          known?.problems.length === 0 &&
          known.rows.length === rows.length &&
          known.rows.every((row, index) => isSameRow(row, rows[index]!));
        return [enrolment.person.id, isSame ? known : this.evaluate(enrolment, rows)];
      }),
    );
  }

  private markIn(row: MarkRow, exercise: Exercise, problems: Problem[]): Mark | undefined {
    const zone = this.graded.options.timezone ?? exercise.timezone;
    const report = (message: string): void =>
      void problems.push({ file: row.file, line: row.line, message });
    return readMark(row, exercise, { ...this.graded, prices: this.prices, zone }, report)?.mark;
  }
}

const upToDate = new WeakSet<LiveStudent>();

function isAhead(student: LiveStudent): boolean {
  if (upToDate.has(student)) return false;
  const asWritten = (each: Override): Override => ({
    ...each,
    place: each.madeAt ?? each.place,
    madeAt: undefined,
    code: undefined,
  });
  const gistOf = ({ score, reason, overrides, provenance }: Result): string =>
    hashOf([score, reason, overrides.map(asWritten), provenance.exercise]);
  if (student.problems.length > 0 || gistOf(student.earlier) !== gistOf(student.result))
    return true;
  upToDate.add(student);
  return false;
}

function gradingOf({ earlier }: GradedClass): string {
  const found = [...earlier.values()].map(({ student, language, provenance, cases }) => [
    [student, language, provenance.submission],
    cases.map(({ parts }) => parts),
  ]);
  return hashOf(found.map((each) => hashOf(JSON.stringify(each))));
}

export function isSameRow(one: Omit<MarkRow, 'line'>, other: Omit<MarkRow, 'line'>): boolean {
  return one.file === other.file && isSameCells(one.cells, other.cells);
}

export function isSameCells(one: MarkCells, other: MarkCells): boolean {
  return one === other || MARK_COLUMNS.every((column) => one[column] === other[column]);
}
