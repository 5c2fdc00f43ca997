import type { Concern, FillOptions, GradeEntry, Gradebook, RosterRow } from '../../model/class';
import { indexBy } from '../../system/group-by';
import { concernIf, concernsFor } from '../concerns';
import { withComment } from './comments';
import type { Graded, Layout, Warning } from './format';
import { decimalMarkIn } from './numbers';
import { type Table, textAt, writeLike } from './table';

/** Only rows that were given a grade are written: to most importers, a blank cell is a change. */
export function fill(
  table: Table,
  layout: Layout,
  grades: Map<RosterRow, GradeEntry>,
  { lmsName, replaceText, ownComment }: FillOptions & { lmsName?: string },
): ReturnType<Gradebook['fill']> {
  const given = layout.students.flatMap((student) => {
    const entry = grades.get(student.roster);
    return entry ? { ...student, ...entry } : [];
  });
  const graded = given.filter((row) => !whyLeftAlone(row, replaceText));
  const mark = decimalMarkOf(table, layout);
  const { grade, places, comment = -1, stripsTags, verdicts } = layout;
  const rows = graded.map((student) => {
    const cells = layout.header.map((_, index) => student.cells[index] ?? '');
    const score = writtenScore(student, layout);
    cells[grade] = (places ? score.toFixed(places) : String(score)).replace('.', mark);
    if (verdicts && student.passed !== undefined) cells[grade] = verdicts[student.passed ? 1 : 0];
    if (comment >= 0)
      cells[comment] = withComment(textAt(student, comment), student.comment, {
        ownComment,
        stripsTags,
      });
    return layout.finish?.(cells) ?? cells;
  });

  const whole = [layout.header, ...(layout.preamble ?? []), ...rows];
  const warned = indexBy(given, (row) => {
    const reason = whyLeftAlone(row, replaceText);
    return reason ? [reason] : warningsFor(row, layout).filter((one) => one !== false);
  });
  return {
    bytes: writeLike(
      table,
      whole.map((cells) => layout.kept.map((index) => cells[index] ?? '')),
    ),
    concerns: [
      ...(lmsName ? exportConcerns(table, layout, lmsName) : []),
      ...(layout.concerns ?? []),
      ...[...warned].flatMap(([message, students]) =>
        concernsFor(
          students.map(({ roster }) => roster.person),
          message,
        ),
      ),
    ],
  };
}

function writtenScore({ score }: Graded, { capped, max = Infinity }: Layout): number {
  return capped ? Math.min(score, max) : score;
}

/** Takes the decimal mark from the exercise's column, or else a later one: ids and names come earlier. */
function decimalMarkOf({ rows }: Table, { grade, kept, decimalMark = '.' }: Layout): string {
  const others = (cells: string[]): string[] =>
    cells.filter((_, index) => index > grade || !kept.includes(index));
  return (
    decimalMarkIn(rows.map((row) => textAt(row, grade))) ??
    decimalMarkIn(rows.flatMap(({ cells }) => others(cells))) ??
    decimalMark
  );
}

/** What a spreadsheet may have changed or removed since the export. */
function exportConcerns(
  { file, delimiter, encoding }: Table,
  { delimiters = [','] }: Layout,
  lmsName: string,
): Concern[] {
  const changed = [
    !delimiters.includes(delimiter) && 'separator',
    encoding === 'Windows-1252' && 'encoding',
  ].filter(Boolean);
  return concernIf(
    changed.length > 0,
    `${file} seems to have been saved by a spreadsheet, and the filled file keeps its ${changed.join(' and ')}. If ${lmsName} refuses it, run again with a fresh export.`,
  );
}

function whyLeftAlone({ closed, existing }: Graded, replaceText = false): Warning {
  if (closed)
    return `No grade was written, since ${closed}. To give one, change that in the LMS and export again.`;
  return (
    typeof existing === 'string' &&
    !replaceText &&
    `No grade was written, since the export has "${existing}" there. To write over all such text, give --replace-text.`
  );
}

function warningsFor(row: Graded, layout: Layout): Warning[] {
  const { existing } = row;
  return [
    typeof existing === 'string' && `The export has "${existing}", which the upload will replace.`,
    typeof existing === 'number' &&
      existing !== writtenScore(row, layout) &&
      'The export already has a different grade, which the upload will replace. To keep it, record it with "katabook override".',
    ...(layout.warningsFor?.(row) ?? []),
  ];
}
