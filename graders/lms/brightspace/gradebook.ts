import type { CsvRow } from '../../system/csv';
import { chooseColumn } from '../gradebooks/columns';
import type { GradebookFormat } from '../gradebooks/format';
import { decimalMarkIn, readMaximum } from '../gradebooks/numbers';
import { columnOf, refusal, sortableName, textAt } from '../gradebooks/table';

/** "Lab 1 Points Grade <Numeric MaxPoints:10 Weight:5>", where the tail may be left off. */
const POINTS = /^(.*) Points Grade(?: *<(.*)>)?$/is;
const END_OF_LINE = 'End-of-Line Indicator';

export const gradebook: GradebookFormat = {
  isHeader: (cells) =>
    cells.length > 1 &&
    (columnOf(cells, 'orgdefinedid', 'endoflineindicator') >= 0 ||
      (columnOf(cells, 'username') >= 0 && cells.some((cell) => POINTS.test(cell.trim())))),

  read(table, wanted) {
    const at = (key: string): number => columnOf(table.header.cells, key);
    const ids = [at('orgdefinedid'), at('username')].filter((index) => index >= 0);
    if (ids.length === 0) {
      throw refusal(
        table,
        'Brightspace needs an OrgDefinedId or a Username column. Export again, with both as the key field.',
      );
    }
    const columns = table.header.cells.flatMap((header, index) => {
      const [, title, details = ''] = POINTS.exec(header.trim()) ?? [];
      return title === undefined ? [] : { index, header, title: title.trim(), details };
    });
    const column = chooseColumn(table, columns, wanted);
    const points = /Max ?Points: ?(\S+)/i.exec(column.details)?.[1] ?? '';
    const max = readMaximum(table, points, table.header.line);

    const isEnded = (row: CsvRow): boolean => textAt(row, at('endoflineindicator')) === '#';
    const stray = table.rows.some(isEnded) && table.rows.find((row) => !isEnded(row));
    if (stray) {
      throw refusal(
        table,
        `This row has no # under ${END_OF_LINE}, so it is cut short or is no student's. Remove it, or export again.`,
        stray.line,
      );
    }

    // The importer wants the indicator last, even if it was moved or removed.
    const header = [...table.header.cells, END_OF_LINE];
    const end = header.length - 1;
    const idAt = (row: CsvRow, index: number): string => textAt(row, index).replace(/^#/, '');
    return {
      header,
      students: table.rows.map((row) => {
        const [id = '', ...others] = ids.map((index) => idAt(row, index)).filter(Boolean);
        const name = sortableName(row, at('lastname'), at('firstname'));
        const aliases = [...others, textAt(row, at('email'))];
        return { ...row, roster: { person: { id, name, aliases } } };
      }),
      kept: [...ids, column.index, end],
      grade: column.index,
      max,
      decimalMark: decimalMarkIn([points]),
      finish: (cells) => cells.with(end, '#'),
      concerns: column.concerns,
      warningsFor: ({ score }) => [
        score > (max ?? Infinity) &&
          `The score is above the maximum of ${max}, and Brightspace will cap it. To keep it, turn on Can Exceed for the grade item before you import.`,
      ],
    };
  },
};
