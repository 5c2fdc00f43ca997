// The files that can be made of results. The class reports load their packages on first use.

import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { ClassPage } from './html/class-page';
import { renderJUnit } from './junit';
import { renderClassroom50 } from './platforms/classroom50';
import { renderExercism } from './platforms/exercism';
import { renderMarkdown } from './platforms/markdown';
import { renderPrairieLearn } from './platforms/prairielearn';
import { renderTap } from './tap';

/** A file about one submission. */
export interface ResultReport {
  /** The option of `check` that names the file. */
  flag: string;
  /** For the help, as in "Also write TAP to this file". */
  what: string;
  /** It is for a platform that grades in containers, which seldom allow bubblewrap. */
  inContainer?: true;
  /** The result is already concealed. */
  render(result: Result): string;
}

export interface GradedClass extends Omit<ClassPage, 'title'> {
  exercise: Exercise;
  results: Result[];
}

/** A file for the instructor, in the output folder of `grade`. */
export interface ClassReport {
  file: string;
  /** In pieces, since a class's file may be too large for one text. */
  render(graded: GradedClass): Iterable<string>;
}

export const RESULT_REPORTS: readonly ResultReport[] = [
  { flag: 'junit', what: 'JUnit XML', render: renderJUnit },
  { flag: 'tap', what: 'TAP', render: renderTap },
  { flag: 'markdown', what: 'the table as Markdown', render: renderMarkdown },
  {
    flag: 'prairielearn',
    what: "PrairieLearn's results",
    inContainer: true,
    render: renderPrairieLearn,
  },
  { flag: 'exercism', what: "Exercism's results", inContainer: true, render: renderExercism },
  { flag: 'classroom50', what: "Classroom 50's result", render: renderClassroom50 },
];

export const CLASS_REPORTS: readonly ClassReport[] = [
  {
    file: 'grades.csv',
    render: ({ exercise, results }) => [
      (require('./grades-csv') as typeof import('./grades-csv')).renderGrades(exercise, results),
    ],
  },
  {
    file: 'report.html',
    render: (graded) =>
      (require('./html') as typeof import('./html')).renderClassPage({
        ...graded,
        title: graded.exercise.title,
      }),
  },
];
