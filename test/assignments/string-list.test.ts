import { expect } from 'chai';
import { needs } from '../support/needs';
import { variants } from './string-list.variants';
import { gradeStarter, runReference } from './support';
import { testVariants } from './variant';

describe('the string-list assignment', () => {
  for (const language of ['java', 'typescript', 'python']) {
    it(`has a ${language} starter that compiles and earns little`, async () => {
      needs(language);
      const { compileErrors, score, max } = await gradeStarter('string-list', language);
      expect(compileErrors).to.deep.equal([]);
      expect(max).to.equal(10);
      expect(score).to.be.within(0, 1);
    });

    it(`has a ${language} client that tries the list`, async () => {
      needs(language);
      const output = await runReference('string-list', language, 'FixdLenStringListClient');
      expect(output).to.include('String 0 is cat\nString 1 is dog\nString 2 is eel\n');
      expect(output).to.match(/Removed (cat|dog|eel); in the list: false/i);
    });
  }

  testVariants('string-list', variants, ({ quick }) => quick);
});
