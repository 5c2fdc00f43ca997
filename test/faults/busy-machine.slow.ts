import { expect } from 'chai';
import { spawn } from 'node:child_process';
import { listExercises } from '../../graders/course/course';
import { readMistakes, readReference } from '../../graders/course/solutions';
import { REPOSITORY } from '../support/files';
import { assignment, sharedGrader } from '../support/grade';
import { inEachLanguage } from './support';

const LONGEST_MS = 900_000;
/** It ends by itself in time, and as soon as its parent is gone. */
const BUSY_LOOP = `
  const [end, parent] = [Date.now() + ${LONGEST_MS}, ${process.pid}];
  while (Date.now() < end) {
    for (const until = Date.now() + 200; Date.now() < until; );
    process.kill(parent, 0);
  }`;

async function besideBusyProcesses<T>(count: number, action: () => Promise<T>): Promise<T> {
  const busy = Array.from({ length: count }, () =>
    spawn(process.execPath, ['-e', BUSY_LOOP], { stdio: 'ignore', env: {} }),
  );
  try {
    const outcome = await action();
    expect(
      busy.map(({ exitCode }) => exitCode),
      'all still busy',
    ).to.eql(Array(count).fill(null));
    return outcome;
  } finally {
    for (const child of busy) child.kill('SIGKILL');
  }
}

inEachLanguage('Beside eight busy processes', (language) => {
  for (const id of listExercises(REPOSITORY)) {
    it(`the known solutions of ${id} get the same results`, async function () {
      this.timeout(LONGEST_MS);
      const exercise = await assignment(id);
      const submissions = [
        readReference(REPOSITORY, id, language.id)!,
        ...readMistakes(REPOSITORY, exercise).map(({ submission }) => submission),
      ].filter((submission) => submission.language === language.id);
      const gradeAll = () =>
        Promise.all(submissions.map((submission) => sharedGrader().grade(exercise, submission)));

      const calm = await gradeAll();
      expect(calm[0].score).to.equal(calm[0].max);
      expect(await besideBusyProcesses(8, gradeAll)).to.eql(calm);
    });
  }
});
