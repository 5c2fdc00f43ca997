// Six exercises, written from the docs alone and with no TypeScript. The scores were worked out from the rubrics.

import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { verifyExercise } from '../../graders/authoring/verify';
import { readExercise } from '../../graders/course/exercise';
import type { Result } from '../../graders/model/result';
import { filesUnder, foldersIn } from '../../graders/system/files';
import { jarOf } from '../docs/jar';
import { folderWith, REPOSITORY, writeFiles } from '../support/files';
import { sharedGrader, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

const DATA = join(REPOSITORY, 'test/data/own-course');

describe("an instructor's own course", () => {
  let course: string;
  before(() => cpSync(DATA, (course = folderWith()), { recursive: true }));

  /** Verifies the exercise, then grades each submission, which must earn these points, case by case. */
  async function grades(id: string, expected: Record<string, number[]>) {
    const exercise = await readExercise(course, id);
    const { findings, references } = await verifyExercise(sharedGrader(), course, exercise);
    const points = ({ cases }: Result) => cases.map(({ score }) => score);
    expect(findings).to.deep.equal([]);
    expect(references.map(points)).to.deep.equal([expected.right]);

    const results: Record<string, Result> = {};
    for (const name of foldersIn(join(course, 'submissions', id))) {
      const folder = join(course, 'submissions', id, name);
      const files = filesUnder(folder).map((path) => [path, readFileSync(join(folder, path))]);
      results[name] = await sharedGrader().grade(exercise, submissionOf(Object.fromEntries(files)));
    }
    const earned = Object.entries(results).map(([name, result]) => [name, points(result)]);
    expect(Object.fromEntries(earned)).to.deep.equal(expected);
    return results;
  }

  it('grades a generic Java deque with an iterator and a JUnit file', async () => {
    needs('java', 'junit');
    await grades('deque', { right: [8, 2], misspelled: [6, 2], 'shared-cursor': [5, 2] });
  });

  it('grades a Java simulation with a jar that keeps static state, and tiny values', async () => {
    needs('java');
    writeFiles(course, {
      'exercises/decay/lib/lab.jar': jarOf(join(DATA, 'library/lab/Clock.java')),
    });
    await grades('decay', {
      right: [4, 4, 2],
      'no-ticks': [4, 0, 0],
      'single-precision': [0, 4, 2],
    });
  });

  it('grades a Java method that changes an array in place', async () => {
    needs('java');
    await grades('compact', { right: [10], 'works-on-a-copy': [4], wipes: [2] });
  });

  it('grades a Java program that reads one CSV and writes another', async () => {
    needs('java');
    const results = await grades('averages', {
      right: [7, 3],
      'whole-numbers': [0, 3],
      'never-closes': [0, 0],
    });
    expect(results['never-closes']?.cases[0]?.parts[0]?.message).to.include(
      'averages.csv is empty',
    );
  });

  it('grades a Java guessing game, by dialogs and JUnit', async () => {
    needs('java', 'junit');
    await grades('hilo', { right: [4, 2, 4], swapped: [0, 2, 4], 'never-ten': [4, 2, 0] });
  });

  it('grades a C program', async () => {
    needs('cc');
    await grades('stats', {
      right: [1, 1, 2, 1],
      overflows: [1, 1, 0, 1],
      'starts-at-zero': [0, 1, 2, 1],
    });
  });
});
