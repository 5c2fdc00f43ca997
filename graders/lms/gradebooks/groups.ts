// Who is in which group, from Canvas's export of a group set or from a plain roster.

import type { Gradebook, RosterRow } from '../../model/class';
import { indexBy } from '../../system/group-by';
import { fold } from '../downloads/roster';
import { GROUPS, IDS } from './roster';
import { columnOf, findTable, openExport, refusal, textAt } from './table';

/** Gives the gradebook's rows the groups that this file lists. */
export function addGroups({ roster, file }: Gradebook, bytes: Uint8Array, shownAs: string): void {
  const source = openExport(bytes, shownAs);
  const table = findTable(source, (cells) =>
    [IDS, GROUPS].every((keys) => columnOf(cells, ...keys) >= 0),
  );
  if (!table) {
    throw refusal(
      source,
      'No header is near the top. Give the export of a group set from Canvas, or a CSV with the columns "id" and "group".',
    );
  }
  const idColumns = IDS.map((key) => columnOf(table.header.cells, key));
  const groupColumn = columnOf(table.header.cells, ...GROUPS);
  const byId = indexBy(roster, ({ person }) => [fold(person.id)]);
  const byAlias = indexBy(roster, ({ person }) => person.aliases.map(fold));

  const groups = new Map<RosterRow, string>();
  for (const line of table.rows) {
    const group = textAt(line, groupColumn);
    const ids = idColumns.map((index) => fold(textAt(line, index))).filter(Boolean);
    const [row, ...others] = ids.map((id) => byId.get(id) ?? byAlias.get(id)).find(Boolean) ?? [];
    // Someone who is in no row has left the class, or is in another section.
    if (!row || group === '') continue;
    if (others.some((other) => other !== row))
      throw refusal(
        table,
        `This row fits several students of ${file}. Use their own id.`,
        line.line,
      );
    if ((groups.get(row) ?? group) !== group) {
      const message = `${row.person.id} is in "${groups.get(row)}" and in "${group}". Keep only this assignment's groups.`;
      throw refusal(table, message, line.line);
    }
    groups.set(row, group);
  }
  if (groups.size === 0)
    throw refusal(
      table,
      `It gives a group to nobody in ${file}. Use the ids that the gradebook has.`,
    );
  for (const [row, group] of groups) row.group = group;
}
