import { extname } from 'node:path';
import type { Gradebook } from '../../model/class';
import { blackboard } from './blackboard';
import { brightspace } from './brightspace';
import { canvas } from './canvas';
import { fill } from './fill';
import type { GradebookFormat, WantedColumn } from './format';
import { moodle, translatedMoodle } from './moodle';
import { roster } from './roster';
import { checkedStudents } from './students';
import { findTable, openSource, refusal } from './table';

/** Tried in order, so those that ask least of a table come last. */
const FORMATS: GradebookFormat[] = [
  canvas,
  moodle,
  brightspace,
  blackboard,
  translatedMoodle,
  roster,
];

/** Reads any system's export, known by its content. It throws a UsageError when it cannot. */
export function readGradebook(bytes: Uint8Array, shownAs: string, wanted: WantedColumn): Gradebook {
  const source = openSource(bytes, shownAs);
  for (const { system, isHeader, read } of FORMATS) {
    const table = findTable(source, isHeader);
    const found = table && read(table, wanted);
    if (!table || !found) continue;

    const layout = { ...found, students: checkedStudents(table, found) };
    const extension = extname(shownAs);
    return {
      system,
      file: shownAs,
      extension: /^\.\w+$/.test(extension) ? extension : '.csv',
      column: layout.header[layout.grade] ?? '',
      max: layout.max,
      roster: layout.students.map((student) => student.roster),
      fill: (grades) => fill(table, layout, grades),
    };
  }
  throw refusal(
    source,
    'No header of a Canvas, Moodle, Blackboard or Brightspace export is near the top. Give the export as it was downloaded, or a CSV with a column named "id".',
  );
}
