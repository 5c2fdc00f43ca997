// Buttons that lead from anywhere on the class page to students.

import type { ComponentChildren, VNode } from 'preact';
import type { Result } from '../../model/result';
import type { Student } from '../../model/submission';
import { shorten } from '../characters';
import { describeStudent } from '../wording';
import { line } from './page';

const MOST_NAMED = 6;

/** Refers to students by their index in name order, so that no id ever becomes markup. */
export class StudentLinks {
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

  /** A button that opens the student, or plain text for one who is not in the class. */
  link(student: Student, label = describeStudent(student)): VNode {
    const name = <bdi>{line(label)}</bdi>;
    if (!this.indices.has(student.id)) return name;
    return (
      <button class="link" data-student={this.indexOf(student.id)}>
        {name}
      </button>
    );
  }

  list(students: Student[]): ComponentChildren {
    return students.map((student, i) => [i > 0 && '; ', this.link(student)]);
  }

  /** Links to the first few students, and a button that filters the table to all of them. */
  some(students: Student[], label: string): VNode {
    const more = students.length - MOST_NAMED;
    return (
      <p class="who">
        {this.list(students.slice(0, MOST_NAMED))}
        {more > 0 && ` and ${more} more`}{' '}
        <button
          data-pick={students.map(({ id }) => this.indexOf(id)).join(' ')}
          data-label={line(shorten(label, 70))}
        >
          Show in the table
        </button>
      </p>
    );
  }
}
