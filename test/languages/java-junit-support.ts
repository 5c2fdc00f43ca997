import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import type { Exercise } from '../../graders/model/exercise';
import type { Result } from '../../graders/model/result';
import { type Files, REPOSITORY } from '../support/files';
import { courseWith } from '../support/grade';

const sample = (name: string) => readFileSync(join(REPOSITORY, 'test/data/junit', name), 'utf8');

export const PILE = sample('Pile.java');

/** The names of the tests that are switched on, by the sample's file. */
export const TESTS = {
  'PileTest.java': [
    ...['startsEmpty', 'peek leaves the top', 'refusesToPopNothing', 'refusesToPeekAtNothing'],
    ...['counts 1 items', 'counts 3 items', 'grows 1'],
    ...['again repetition 1 of 2', 'again repetition 2 of 2', 'tops by peek', 'tops by pop'],
    ...['assumes', 'settles', 'settlesInTime', 'settlesAtOnce', 'writes', 'with one item pops'],
  ],
  'OldPileTest.java': [
    ...['startsEmpty', 'peeks', 'refusesToPopNothing', 'assumes', 'settles'].map(
      (name) => `Plain ${name}`,
    ),
    ...['Rows counts[some]', 'Rows counts[some] (2)', 'Third testPops'],
  ],
};

/** An exercise that asks for Pile.java, with one of the samples or the given text as its suite. */
export function pileExercise(
  file: string,
  text = sample(file),
  jars: Files = {},
): Promise<Exercise> {
  const java = { files: ['Pile.java'], libraries: Object.keys(jars) };
  const course = courseWith({
    exercise: JSON.stringify({ languages: { java } }),
    cases: JSON.stringify([{ name: 'Suite', suite: { file } }]),
    fixtures: { [file]: text },
    course: {
      'solutions/sample/java/Pile.java': PILE,
      ...Object.fromEntries(
        Object.entries(jars).map(([path, bytes]) => [`exercises/sample/${path}`, bytes]),
      ),
    },
  });
  return readExercise(course, 'sample');
}

export function partsOf(result: Result) {
  expect(result.reason).to.equal(null);
  return result.cases[0].parts;
}

/** The status of each part that did not pass, by its name. */
export function failuresOf(result: Result): Record<string, string> {
  const failed = partsOf(result).filter(({ status }) => status !== 'passed');
  return Object.fromEntries(failed.map(({ name, status }) => [name, status]));
}
