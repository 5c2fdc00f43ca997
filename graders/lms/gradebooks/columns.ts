// Which of an export's columns is this exercise's. A wrong choice would overwrite other grades.

import type { Concern } from '../../model/class';
import type { WantedColumn } from './format';
import { refusal, type Table } from './table';

export interface GradeColumn {
  index: number;
  header: string;
  /** The assignment's name, without what the system adds to it. */
  title: string;
}

/** As in "Lab 3: Chess". */
const NUMBERED = /^(?:assignment|exercise|homework|hw|kata|lab|pa|project) \d+ /;

const fold = (text: string): string =>
  text.normalize('NFC').replace(/\s+/g, ' ').trim().toLowerCase();
/** "word-scramble2" and "Word Scramble 2" have the same words. */
const wordsOf = (text: string): string =>
  (fold(text).match(/[\p{L}\p{M}]+[+#]*|\p{N}+/gu) ?? [fold(text)]).join(' ');

/** The columns that fit best. */
export function matchingColumns<Column extends GradeColumn>(
  columns: Column[],
  { column, exercise }: WantedColumn,
): Column[] {
  if (column !== undefined) {
    const ways = [
      ({ header }: GradeColumn) => header === column,
      ({ title }: GradeColumn) => title === column,
      ({ header, title }: GradeColumn) => [header, title].map(fold).includes(fold(column)),
    ];
    return ways.map((fits) => columns.filter(fits)).find((found) => found.length > 0) ?? [];
  }
  const names = [exercise.title, exercise.id].map(wordsOf);
  const same = columns.filter(({ title }) => names.includes(wordsOf(title)));
  if (same.length > 0) return same;

  const mentions = columns.filter(({ title }) =>
    names.some((name) => ` ${wordsOf(title)} `.includes(` ${name} `)),
  );
  const isNumbered = ({ title }: GradeColumn): boolean =>
    names.includes(wordsOf(title).replace(NUMBERED, ''));
  return mentions.some(isNumbered) ? mentions : [];
}

/** `concerns` says which column was taken, where a second one has a name that starts the same way. */
export function chooseColumn<Column extends GradeColumn>(
  table: Table,
  columns: Column[],
  wanted: WantedColumn,
): Column & { concerns: Concern[] } {
  const found = matchingColumns(columns, wanted);
  const [chosen] = found;
  if (chosen && found.length === 1) {
    const start = `${wordsOf(chosen.title)} `;
    const rival = columns.find(({ title }) => wordsOf(title).startsWith(start));
    const message = `The column "${chosen.header}" was filled, since it has the exercise's name. If you meant another, such as "${rival?.header}", give --column.`;
    return { ...chosen, concerns: rival && wanted.column === undefined ? [{ message }] : [] };
  }
  if (columns.length === 0) {
    throw refusal(
      table,
      'No column takes points. Create the assignment in the LMS, publish it, and export again.',
    );
  }
  const name = wanted.column ?? wanted.exercise.title;
  const list = (found.length > 0 ? found : columns).map(({ header }) => `\n  ${header}`).join('');
  const cause = found.length > 0 ? 'More than one column fits' : 'No column is clearly';
  throw refusal(table, `${cause} "${name}". Give --column with one of these:${list}`);
}
