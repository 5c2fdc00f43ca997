import { expect } from 'chai';
import { readMistakes, readReference } from '../../graders/course/solutions';
import { katabook } from '../support/cli';
import { folderWith, REPOSITORY } from '../support/files';
import { assignment } from '../support/grade';
import { inEachLanguage } from './support';

const REPEATS = Number(process.env.ROUNDS ?? 20);

inEachLanguage('Repeats of check --json', (language) => {
  for (const id of ['string-list', 'mind-game']) {
    it(`print the same for the right and the wrong solutions of ${id}`, async function () {
      this.timeout(1_800_000);
      const submissions = [
        readReference(REPOSITORY, id, language.id)!,
        ...readMistakes(REPOSITORY, await assignment(id)).map(({ submission }) => submission),
      ].filter((submission) => submission.language === language.id);
      expect(submissions).to.have.length.above(1);

      for (const [index, { files, student }] of submissions.entries()) {
        const work = folderWith(Object.fromEntries(files.map(({ path, bytes }) => [path, bytes])));
        const check = () => katabook(['check', id, work, '--json', '--reveal']);
        const first = await check();
        expect(first.status, student.id).to.equal(index === 0 ? 0 : 1);
        for (let repeat = 1; repeat < REPEATS; repeat++) {
          expect((await check()).stdout, student.id).to.equal(first.stdout);
        }
      }
    });
  }
});
