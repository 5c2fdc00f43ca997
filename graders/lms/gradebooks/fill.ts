import type { Concern, GradeEntry, Gradebook, RosterRow } from '../../model/class';
import { indexBy } from '../../system/group-by';
import { concernIf, concernsFor } from '../concerns';
import type { Graded, Layout, Warning } from './format';
import { decimalMarkIn, readNumber } from './numbers';
import { type Table, textAt, writeLike } from './table';

/** Only rows that were given a grade are written: to most importers, a blank cell is a change. */
export function fill(
  table: Table,
  layout: Layout,
  grades: Map<RosterRow, GradeEntry>,
  lmsName?: string,
): ReturnType<Gradebook['fill']> {
  const given = layout.students.flatMap((student) => {
    const entry = grades.get(student.roster);
    return entry ? { ...student, ...entry } : [];
  });
  const graded = given.filter(({ closed }) => !closed);
  const mark = decimalMarkOf(table, layout);
  const { grade, places, comment = -1 } = layout;
  const rows = graded.map((student) => {
    const cells = layout.header.map((_, index) => student.cells[index] ?? '');
    const score = writtenScore(student, layout);
    cells[grade] = (places ? score.toFixed(places) : String(score)).replace('.', mark);
    if (comment >= 0) cells[comment] = withComment(cells[comment] ?? '', student.comment);
    return layout.finish?.(cells) ?? cells;
  });

  const whole = [layout.header, ...(layout.preamble ?? []), ...rows];
  const warned = indexBy(given, (row) => warningsFor(row, layout).filter((one) => one !== false));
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

/** Puts our comment above any existing one, which an upload would otherwise erase. */
function withComment(existing: string, comment: string): string {
  // HTML character references survive every encoding and every importer's CSV reader.
  const names: Record<string, string> = { '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' };
  const html = comment
    .trim()
    .replace(/[&<>"\\]|[^\r\n -~]/gu, (text) => `&${names[text] ?? `#${text.codePointAt(0)}`};`)
    .replace(/\r\n?|\n/g, '<br>');
  if (existing.trim() === '') return html;
  if (html === '' || existing === html || existing.startsWith(`${html}<br><br>`)) return existing;
  // Our own comment from an earlier upload is out of date; only a person's is kept.
  const theirs = existing.replace(
    /^Score: (?:none|[\d.]+\/[\d.]+)\.[^<]*(?:<br><br>Earlier comment:<br>|$)/,
    '',
  );
  return theirs === '' ? html : `${html}<br><br>Earlier comment:<br>${theirs}`;
}

/** What a spreadsheet may have changed or removed since the export. */
function exportConcerns(
  { file, delimiter, encoding }: Table,
  { delimiters = [','], max }: Layout,
  lmsName: string,
): Concern[] {
  const changed = [
    !delimiters.includes(delimiter) && 'separator',
    encoding === 'Windows-1252' && 'encoding',
  ].filter(Boolean);
  return [
    ...concernIf(
      changed.length > 0,
      `${file} seems to have been saved by a spreadsheet, and the filled file keeps its ${changed.join(' and ')}. If ${lmsName} refuses it, run again with a fresh export.`,
    ),
    ...concernIf(
      max === undefined,
      `${file} gives no maximum for the column, so scores are written as they are. Check in ${lmsName} that it has the exercise's.`,
    ),
  ];
}

function warningsFor(row: Graded, layout: Layout): Warning[] {
  if (row.closed)
    return [
      `No grade was written, since ${row.closed}. To give one, change that in the LMS and export again.`,
    ];
  const before = readNumber(textAt(row, layout.grade));
  return [
    before !== undefined &&
      before !== writtenScore(row, layout) &&
      'The export already has a different grade, which the upload will replace. To keep it, record it with "katabook override".',
    ...(layout.warningsFor?.(row) ?? []),
  ];
}
