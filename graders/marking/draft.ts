// A change to the marker's own sheet, which is checked as a whole before any of it is written.

import { decides, maxFor } from '../classwork/marks';
import { isSameCells, type MarkCells } from '../classwork/marks-files';
import { isSameCase, toCells, withoutSuperseded } from '../classwork/own-sheet';
import { type MarkersVerdict, overruledBy } from '../classwork/verdicts';
import { UsageError } from '../model/errors';
import type { MarkContent } from '../model/marking';
import { writePlace } from '../model/place';
import { itemNamed } from '../model/rubric';
import type { LiveClass } from './live-class';
import { isMine, type LiveStudent } from './live-student';

/** The rows that went and came, for each student. It is all that undoing needs. */
type SheetChange = { id: string; removed: MarkCells[]; added: MarkCells[] }[];

type RowTest = (cells: MarkCells) => boolean;

/** It must be made and saved under the sheet's lock, from a class that was refreshed under it. */
export class Draft {
  private readonly rows = new Map<LiveStudent, MarkCells[]>();

  constructor(private readonly live: LiveClass) {}

  /** The student's rows in the marker's sheet, as the draft has them. */
  rowsOf(student: LiveStudent): MarkCells[] {
    return this.rows.get(student) ?? this.savedRowsOf(student);
  }

  /** Changes cells of the rows that are meant, and drops a row that then decides nothing. */
  update(student: LiveStudent, isMeant: RowTest, changes: Partial<MarkCells>): void {
    const rows = this.rowsOf(student).flatMap((cells) => {
      if (!isMeant(cells)) return cells;
      const changed = toCells({ ...cells, ...changes });
      return decides({ cells: changed }) ? changed : [];
    });
    this.rows.set(student, rows);
  }

  /** Adds a row in place of whatever it supersedes. */
  record(student: LiveStudent, decision: Partial<MarkCells>): void {
    const { by, graded } = this.live;
    const submission = student.earlier.provenance.submission ?? '';
    const cells = toCells({
      student: student.id,
      by,
      submission,
      section: graded.sections.name,
      ...decision,
    });
    const rest = this.rowsOf(student).flatMap((other) => withoutSuperseded(other, cells));
    this.rows.set(student, [...rest, cells]);
  }

  mark(student: LiveStudent, mark: MarkContent, group?: string): void {
    const { case: name, item, points, adjust, comment, place } = mark;
    const isScored = (item ?? points ?? adjust) !== undefined;
    if (isScored) this.takeOverCopies(student, name);
    const items = this.live.caseNamed(name)?.items;
    const current = item && (itemNamed(item, items)?.name ?? item);
    // Rows with the item's earlier name take the current one, so that the new row can supersede them.
    const hasItem: RowTest = (cells) =>
      isSameCase(cells, name ?? '') && itemNamed(cells.item, items)?.name === current;
    if (current) this.update(student, hasItem, { item: current });
    this.record(student, {
      case: name,
      item: current,
      line: place && writePlace(place),
      points: points?.toString(),
      max: points === undefined ? undefined : String(maxFor(name, this.live.exercise)),
      adjust: adjust?.toString(),
      comment,
      group,
    });
    if (!isScored) return;

    // If the marker's verdict now equals one that was overruled, it is in dispute again.
    const { rulings } = this.evaluate(student);
    const overruled = rulings.flatMap((each) => (each.case === name ? each.overruled : []));
    const others = overruled.filter(({ marks }) => marks[0].file !== this.live.sheet.file);
    if (others.length < overruled.length) this.overrule(student, name, others);
  }

  /** Takes the mark out of a row, and leaves what else the row decides, such as a deadline. */
  unmark(student: LiveStudent, isMeant: RowTest): void {
    this.update(student, isMeant, {
      item: '',
      line: '',
      points: '',
      max: '',
      adjust: '',
      comment: '',
    });
  }

  /** Starts a new round of settling a case, in which just these verdicts are set aside. */
  overrule(student: LiveStudent, name: string | undefined, verdicts: MarkersVerdict[]): void {
    const { round } = overruledBy(
      this.evaluate(student).marks.filter((each) => each.case === name),
    );
    const isEarlier: RowTest = (cells) =>
      isSameCase(cells, name ?? '') && cells.review.startsWith('overrules ');
    this.update(student, isEarlier, { review: '' });
    for (const { id } of verdicts.length > 0 ? verdicts : [{ id: 'nobody' }])
      this.record(student, { case: name, review: `overrules ${id} in round ${round + 1}` });
  }

