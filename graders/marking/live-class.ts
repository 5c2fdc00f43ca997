// A graded class with the marks that are on disk now. It reads again only what has changed, and
// scores again only those whose rows have.

import { join } from 'node:path';
import { Cache } from '../classwork/cache';
import { restoreSources } from '../classwork/grade-hand-ins';
import { type GradedClass, openGraded } from '../classwork/graded-class';
import { decides, type Mark } from '../classwork/marks';
import { isSameRow, type MarkCells, type MarkRow, readMarkRows } from '../classwork/marks-files';
import { GIVEN } from '../classwork/out-folder';
import {
  filesOf,
  type Followed,
  followMarks,
  handInWith,
  type MarkedWork,
} from '../classwork/overrides';
import { OwnSheet } from '../classwork/own-sheet';
import { Prices } from '../classwork/prices';
import { readMark } from '../classwork/read-marks';
import { RESULTS } from '../classwork/results-file';
import { scoreStudent } from '../classwork/score-student';
import { ScoringRecord } from '../classwork/scoring-record';
import { SECTIONS } from '../classwork/sections';
import { SourceStore } from '../classwork/source-store';
import { conflictsAmong, rulingsOn } from '../classwork/verdicts';
import { CourseFiles } from '../course/course-files';
import { readExercise } from '../course/exercise';
import type { Enrolment, ShownSource } from '../model/class';
import { describeProblem, type Problem } from '../model/errors';
import type { BinaryFile, Case, Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { byNaturalOrder, filesUnder } from '../system/files';
import { indexBy } from '../system/group-by';
import { hashOf } from '../system/hash';
import { isUpToDate, type LiveStudent } from './live-student';
import { Reloader, stampOf } from './reloader';

export interface Where {
  course: string;
  /** The exercise. */
  id: string;
  /** The folder that `grade` wrote. */
  results: string;
}

/** What a rewriting of the results folder changed, and the stamps of results.json around it. */
export interface Rewritten {
  changed: Result[];
  before: string;
  after: string;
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
  private readonly files = new Reloader();
  private resultsStamp = '';
  private rows: { own: MarkRow[]; others: MarkRow[] } = { own: [], others: [] };
  private unmatched: Problem[] = [];
  private readonly enrolmentsByName = new Map<string, Enrolment | string>();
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
    const ofFiles = [...this.files.errors.values()].flatMap(({ message }) => message.split('\n'));
    return [...ofFiles, ...this.unmatched.map(describeProblem)];
  }

  /** Whether the results folder has every mark, and the rubric as it is now. */
  get isUpToDate(): boolean {
    return this.problems.length === 0 && [...this.students.values()].every(isUpToDate);
  }

  /** Whether anything has changed. The first time, it throws if the exercise or the results cannot be read. */
  async refresh(): Promise<boolean> {
    const { files, marksFolder, sheet } = this;
    const { course, id, results } = this.where;
    const marks = filesUnder(marksFolder);
    const stamp = this.isRewriting ? this.resultsStamp : stampOf([join(results, RESULTS)]);
    if (stamp !== this.resultsStamp) files.stamps.delete('class');
    this.resultsStamp = stamp;

    const isNewExercise = await files.ifChanged(
      'exercise',
      [join(course, 'exercises', id, 'exercise.yaml'), join(course, 'fixtures', id, 'cases.yaml')],
      async () => (this.exercise = await readExercise(course, id, undefined, { locks: false })),
    );
    if (!this.exercise) throw files.errors.get('exercise');
    const sections = marks.filter((name) => name.startsWith(`${SECTIONS}/`));
    const isNewClass = await files.ifChanged(
      'class',
      [join(results, GIVEN, 'work.json'), ...sections.map((name) => join(marksFolder, name))],
      async () => (this.graded = await openGraded(course, this.exercise, results)),
    );
    if (!this.graded) throw files.errors.get('class');
    if (isNewClass) this.grading = gradingOf(this.graded);
    if (isNewExercise || isNewClass) this.reset();

    const others = marks.filter((name) => `marks/${id}/${name}` !== sheet.file);
    const hasNewRows = await files.ifChanged(
      'others',
      others.map((name) => join(marksFolder, name)),
      () => this.readOthers(),
    );
    const [rows, error] = [this.rows.own, files.errors.get('own')?.message];
    await files.attempt('own', () => (this.rows.own = sheet.read()));
    const isOwnNew = this.rows.own !== rows || files.errors.get('own')?.message !== error;
    if (!isNewExercise && !isNewClass && !hasNewRows && !isOwnNew) return false;
    this.scoreAll();
    return true;
  }

  /** Takes in what our own rewriting changed, so that results.json need not be read again. */
  adopt({ changed, before, after }: Rewritten): void {
    if (before !== this.resultsStamp) return;
    this.resultsStamp = after;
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

  /** Who gets a mark on a case: the whole team, since they share the work. The total is each student's own. */
  teamFor(student: LiveStudent, name: string | undefined): LiveStudent[] {
    return name ? this.teamOf(student) : [student];
  }

  caseNamed(name: string | undefined): Case | undefined {
    return this.exercise.cases.find((each) => each.name === name);
  }

  /** The student as they would be with these rows, and perhaps with another rubric. */
  evaluate(enrolment: Enrolment, rows: MarkRow[], exercise = this.exercise): LiveStudent {
    const { id } = enrolment.person;
    const problems: Problem[] = [];
    const marks = rows.flatMap((row) => this.markIn(row, exercise, problems) ?? []);
    problems.push(...conflictsAmong(marks, exercise, true));
    const earlier = this.graded.earlier.get(id)!;
    const rulings = rulingsOn(marks, exercise);
    const student = { id, enrolment, rows, marks, rulings, problems, earlier };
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

  /** Where the lines of these marks are in the student's current work. */
  follow(student: LiveStudent, marks: Mark[]): Promise<Map<Mark, Followed>> {
    return followMarks(marks, student.enrolment, this.workOf(student));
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

  private readOthers(): void {
    const files = new CourseFiles(this.where.course);
    this.rows.others = readMarkRows(files, this.where.id, this.sheet.file);
    files.throwProblems();
  }

  private reset(): void {
    this.students.clear();
    this.enrolmentsByName.clear();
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
      if (!this.enrolmentsByName.has(student))
        this.enrolmentsByName.set(student, people.find(student));
      return this.enrolmentsByName.get(student)!;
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

    this.unmatched = [];
    for (const row of byStudent.get(undefined) ?? [])
      this.markIn(row, this.exercise, this.unmatched);
    this.students = new Map(
      people.all.map((enrolment) => {
        const known = this.students.get(enrolment.person.id);
        const rows = byStudent.get(enrolment) ?? [];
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

function gradingOf({ earlier }: GradedClass): string {
  const found = [...earlier.values()].map(({ student, language, provenance, cases }) => [
    [student, language, provenance.submission],
    cases.map(({ parts }) => parts),
  ]);
  return hashOf(found.map((each) => hashOf(JSON.stringify(each))));
}
