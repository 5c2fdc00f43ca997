import { expect } from 'chai';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readExercise } from '../../graders/course/exercise';
import { Grader } from '../../graders/engine/grader';
import { FLOOR_SECONDS } from '../../graders/engine/time-limits';
import { findInterpreter } from '../../graders/languages/python/interpreter';
import { SORTERS, sortingCourse } from '../engine/sorting';
import { folderWith } from '../support/files';
import { statuses, submissionOf } from '../support/grade';
import { needs } from '../support/needs';
import { besideBusyProcesses } from './busy';
import { inEachLanguage, withEnvironment } from './support';

/** Expects the good sort to pass and the quadratic one to fail. Gives the good one's CPU seconds. */
async function expectToldApart(language: string, good = SORTERS[language].good): Promise<number> {
  const { file, quadratic } = SORTERS[language];
  const exercise = await readExercise(sortingCourse(language, good), 'sample');
  // A grader of its own, so that the reference is timed under the same conditions.
  const grader = new Grader();
  let seconds = 0;
  const onPart = (_, part, cpuSeconds) => (seconds += cpuSeconds);
  const results = await Promise.all([
    grader.grade(exercise, submissionOf({ [file]: good }), { onPart }),
    grader.grade(exercise, submissionOf({ [file]: quadratic })),
  ]).finally(() => grader.close());
  expect(results.map(statuses), results[0].reason ?? '').to.eql([
    ['passed', 'passed'],
    ['passed', 'timeout'],
  ]);
  return seconds;
}

inEachLanguage('timesReference, beside eight busy processes', (language) => {
  it('tells a quadratic sort from a good one', () =>
    besideBusyProcesses(8, () => expectToldApart(language.id)));
});

describe('timesReference, on an emulated processor', () => {
  needs('python', 'qemu');

  it('tells them apart, though the good one needs more than the floor', async () => {
    const { executable } = await findInterpreter();
    const python = join(folderWith({}), 'python');
    // Python takes its own path from its first argument, so that each agent is emulated too.
    const emulated = `/usr/bin/qemu-$(uname -m) -0 '${python}' '${executable}' "$@"`;
    writeFileSync(python, `#!/bin/sh\nexec ${emulated}\n`);
    chmodSync(python, 0o755);
    const seconds = await withEnvironment({ KATABOOK_PYTHON: python }, () =>
      expectToldApart('python', SORTERS.python.heapsort),
    );
    expect(seconds).to.be.above(FLOOR_SECONDS);
  });
});
