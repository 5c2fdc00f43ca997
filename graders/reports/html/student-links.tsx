// Links that lead from anywhere on the class page to students.

import type { ComponentChildren, VNode } from 'preact';
import type { Result } from '../../model/result';
import type { Student } from '../../model/submission';
import { hashOf } from '../../system/hash';
import { shorten } from '../characters';
import { printable } from '../printable';
import { describeStudent } from '../wording';
import { type Filter, hrefTo } from './page-data';
import { line } from './text';

const MOST_NAMED = 6;

export class StudentLinks {
  /** The filters that `some` has linked to. */
  readonly picks = new Map<string, Filter>();
  private readonly indices: Map<string, number>;

  constructor(readonly results: Result[]) {
    this.indices = new Map(results.map(({ student }, index) => [student.id, index]));
  }

  indexOf(id: string): number {
    return this.indices.get(id) ?? -1;
  }

  studentsOf(ids: string[]): Student[] {
    return ids.flatMap((id) => this.results[this.indexOf(id)]?.student ?? []);
  }

  /** A link that opens the student, or plain text for one who is not in the class. */
  link(student: Student, label = describeStudent(student)): VNode {
    const name = <bdi>{line(label)}</bdi>;
    if (!this.indices.has(student.id)) return name;
    return <a href={hrefTo({ student: student.id })}>{name}</a>;
  }

  list(students: Student[]): ComponentChildren {
    return students.map((student, i) => [i > 0 && '; ', this.link(student)]);
  }

  /** Links to the first few students, and one that filters the table to all of them. */
  some(students: Student[], label: string, most = MOST_NAMED): VNode {
    const ids = students.map(({ id }) => id);
    const key = hashOf([label, ids]).slice(0, 8);
    const indices = ids.map((id) => this.indexOf(id));
    this.picks.set(key, { key, label: shorten(label, 70), students: indices, kind: 'pick' });
    return (
      <p class="who">
        {this.list(students.slice(0, most))}
        {students.length > most && ` and ${students.length - most} more`}{' '}
        <a class="button" href={hrefTo({ show: key })}>
          Show in the table
        </a>
      </p>
    );
  }

  /** A message in which each list of ids, as in "students 4101, 4102", has names and links. */
  inMessage(message: string): ComponentChildren {
    return message.split(/(?<=\b[Ss]tudents? \(|\b[Ss]tudents? (?!\())/).map((piece, index) => {
      const found: Student[] = [];
      let rest = piece;
      while (index > 0) {
        const next = found.length > 0 ? /^, (.*)/s.exec(rest)?.[1] : rest;
        const student = next === undefined ? undefined : this.studentAtStartOf(next);
        if (!student) break;
        found.push(student);
        rest = next!.slice(student.id.length);
      }
      return [this.list(found), printable(rest)];
    });
  }

  /** An id may have spaces and commas in it, so the longest that ends at a word's end wins. */
  private studentAtStartOf(text: string): Student | undefined {
    const ends = [...text.slice(0, 200).matchAll(/[ ,.:;)\n]|$/g)];
    return this.studentsOf(ends.map(({ index }) => text.slice(0, index))).at(-1);
  }
}
