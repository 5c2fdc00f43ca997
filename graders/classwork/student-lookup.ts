import type { Enrolment } from '../model/class';
import { fold, withoutZeros } from './names';

/** Finds students by what people call them: an id first, then another of their ids, then a name. */
export class StudentLookup {
  private readonly indexes: { key: (text: string) => string; entries: Map<string, Enrolment[]> }[];

  constructor(enrolments: Enrolment[]) {
    const ids = ({ person }: Enrolment): string[] => [person.id];
    const allIds = ({ person, row }: Enrolment): string[] =>
      [person, row?.person ?? person].flatMap(({ id, aliases }) => [id, ...aliases]);
    const names = ({ person }: Enrolment): string[] => [person.name];
    const ways = [
      [ids, String],
      [allIds, fold],
      [allIds, withoutZeros],
      [names, fold],
    ] as const;

    this.indexes = ways.map(([texts, key]) => {
      const entries = new Map<string, Enrolment[]>();
      for (const enrolment of enrolments) {
        for (const text of new Set(texts(enrolment).map((text) => key(text))))
          entries.set(text, [...(entries.get(text) ?? []), enrolment]);
      }
      return { key, entries };
    });
  }

  /** The one student meant, or a sentence on why there is none. */
  find(text: string): Enrolment | string {
    for (const { key, entries } of this.indexes) {
      const [first, ...others] = entries.get(key(text)) ?? [];
      if (first && others.length === 0) return first;
      if (first)
        return `"${text}" fits ${[first, ...others].map(({ person }) => person.id).join(' and ')}. Use one of those ids.`;
    }
    // The nearest id would be somebody else's, so none is suggested.
    return `No student has the id "${text}". Use the id that the table and grades.csv show.`;
  }
}