  /**
   * A conflicted copy of the marker's sheet may hold their verdict on a case. It moves to the sheet
   * itself before it changes, or the marker would be in dispute with themselves.
   */
  takeOverCopies(student: LiveStudent, name: string | undefined): void {
    const { live } = this;
    const now = this.evaluate(student);
    const rulings = now.rulings.filter((each) => each.case === name);
    const isInSheet = ({ marks }: MarkersVerdict): boolean => marks[0].file === live.sheet.file;
    const taken = rulings.flatMap(({ standing, overruled }) => {
      const copies = standing.filter(
        (each) => !isInSheet(each) && isMine(each.marks[0], now, live.sheet),
      );
      if (copies.length === 0 || standing.some(isInSheet)) return copies;
      const outdated = overruled
        .filter(isInSheet)
        .flatMap(({ marks }) => marks.map(({ cells }) => cells));
      this.unmark(student, (cells) => outdated.includes(cells));
      const rows = this.rowsOf(student);
      const added = copies[0]!.marks
        .map(({ cells }) => cells)
        .filter((cells) => !rows.includes(cells));
      this.rows.set(student, [...rows, ...added]);
      return copies;
    });
    const others = rulings.flatMap(({ overruled }) => overruled.filter((each) => !isInSheet(each)));
    if (taken.length > 0) this.overrule(student, name, [...others, ...taken]);
  }

  /** Takes an earlier change back, unless its rows have changed since. */
  revert(change: SheetChange): void {
    for (const { id, removed, added } of change) {
      const student = this.live.students.get(id);
      const { left, missing } = without(student ? this.rowsOf(student) : [], added);
      if (!student || missing.length > 0)
        throw new UsageError('That mark has been changed since, so this cannot be undone.');
      this.rows.set(student, [...left, ...without(removed, left).left]);
    }
  }

  /** Refuses a change that would make a row unreadable, or two rows contradict each other. */
  save(): SheetChange {
    const { sheet, graded } = this.live;
    const change = [...this.rows].flatMap(([student, rows]): SheetChange => {
      const known = new Set(student.problems.map(({ message }) => problemKey(message)));
      const problem = this.evaluate(student).problems.find(
        ({ message }) => !known.has(problemKey(message)),
      );
      if (problem) throw new UsageError(problem.message);
      const { left: removed, missing: added } = without(this.savedRowsOf(student), rows);
      return removed.length + added.length > 0 ? [{ id: student.id, removed, added }] : [];
    });
    if (change.length === 0) return change;

    const all = sheet.read().map(({ cells }) => cells);
    const { left } = without(
      all,
      change.flatMap(({ removed }) => removed),
    );
    graded.sections.save();
    sheet.write([...left, ...change.flatMap(({ added }) => added)]);
    return change;
  }

  private savedRowsOf({ rows }: LiveStudent): MarkCells[] {
    const { sheet, graded } = this.live;
    // The sheet may also have rows for a student of the same id in another section.
    return rows.flatMap(({ file, cells }) =>
      file === sheet.file && graded.sections.owns(cells) === true ? cells : [],
    );
  }

  private evaluate(student: LiveStudent): LiveStudent {
    const { file } = this.live.sheet;
    const saved = this.savedRowsOf(student);
    const others = student.rows.filter((row) => row.file !== file || !saved.includes(row.cells));
    const lineOf = (cells: MarkCells): number =>
      student.rows.find((row) => row.cells === cells)?.line ?? 0;
    const own = this.rowsOf(student).map((cells) => ({ cells, file, line: lineOf(cells) }));
    return this.live.evaluate(student.enrolment, [...others, ...own]);
  }
}

/** A conflict is worded differently for each of its two rows, so all conflicts count as one problem. */
function problemKey(message: string): string {
  return message.replace(/^This conflicts with .*/s, 'conflict');
}

/** A list without one equal row for each of `gone`, and those of `gone` that it lacks. */
function without(
  rows: MarkCells[],
  gone: MarkCells[],
): { left: MarkCells[]; missing: MarkCells[] } {
  const missing = [...gone];
  const students = new Set(gone.map(({ student }) => student));
  const left = rows.filter((cells) => {
    const index = students.has(cells.student)
      ? missing.findIndex((each) => isSameCells(each, cells))
      : -1;
    if (index >= 0) missing.splice(index, 1);
    return index < 0;
  });
  return { left, missing };
}
