import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { needs } from '../support/needs';
import { gradeEdited, gradeStarter, runReference } from './support';
import { variants } from './solitaire.variants';
import { testVariants } from './variant';

describe('the solitaire assignment', () => {
  for (const [language, file] of [
    ['java', 'Club.java'],
    ['typescript', 'Club.ts'],
    ['python', 'club.py'],
  ] as const) {
    it(`keeps the marks for Person and Player when ${file} does not compile, in ${language}`, async () => {
      needs(language);
      const { score, reason, cases } = await gradeEdited('solitaire', language, [], {
        [file]: 'class Club ) {',
      });
      expect({ score, reason }).to.deep.equal({ score: 56, reason: null });
      const firstForClub = cases.findIndex(({ name }) => name === 'ClubDriver');
      const wanted = cases.map(({ max }, index) => (index < firstForClub ? max : 0));
      expect(cases.map(({ score }) => score)).to.deep.equal(wanted);
    });
  }

  for (const language of ['java', 'typescript', 'python']) {
    it(`has a starter that compiles and earns little (${language})`, async () => {
      needs(language);
      const { compileErrors, score, max } = await gradeStarter('solitaire', language);
      expect(compileErrors).to.deep.equal([]);
      expect(max).to.equal(100);
      expect(score).to.be.within(0, 10);
    });

    it(`has drivers that print the goldens (${language})`, async () => {
      needs(language);
      for (const name of ['Person', 'Player', 'Club']) {
        const golden = readFileSync(`fixtures/solitaire/${name.toLowerCase()}-driver.out`, 'utf8');
        expect(await runReference('solitaire', language, `${name}Driver`)).to.equal(golden);
      }
    });
  }

  testVariants('solitaire', variants, ({ quick }) => quick);
});
