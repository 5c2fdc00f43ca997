import { expect } from 'chai';
import { listExercises } from '../../graders/course/course';
import { readMistakes, readReference } from '../../graders/course/solutions';
import { REPOSITORY } from '../support/files';
import { assignment, sharedGrader } from '../support/grade';
import { besideBusyProcesses, LONGEST_MS } from './busy';
import { inEachLanguage } from './support';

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
