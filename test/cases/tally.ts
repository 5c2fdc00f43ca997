// A small exercise for suites in other systems' conventions.

import { readExercise } from '../../graders/course/exercise';
import type { Result } from '../../graders/model/result';
import { dedent, type Files } from '../support/files';
import { courseWith, sharedGrader, submissionOf } from '../support/grade';

export function courseOf(
  language: string,
  reference: Files,
  cases: string,
  fixtures: Files,
  more = {},
) {
  const setup = { files: Object.keys(reference), ...more };
  const solution = Object.entries(reference).map(([path, text]) => [
    `solutions/sample/${language}/${path}`,
    text,
  ]);
  return courseWith({
    exercise: JSON.stringify({ languages: { [language]: setup }, limits: { seconds: 1 } }),
    cases,
    fixtures,
    course: Object.fromEntries(solution),
  });
}

export async function graderOf(course: string) {
  const exercise = await readExercise(course, 'sample');
  return (files: Files) => sharedGrader().grade(exercise, submissionOf(files));
}

export const namesOf = ({ cases }: Result) =>
  cases.flatMap(({ parts }) => parts.map(({ name }) => name));

export const TALLY = dedent(`
  def double(n):
      return 2 * n
  def half(n):
      return n / 2
  def greet():
      print("hello")
`);
export const TALLIES = {
  right: TALLY,
  partly: TALLY.replace('2 * n', 'n * n'),
  floors: TALLY.replace('n / 2', 'n // 2').replace('hello', 'bye'),
  misnamed: TALLY.replace('half', 'halve'),
  empty: '',
};
export const LOOPING = TALLY.replace('return n / 2', 'while True: pass');
