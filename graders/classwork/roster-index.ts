// Finds the gradebook rows that may belong to a person in a download.

import { lmsById } from '../lms';
import { fold, nameKey, wordsOf } from '../lms/downloads/roster';
import type { Gradebook, HandIn, Person, RosterRow } from '../model/class';
import { lookup } from '../system/group-by';
import { type NameFeatures, featuresOf, resemble, withoutZeros } from './names';

type Lookup = (text: string) => RosterRow[];

/** An LMS drops some punctuation from a name when it makes a folder of it. */
export const groupKey = (name: string): string => wordsOf(name).join('');

export class RosterIndex {
  private readonly byIds: Lookup[];
  private readonly byBareId: Lookup;
  private readonly byName: Lookup;
  private readonly byWord: Lookup;
  private readonly byGroup: Lookup;
  private readonly features = new Map<RosterRow, NameFeatures>();
  private readonly usesOwnId: boolean;
  /** The download may have nothing but a name in common with the gradebook. */
  private readonly goesByName: boolean;
  private readonly numbersGroups: boolean;
  private readonly namesOneMember: boolean;

  constructor(
    { roster, system }: Gradebook,
    private readonly downloadSystem: string,
  ) {
    const ids = ({ person }: RosterRow): string[] => [person.id];
    const aliases = ({ person }: RosterRow): string[] => person.aliases;
    const byId = [lookup(roster, ids, String), lookup(roster, ids, fold)];
    const byAlias = lookup(roster, aliases, fold);

    const source = lmsById(downloadSystem);
    this.goesByName = downloadSystem === 'folders' || source?.joinedByName !== undefined;
    this.numbersGroups = source?.numbersGroups ?? false;
    this.namesOneMember = source?.namesOneMember ?? false;
    const shared = system === downloadSystem && !source?.joinedByName;
    this.usesOwnId = shared || system === 'roster' || !source?.ownNumbers;
    if (shared) this.byIds = byId;
    else if (downloadSystem === 'folders' || !lmsById(system)?.ownNumbers)
      this.byIds = [...byId, byAlias];
    else this.byIds = [byAlias, ...byId];

    this.byBareId = lookup(
      roster,
      (row) => [...ids(row), ...(shared ? [] : aliases(row))],
      withoutZeros,
    );
    this.byName = lookup(roster, ({ person }) => [person.name], nameKey);
    this.byWord = lookup(roster, ({ person }) => wordsOf(person.name), String);
    this.byGroup = lookup(roster, ({ group }) => [group ?? ''], groupKey);
  }

  /** The rows that match a person's ids or name. */
  rowsOf(person: Person): RosterRow[] {
    const rows = this.idsOf(person).flatMap(
      (id) => this.byIds.map((find) => find(id)).find((found) => found.length > 0) ?? [],
    );
    if (rows.length > 0 || !this.goesByName) return [...new Set(rows)];
    const names =
      this.downloadSystem === 'folders' ? [person.name, ...person.aliases] : [person.name];
    return [...new Set(names.flatMap(this.byName))];
  }

  /** A group's members, where the download names only the group. Otherwise undefined. */
  membersOf({ group, people: [person, ...others] }: HandIn): RosterRow[] | undefined {
    if (!person || others.length > 0) return undefined;
    if (group !== undefined) {
      const members = this.byGroup(group);
      if (this.numbersGroups) return members;
      if (members.length > 0 && groupKey(person.name) === groupKey(group)) return members;
    }
    if (this.namesOneMember) {
      const [row, ...rivals] = this.rowsOf(person);
      if (row?.group && rivals.length === 0 && groupKey(row.group) === groupKey(person.name))
        return this.byGroup(row.group).filter((member) => member.group === row.group);
    }
    if (!this.numbersGroups && this.rowsOf(person).length > 0) return undefined;
    const members = [...new Set([person.name, ...person.aliases].flatMap(this.byGroup))];
    const isOneGroup = new Set(members.map((row) => row.group)).size === 1;
    const isNamesake = this.rowsOf(person).some(
      (row) => nameKey(row.person.name) === nameKey(person.name),
    );
    return isOneGroup && !isNamesake ? members : undefined;
  }

  /** The rows whose id matches the person's apart from leading zeros. */
  rowsButForZeros(person: Person): RosterRow[] {
    return this.idsOf(person).flatMap(this.byBareId);
  }

  /** Those of `rows` that could be the person's under another spelling. */
  lookalikes(person: Person, rows: RosterRow[]): RosterRow[] {
    const own = featuresOf({ ...person, id: this.usesOwnId ? person.id : '' });
    // A nickname keeps the family name, which identifies a row only if no other row has it.
    const byUniqueWord = this.goesByName
      ? wordsOf(person.name)
          .map(this.byWord)
          .filter((found) => found.length === 1)
          .flat()
      : [];
    const logins = own.ids.filter((id) => /\D/.test(id));
    return rows.filter((row) => {
      const other = this.features.get(row) ?? featuresOf(row.person);
      this.features.set(row, other);
      const sharesId = logins.some((id) => other.ids.includes(id));
      return sharesId || byUniqueWord.includes(row) || resemble(own, other);
    });
  }

  private idsOf({ id, aliases }: Person): string[] {
    return this.usesOwnId ? [id, ...aliases] : aliases;
  }
}
