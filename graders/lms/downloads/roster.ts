import type { Person, RosterRow } from '../../model/class';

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
  private readonly byId = new Map<string, Person>();
  private readonly byAnyId = new Map<string, Person>();
  private readonly names = new Set<string>();
  private readonly groups = new Map<string, string>();

  constructor(private readonly rows: RosterRow[]) {
    for (const { person, group } of rows) {
      this.byId.set(person.id, person);
      for (const id of [person.id, ...person.aliases]) this.byAnyId.set(fold(id), person);
      this.names.add(nameKey(person.name));
      if (group) this.groups.set(nameKey(group), group);
    }
  }

  withId(id: string): Person | undefined {
    return this.byId.get(id);
  }

  withAnyId(id: string): Person | undefined {
    return this.byAnyId.get(fold(id));
  }

  knows(idOrName: string): boolean {
    return this.byAnyId.has(fold(idOrName)) || this.names.has(nameKey(idOrName));
  }

  /** Whether the id is that of a student who is not in the group. */
  isOutsider(id: string, group: string): boolean {
    return this.rows.some((row) => row.person.id === id && row.group !== group);
  }

  /** The name as the roster spells it, since a file's name loses some characters. */
  group(name: string): string | undefined {
    return this.groups.get(nameKey(name));
  }
}
