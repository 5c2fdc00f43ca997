// The files that can be made of results. Each is loaded only when it is asked for.

import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { ClassPage } from './html/class-page';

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
  {
    flag: 'junit',
    what: 'JUnit XML',
    render: (result) => (require('./junit') as typeof import('./junit')).renderJUnit(result),
  },
  {
    flag: 'tap',
    what: 'TAP',
    render: (result) => (require('./tap') as typeof import('./tap')).renderTap(result),
  },
  {
    flag: 'markdown',
    what: 'the table as Markdown',
    render: (result) =>
      (require('./platforms/markdown') as typeof import('./platforms/markdown')).renderMarkdown(
        result,
      ),
  },
  {
    flag: 'prairielearn',
    what: "PrairieLearn's results",
    inContainer: true,
    render: (result) =>
      (
        require('./platforms/prairielearn') as typeof import('./platforms/prairielearn')
      ).renderPrairieLearn(result),
  },
  {
    flag: 'exercism',
    what: "Exercism's results",
    inContainer: true,
    render: (result) =>
      (require('./platforms/exercism') as typeof import('./platforms/exercism')).renderExercism(
        result,
      ),
  },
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
