import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { needs } from '../support/needs';
import { gradeEdited, gradeStarter, runReference } from './support';
import { testVariants } from './variant';
import { variants } from './word-scramble.variants';

describe('the word-scramble assignment', () => {
  it('shrinks a failure to a message of two groups, in Java', async () => {
    needs('java');
    const file = 'WordScramble.java';
    const mistake = readFileSync(`solutions/word-scramble/wrong/left-part-waits/${file}`, 'utf8');
    const { cases } = await gradeEdited('word-scramble', 'java', [], { [file]: mistake });
    const [part] = cases.find(({ name }) => name === 'Generated messages')!.parts;
    expect(part!.call).to.match(/^WordScramble\.encode\("1[a-z]{2}1[a-z]{3}22"\)$/);
  });

  for (const language of ['java', 'typescript', 'python']) {
    it(`has a starter that compiles and earns nothing (${language})`, async () => {
      needs(language);
      const { compileErrors, score, max } = await gradeStarter('word-scramble', language);
      expect({ compileErrors, score, max }).to.deep.equal({
        compileErrors: [],
        score: 0,
        max: 100,
      });
    });

    it(`has a main that prints the golden (${language})`, async () => {
      needs(language);
      const golden = readFileSync('fixtures/word-scramble/word-scramble.csv', 'utf8');
      expect(await runReference('word-scramble', language, 'WordScramble')).to.equal(golden);
    });
  }

  testVariants('word-scramble', variants, ({ quick }) => quick);
});
