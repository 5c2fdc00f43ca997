// One marker's sheet, which `override` and the marking page change.

import { basename, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'csv-stringify/sync';
import { CourseFiles } from '../course/course-files';
import { UsageError } from '../model/errors';
import { foldName } from '../model/rubric';
import { guard } from '../system/csv';
import { isFile, unwritable } from '../system/files';
import { tryLock } from '../system/lock';
import { writeAtomically } from '../system/write-atomically';
import { decides } from './marks';
import { MARK_COLUMNS, type MarkCells, type MarkColumn, type MarkRow } from './marks-files';
import { fileNameOf } from './sections';
import { readSheet } from './sheet';

const ALWAYS_WRITTEN: MarkColumn[] = [
  'student',
  'case',
  'points',
  'due',
  'comment',
  'by',
  'submission',
];
const LONGEST_WAIT_MS = 30_000;

export class OwnSheet {
  /** From the course's folder. */
  readonly file: string;
  private readonly path: string;
  private last?: { bytes: Buffer; rows: MarkRow[]; delimiter: string };

  constructor(
    private readonly course: string,
    id: string,
    readonly by: string,
  ) {
    const files = new CourseFiles(course);
    this.path = files.path('marks', id, `${fileNameOf(by) || 'marks'}.csv`);
    this.file = files.show(this.path);
  }

  /** Returns the same array while the file is unchanged. It throws a CourseError if the file is broken. */
  read(): MarkRow[] {
    const files = new CourseFiles(this.course);
    const bytes = Buffer.from((isFile(this.path) && files.read(this.path)) || []);
    files.throwProblems();
    if (this.last?.bytes.equals(bytes)) return this.last.rows;
    const empty = { rows: [], delimiter: ',' };
    const sheet = bytes.length > 0 ? readSheet(files, this.path, MARK_COLUMNS) : empty;
    files.throwProblems();
    return (this.last = { bytes, ...sheet }).rows;
  }

  /** Two commands that read a sheet at the same time would each write it without the other's row. */
  async whileLocked<T>(change: () => T | Promise<T>): Promise<T> {
    const { path, file } = this;
    try {
      for (const start = Date.now(); ; await sleep(10 + 90 * Math.random())) {
        const lock = tryLock(dirname(path), `${basename(path)}.lock`);
        if ('release' in lock) {
          try {
            return await change();
          } finally {
            lock.release();
          }
        }
        if (Date.now() - start > LONGEST_WAIT_MS) {
          throw new UsageError(
            `Another command is writing ${file}. If it is gone, delete ${lock.heldBy.file} there.`,
          );
        }
      }
    } catch (error) {
      if (!(error as NodeJS.ErrnoException).code) throw error;
      throw unwritable(file, error, 'If it is open in a spreadsheet, close it.');
    }
  }

  /** Call it while locked, after `read`. */
  write(all: MarkCells[]): void {
    const { delimiter } = this.last!;
    const columns = MARK_COLUMNS.filter(
      (column) => ALWAYS_WRITTEN.includes(column) || all.some((cells) => cells[column]),
    );
    // A spreadsheet takes -1 for the number that it is.
    const textOf = (cell: string): string => (/^-[\d.]+$/.test(cell) ? cell : guard(cell));
    const table = [columns, ...all.map((cells) => columns.map((column) => textOf(cells[column])))];
    const text = stringify(table, { delimiter });
    // Without a byte-order mark, Excel reads UTF-8 in its own code page.
    const bytes = Buffer.from(/[^\0-\x7f]/.test(text) ? `\ufeff${text}` : text);
    writeAtomically(this.path, bytes, { flush: true });

    let next = 2;
    const rows = all.map((cells): MarkRow => {
      const line = next;
      next += cells.comment.split('\n').length;
      return { cells, file: this.file, line };
    });
    this.last = { bytes, rows, delimiter };
  }
}

/** Each cell as reading the sheet would give it back. */
export function toCells(decision: Partial<MarkCells>): MarkCells {
  const textOf = (cell = ''): string => cell.toWellFormed().replace(/\r\n?/g, '\n').trim();
  const cells = MARK_COLUMNS.map((column) => [column, textOf(decision[column])]);
  return Object.fromEntries(cells) as MarkCells;
}

export function isSameCase(cells: MarkCells, name: string): boolean {
  return foldName(cells.case).replace(/^total$/, '') === foldName(name).replace(/^total$/, '');
}

/**
 * A student's row without what a new decision replaces, or nothing if that is all it had. Comments
 * and items add up, and an item takes the place of points.
 */
export function withoutSuperseded(cells: MarkCells, decision: MarkCells): MarkCells[] {
  const sameCase = isSameCase(cells, decision.case);
  const sameLines = sameCase && cells.line === decision.line;
  const sameWork = !cells.line || cells.submission === decision.submission;
  const sameItem = sameLines && sameWork && foldName(cells.item) === foldName(decision.item);
  const isReplaced = {
    points: sameCase && (decision.points || decision.item),
    adjust: sameCase && decision.adjust,
    item: sameItem && decision.item,
    comment: sameLines && sameWork && cells.comment === decision.comment,
    due: decision.due,
    language: decision.language,
    file: cells.file.split('=')[0] === decision.file.split('=')[0],
    review:
      sameCase && cells.review === decision.review && cells.submission === decision.submission,
  };
  const replaced = (Object.keys(isReplaced) as (keyof typeof isReplaced)[]).filter(
    (column) => cells[column] && isReplaced[column],
  );
  if (replaced.length === 0) return [cells];
  const rest = { ...cells };
  for (const column of replaced) rest[column] = '';
  if (!rest.points) rest.max = '';
  return decides({ cells: rest }) ? [rest] : [];
}
