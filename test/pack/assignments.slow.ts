import { expect } from 'chai';
import { packForStudents } from '../../graders/authoring/pack';
import type { ChecksSpec } from '../../graders/cases/checks/suite';
import { listExercises } from '../../graders/course/course';
import { readExercise } from '../../graders/course/exercise';
import { REPOSITORY } from '../support/files';
import { sharedGrader } from '../support/grade';
import { needs } from '../support/needs';
import { textsOf } from './support';

describe("the bundled assignments' packs for students, in all three languages", function () {
  needs('java', 'python');
  this.timeout(900_000);

  for (const id of listExercises(REPOSITORY)) {
    it(`${id} works without its hidden tests`, async () => {
      const exercise = await readExercise(REPOSITORY, id);
      const pack = await packForStudents(sharedGrader(), REPOSITORY, exercise);
      expect(pack.tried.map(({ status }) => status)).to.deep.equal(Array(3).fill('incomplete'));

      const code = Object.entries(textsOf(pack)).filter(([path]) => path.endsWith('.checks.ts'));
      for (const { spec } of exercise.cases.filter(
        ({ hidden, kind }) => hidden && kind === 'checks',
      ))
        for (const [path, text] of code)
          expect(text, path).not.to.include(`describe("${(spec as ChecksSpec).describe}"`);
    });
  }
});
