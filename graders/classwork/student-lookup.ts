import { fold } from '../lms/downloads/roster';
import type { Enrolment } from '../model/class';
import { lookup } from '../system/group-by';
import { withoutZeros } from './names';

/** Finds students by what people call them: an id first, then another of their ids, then a name. */
export class StudentLookup {
  private readonly lookups: ((text: string) => Enrolment[])[];

  constructor(readonly all: Enrolment[]) {
    const ids = ({ person }: Enrolment): string[] => [person.id];
    const allIds = ({ person, row }: Enrolment): string[] =>
      [person, row?.person ?? person].flatMap(({ id, aliases }) => [id, ...aliases]);
    const names = ({ person }: Enrolment): string[] => [person.name];
    this.lookups = [
      lookup(all, ids, String),
      lookup(all, allIds, fold),
      lookup(all, allIds, withoutZeros),
      lookup(all, names, fold),
    ];
  }

  /** The one student meant, or a sentence on why there is none. */
  find(text: string): Enrolment | string {
    for (const fitting of this.lookups) {
      const [first, ...others] = fitting(text);
      if (first && others.length === 0) return first;
      if (first)
        return `"${text}" fits ${[first, ...others].map(({ person }) => person.id).join(' and ')}. Use one of those ids.`;
    }
    // The nearest id would be somebody else's, so none is suggested.
    return `No student has the id "${text}". Use the id that the table and grades.csv show.`;
  }
}
