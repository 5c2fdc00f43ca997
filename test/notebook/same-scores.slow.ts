import { expect } from 'chai';
import { listExercises } from '../../graders/course/course';
import { readMistakes, readReference } from '../../graders/course/solutions';
import { LANGUAGES } from '../../graders/languages';
import type { Result } from '../../graders/model/result';
import { openKernel } from '../../graders/notebook/kernel';
import { REPOSITORY } from '../support/files';
import { assignment, sharedGrader } from '../support/grade';
import { needs } from '../support/needs';

const scoresOf = (result?: Result) =>
  result?.cases.map(({ name, status, score, max }) => ({ name, status, score, max })) ?? [];

describe('the notebook and check give the same scores', () => {
  for (const id of listExercises(REPOSITORY)) {
    for (const language of LANGUAGES) {
      it(`on every known solution of ${id} in ${language.name}`, async function () {
        needs(language.id);
        this.timeout(900_000);
        const exercise = await assignment(id);
        const mistakes = readMistakes(REPOSITORY, exercise)
          .map(({ submission }) => submission)
          .filter((submission) => submission.language === language.id);

        for (const submission of [readReference(REPOSITORY, id, language.id)!, ...mistakes]) {
          const checked = await sharedGrader().grade(exercise, submission);
          expect(checked.status, submission.student.id).to.equal('graded');
          const kernel = openKernel(sharedGrader(), exercise, submission);
          const check = async (names: string[]) =>
            (await kernel.run({ fence: 'check', text: names.join('\n') })).result;
          try {
            // The later cases go first, so that they run without those before them.
            const names = exercise.cases.map(({ name }) => name);
            const later = await check(names.splice(Math.floor(names.length / 2)));
            const earlier = names.length > 0 ? await check(names) : undefined;
            expect([...scoresOf(earlier), ...scoresOf(later)], submission.student.id).to.eql(
              scoresOf(checked),
            );
            expect(await check([]), submission.student.id).to.include({
              score: checked.score,
              max: checked.max,
            });
          } finally {
            await kernel.close();
          }
        }
      });
    }
  }
});
