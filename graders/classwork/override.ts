// Writes a mark to the marker's own sheet.

import { CourseFiles } from '../course/course-files';
import { UsageError } from '../model/errors';
import type { Enrolment } from '../model/class';
import type { Exercise } from '../model/exercise';
import { listed } from '../model/listed';
import { type Place, writePlace } from '../model/place';
import type { Result } from '../model/result';
import { itemNamed } from '../model/rubric';
import { fileCalled, isIn } from './follow-lines';
import { openGraded } from './graded-class';
import { conflictBetween, type Mark, maxFor, priced, pricesIn, toMark } from './marks';
import { type MarkCells, type MarkRow, readMarkRows } from './marks-files';
import { filesOf, handInWith } from './overrides';
import { OwnSheet, toCells, withoutSuperseded } from './own-sheet';
import { Sections } from './sections';
import { isAbout, rulingsOn, whyUncounted } from './verdicts';

type Decision = Partial<MarkCells> & Pick<MarkCells, 'student' | 'by'>;

/** A student of the class that was graded into a folder. */
export interface GradedStudent {
  enrolment: Enrolment;
  result: Result;
  sections: Sections;
}

/** Records a decision in place of the marker's earlier one on the same matter. Returns the file. */
export async function writeMark(
  course: string,
  exercise: Exercise,
  decision: Decision,
  graded?: GradedStudent,
): Promise<string> {
  const sheet = new OwnSheet(course, exercise.id, decision.by);
  const { file } = sheet;
  const cells = toCells(decision);
  // A time with no zone is read when grading, which may be given one.
  const zone = exercise.timezone ?? 'UTC';
  const written = toMark({ cells, file, line: 0 }, exercise, zone, refuse);
  if (!written) {
    refuse(
      'There is nothing to record. Give --points, --item, --adjust, --comment, --due, --file or --language.',
    );
  }
  const mark = priced(written, exercise, {}, refuse);
  if (graded && mark.place) await requireLines(mark.place, graded);
  const items = exercise.cases.find(({ name }) => name === mark.case)?.items;
  cells.case = mark.case ?? '';
  cells.item &&= itemNamed(cells.item, items)!.name;
  cells.adjust &&= String(mark.adjust);
  if (mark.points !== undefined) cells.max = String(maxFor(mark.case, exercise));

  const sections = graded?.sections ?? new Sections(course, exercise.id);
  cells.section = sections.name ?? '';
  const candidates = sections.othersWith(cells.student);
  if (!graded && candidates.length > 1) {
    refuse(
      `"${cells.student}" is a student of the sections ${candidates.join(' and ')}. Give --results with the folder of the one that you mean.`,
    );
  }
  const isSameStudent = (row: MarkRow): boolean =>
    row.cells.student === cells.student && (!graded || sections.owns(row.cells) === true);
  const marksIn = (rows: MarkRow[]): Mark[] =>
    rows.filter(isSameStudent).flatMap((row) => {
      const other = toMark(row, exercise, zone, () => {});
      return other ? priced(other, exercise, pricesIn(graded?.result, other), () => {}) : [];
    });

  await sheet.whileLocked(() => {
    const files = new CourseFiles(course);
    const others = readMarkRows(files, exercise.id, file);
    files.throwProblems();
    const earlier = sheet
      .read()
      .flatMap((row) =>
        isSameStudent(row)
          ? withoutSuperseded(row.cells, cells).map((rest) => ({ ...row, cells: rest }))
          : row,
      );
    requireAgreement(mark, marksIn([...others, ...earlier]), exercise);
    if (graded) sections.save();
    sheet.write([...earlier.map((row) => row.cells), cells]);
  });
  return file;
}

async function requireLines(place: Place, { enrolment, result }: GradedStudent): Promise<void> {
  const { submission } = result.provenance;
  const handIn = submission && handInWith(submission, enrolment);
  if (!handIn) return;
  const files = filesOf(await handIn.open());
  const file = fileCalled(place.file, files);
  if (file && isIn(place, file)) return;
  const names = listed(
    files.map(({ path }) => path),
    10,
  );
  refuse(`Their work has no ${writePlace(place)}. Give --line with lines of ${names}.`);
}

function requireAgreement(mark: Mark, others: Mark[], exercise: Exercise): void {
  const rulings = rulingsOn([...others, mark], exercise);
  for (const other of others.filter(({ file }) => file !== mark.file)) {
    const conflict = conflictBetween(
      other,
      mark,
      whyUncounted(other, 'points', rulings) === 'disputed',
    );
    if (conflict) refuse(conflict);
  }
  for (const { case: name, matter, disputed } of rulings) {
    const other = disputed.find(({ marks }) => !marks.includes(mark))?.marks[0];
    if (!other || name !== mark.case || !isAbout(mark, matter)) continue;
    refuse(
      `This conflicts with ${other.file}:${other.line}, which marks ${name ? `"${name}"` : 'the total'} otherwise (student ${mark.student}). Settle it in "katabook mark", or add to it with --adjust.`,
    );
  }
}

export async function findGraded(
  course: string,
  exercise: Exercise,
  folder: string,
  student: string,
): Promise<GradedStudent> {
  const graded = await openGraded(course, exercise, folder, ', or leave out --results');
  const found = graded.people.find(student);
  if (typeof found === 'string') refuse(found);
  return {
    enrolment: found,
    result: graded.earlier.get(found.person.id)!,
    sections: graded.sections,
  };
}

function refuse(message: string): never {
  throw new UsageError(message);
}
