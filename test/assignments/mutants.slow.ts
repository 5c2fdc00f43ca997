import { expect } from 'chai';
import { mutateExercise } from '../../graders/authoring/mutation';
import { listExercises } from '../../graders/course/course';
import { readReference } from '../../graders/course/solutions';
import { LANGUAGES } from '../../graders/languages';
import { REPOSITORY } from '../support/files';
import { assignment, sharedGrader } from '../support/grade';
import { needs } from '../support/needs';

describe('the five assignments catch every planted bug that is not harmless', () => {
  for (const id of listExercises(REPOSITORY)) {
    for (const { id: language } of LANGUAGES) {
      it(`${id}, in ${language}`, async () => {
        needs(language);
        const [grader, exercise] = [sharedGrader(), await assignment(id)];
        const reference = await grader.grade(exercise, readReference(REPOSITORY, id, language)!);
        const { runs, findings } = await mutateExercise(grader, REPOSITORY, exercise, [reference]);
        const [{ mutants }] = runs;
        const survivors = mutants.filter(({ status }) => status === 'survived');
        expect(findings, survivors.map(({ diff }) => diff).join('\n')).to.deep.equal([]);
        expect(mutants.filter(({ status }) => status === 'caught')).to.have.length.above(10);
      }).timeout(30 * 60_000);
    }
  }
});
