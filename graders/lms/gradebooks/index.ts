import { extname } from 'node:path';
import type { Gradebook } from '../../model/class';
import { formatsToTry, lmsById, SYSTEMS } from '..';
import { fill } from './fill';
import type { WantedColumn } from './format';
import { roster } from './roster';
import { checkedStudents } from './students';
import { findTable, openExport, refusal } from './table';

const FORMATS = [...formatsToTry((lms) => lms.gradebooks), { ...roster, system: 'roster' }];

/** Reads any system's export, known by its content. It throws a UsageError when it cannot. */
export function readGradebook(bytes: Uint8Array, shownAs: string, wanted: WantedColumn): Gradebook {
  const source = openExport(bytes, shownAs);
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
      existing: new Map(
        layout.students.flatMap((row) =>
          row.existing === undefined ? [] : [[row.roster, row.existing]],
        ),
      ),
      fill: (grades, options) =>
        fill(table, layout, grades, { ...options, lmsName: lmsById(system)?.name }),
    };
  }
  const names = SYSTEMS.filter(({ gradebooks }) => gradebooks.length > 0).map(({ name }) => name);
  throw refusal(
    source,
    `No header of a ${names.slice(0, -1).join(', ')} or ${names.at(-1)} export is near the top. Give the export as it was downloaded, or a CSV with a column named "id".`,
  );
}
