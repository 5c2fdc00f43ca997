import { chooseColumn, type GradeColumn } from '../gradebooks/columns';
import type { GradebookFormat } from '../gradebooks/format';
import { readMaximum } from '../gradebooks/numbers';
import { columnOf, EXPORT_AGAIN, refusal, sortableName, textAt } from '../gradebooks/table';

/** "Lab 1 [Total Pts: 10 Score] |88001". Without the number, an upload makes a new column. */
const NUMBERED = /(?<=[\s\]])\|\s*\d+\s*$/;
const DETAILS = /\[([^[\]]*)\]\s*$/;
const HAS_POINTS = /\[Total Pts:/i;
/** What follows the grade in a download of one column with its comments. */
const FEEDBACK = ['gradingnotes', 'notesformat', 'feedbacktolearner', 'feedbackformat'];
const AWAITS_GRADE = /^needs (grading|marking)/i;
const IN_PROGRESS = /^in progress/i;

const isItem = (header: string): boolean => NUMBERED.test(header) || HAS_POINTS.test(header);

export const gradebook: GradebookFormat = {
  isHeader: (cells) => cells.length > 1 && cells.some(isItem),

  read(table, wanted) {
    const header = table.header.cells;
    const own = identityOf(header);
    const [last = -1, first = -1, username = -1, studentId = -1] = own;
    if (username < 0)
      throw refusal(table, `Blackboard needs the Username column, which is gone. ${EXPORT_AGAIN}`);

    const column = chooseColumn(table, itemsOf(header), wanted);
    if (!NUMBERED.test(column.header)) {
      throw refusal(
        table,
        `The header "${column.header}" has lost the number after "|", so an upload would make a new column. ${EXPORT_AGAIN}`,
      );
    }
    const identity = [...header.keys()].filter(
      (index) => index < header.findIndex(isItem) || own.includes(index),
    );
    const feedback = feedbackAfter(header, column.index);
    const [, , comment = -1, format = -1] = feedback;
    // Blackboard writes no zero at the end of a fraction, so 1,000 is a thousand.
    const max = /\d(?:[\d.,\s]*\d)?/.exec(column.details)?.[0].replace(/[.,](?=\d\d0$)/, '');
    const display = /Percentage|Letter|Text|Complete/i.exec(column.details)?.[0];
    if (display) {
      throw refusal(
        table,
        `The column "${column.title}" is shown as ${display}, so Blackboard may not read our numbers as points. Set its primary display to Score, and export again.`,
      );
    }

    return {
      delimiters: [',', '\t'],
      header,
      students: table.rows.map((row) => {
        const name = sortableName(row, last, first);
        const person = { id: textAt(row, username), name, aliases: [textAt(row, studentId)] };
        const cell = textAt(row, column.index);
        const submitted = AWAITS_GRADE.test(cell);
        const hasStatus = submitted || IN_PROGRESS.test(cell);
        return { ...row, hasStatus, roster: { person, ...(submitted && { submitted }) } };
      }),
      kept: [...identity, column.index, ...feedback.filter((index) => index >= 0)],
      grade: column.index,
      max: readMaximum(table, max ?? '', table.header.line),
      places: 2,
      comment,
      finish: (cells) => (format < 0 ? cells : cells.with(format, cells[format] || 'SMART_TEXT')),
      concerns: column.concerns,
    };
  },
};

/** The four columns that identify a student. Translated headers are found by position. */
function identityOf(headers: string[]): number[] {
  const named = ['lastname', 'firstname', 'username', 'studentid'].map((key) =>
    columnOf(headers, key),
  );
  const translated =
    named.slice(0, 3).every((index) => index < 0) && headers.findIndex(isItem) >= 4;
  return translated ? [0, 1, 2, 3] : named;
}

function itemsOf(headers: string[]): (GradeColumn & { details: string })[] {
  return headers.flatMap((header, index) => {
    const label = header.replace(NUMBERED, '');
    const details = DETAILS.exec(label)?.[1] ?? '';
    const calculated = /up to/i.test(details);
    if (!isItem(header) || calculated) return [];
    return { index, header, title: label.replace(DETAILS, '').trim(), details };
  });
}

/** The indexes of the feedback columns that belong to a grade; -1 for one that is absent. */
function feedbackAfter(header: string[], grade: number): number[] {
  const rest = header.slice(grade + 1);
  const own = rest.some(isItem) ? rest.slice(0, rest.findIndex(isItem)) : rest;
  const named = FEEDBACK.map((key) => columnOf(own, key));
  const translated =
    named.every((index) => index < 0) &&
    own.length === FEEDBACK.length &&
    columnOf(header, 'username') < 0;
  return (translated ? [0, 1, 2, 3] : named).map((index) => (index < 0 ? -1 : grade + 1 + index));
}
