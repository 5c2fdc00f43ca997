import type { Person, RosterRow } from '../../model/class';
import { lookup } from '../../system/group-by';

type Finder = (text: string) => RosterRow[];

export function fold(text: string): string {
  return text.normalize('NFC').trim().toLowerCase();
}

export function wordsOf(name: string): string[] {
  // File names lose their apostrophes.
  return (
    fold(name)
      .replace(/['’]/g, '')
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

/** A key for a name, which is the same for "Last, First" and "First Last". */
export function nameKey(name: string): string {
  return wordsOf(name).sort().join(' ');
}

/** The gradebook's students, which settle names that can be read in several ways. It may be empty. */
export class Roster {
  private readonly byId: Finder;
  private readonly byAnyId: Finder;
  private readonly byName: Finder;
  private readonly byGroup: Finder;

  constructor(rows: RosterRow[]) {
    this.byId = lookup(rows, ({ person }) => [person.id], String);
    this.byAnyId = lookup(rows, ({ person }) => [person.id, ...person.aliases], fold);
    this.byName = lookup(rows, ({ person }) => [person.name], nameKey);
    // An empty key finds nothing, and a group may be named by an emoji alone.
    this.byGroup = lookup(
      rows,
      ({ group }) => (group ? [group] : []),
      (name) => `=${nameKey(name)}`,
    );
  }

  withId(id: string): Person | undefined {
    return this.byId(id).at(-1)?.person;
  }

  withAnyId(id: string): Person | undefined {
    return this.byAnyId(id).at(-1)?.person;
  }

  knows(idOrName: string): boolean {
    return this.byAnyId(idOrName).length > 0 || this.byName(idOrName).length > 0;
  }

  /** Whether the id is that of a student who is not in the group. */
  isOutsider(id: string, group: string): boolean {
    return this.byId(id).some((row) => row.group !== group);
  }

  /** The name as the roster spells it, since a file's name loses some characters. */
  group(name: string): string | undefined {
    return this.byGroup(name).at(-1)?.group;
  }
}
