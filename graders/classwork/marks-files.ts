// Finds the sheets of marks. A sheet that holds marks and would not be read is an error.

import { readdirSync, statSync } from 'node:fs';
import { listExercises } from '../course/course';
import { CourseFiles } from '../course/course-files';
import { filesUnder, isFolder } from '../system/files';
import { fileNameOf, SECTIONS } from './sections';
import { readSheet, type SheetRow } from './sheet';

export const MARK_COLUMNS = [
  'student',
  'case',
  'item',
  'line',
  'points',
  'adjust',
  'due',
  'comment',
  'by',
  'submission',
  'file',
  'language',
  'max',
  'section',
  'group',
  'review',
] as const;
export type MarkColumn = (typeof MARK_COLUMNS)[number];
export type MarkCells = Record<MarkColumn, string>;
export type MarkRow = SheetRow<MarkColumn>;

const SHEET = /\.[ct]sv(\.txt)?$/i;
const WORKBOOK = /(\.csv)?\.(xls[xmb]?|ods|numbers)$/i;
/** A checkout or a copy gives files times that are a moment apart, in any order. */
const SAME_TIME_MS = 2000;

export function isSameCells(one: MarkCells, other: MarkCells): boolean {
  return one === other || MARK_COLUMNS.every((column) => one[column] === other[column]);
}

export function isSameRow(one: MarkRow, other: MarkRow): boolean {
  return one.file === other.file && isSameCells(one.cells, other.cells);
}

/** `except` is a sheet that the caller reads itself, as a path from the course's folder. */
export function readMarkRows(files: CourseFiles, id: string, except?: string): MarkRow[] {
  const names = sheetsUnder(files, id).filter((name) => !name.startsWith(`${id}/${SECTIONS}/`));
  const timeOf = (name: string): number => statSync(files.path('marks', name)).mtimeMs;
  return names.flatMap((name) => {
    if (`marks/${name}` === except) return [];
    const refuse = (message: string): MarkRow[] => {
      files.report({ file: `marks/${name}`, message });
      return [];
    };
    if (WORKBOOK.test(name)) {
      const csv = name.replace(WORKBOOK, '.csv');
      if (!names.includes(csv))
        return refuse('Marks are read from CSV files alone. Save this one as CSV.');
      if (timeOf(name) <= timeOf(csv) + SAME_TIME_MS) return [];
      return refuse(
        `This workbook is newer than marks/${csv}, which is read. Save it as that CSV.`,
      );
    }
    if (!SHEET.test(name) && rowsIn(files, name).length === 0) return [];
    if (SHEET.test(name) || /\.txt$/i.test(name))
      return readSheet(files, files.path('marks', name), MARK_COLUMNS).rows;
    return refuse('This file holds marks. End its name in .csv, or move it out of marks/.');
  });
}

/** Reports the sheets in marks/ that lie under no exercise's id, and may be meant for this one. */
export function reportMisplaced(
  files: CourseFiles,
  id: string,
  fits: (row: MarkRow) => boolean,
): void {
  const ids = listExercises(files.course);
  const own = statSync(files.path('marks', id), { throwIfNoEntry: false });
  const entries = isFolder(files.path('marks')) ? readdirSync(files.path('marks')) : [];
  for (const entry of entries.filter((name) => !ids.includes(name) && !name.startsWith('.'))) {
    // Where case does not count in names, marks/Calc/ is marks/calc/, and is read.
    const stats = statSync(files.path('marks', entry), { throwIfNoEntry: false });
    if (!stats || (stats.ino === own?.ino && fileNameOf(entry) === fileNameOf(id))) continue;
    const stem = fileNameOf(stats.isDirectory() ? entry : entry.replace(/\..*/s, ''));
    const named = ids.find((other) => fileNameOf(other) === stem);
    const isOurs = (name: string): boolean =>
      named === undefined
        ? WORKBOOK.test(name) || rowsIn(files, name).some(fits)
        : named === id && (WORKBOOK.test(name) || rowsIn(files, name).length > 0);
    const sheet = (stats.isDirectory() ? sheetsUnder(files, entry) : [entry]).find(isOurs);
    if (sheet === undefined) continue;
    files.report({
      file: `marks/${sheet}`,
      message: `These marks lie under no exercise's id, so they would not count. If they are for ${id}, move them into marks/${id}/; if not, move them out of marks/.`,
    });
  }
}

/** Paths from marks/, without the lock files that Excel leaves beside an open sheet. */
function sheetsUnder(files: CourseFiles, folder: string): string[] {
  return filesUnder(files.path('marks', folder))
    .map((name) => `${folder}/${name}`)
    .filter((name) => !name.includes('/~$'));
}

/** The rows of a file that may be no sheet at all. */
function rowsIn({ course }: CourseFiles, name: string): MarkRow[] {
  const files = new CourseFiles(course);
  return readSheet(files, files.path('marks', name), MARK_COLUMNS).rows;
}
