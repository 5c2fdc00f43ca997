import { expect } from 'chai';
import { renamedClass } from '../../bench/classes/renamed';
import { BROKEN, FULL_SAMPLE, LANGUAGES, solitaireClass } from '../../bench/classes/solitaire';

const withoutLayout = (text: string) => text.replace(/\s/g, '');
const kinds = (values: unknown[]) => new Set(values.map((value) => JSON.stringify(value))).size;

describe("the benchmark's classes", () => {
  it('follow from their seed, and a small one starts a larger one', () => {
    for (const language of LANGUAGES) {
      const small = solitaireClass({ language, size: 10 });
      expect(solitaireClass({ language, size: 20 }).slice(0, 10)).to.deep.equal(small);
      expect(solitaireClass({ language, size: 10, seed: 2 })).not.to.deep.equal(small);
    }
  });

  it('differ in the code of every file, so that no cache can help', () => {
    for (const language of LANGUAGES) {
      const files = solitaireClass({ language, size: 300 }).flatMap(({ files }) =>
        Object.values<string>(files),
      );
      expect(kinds(files.map(withoutLayout)), language).to.equal(900);
      for (const exercise of ['chess', 'mind-game', 'string-list', 'word-scramble']) {
        const all = renamedClass({ exercise, language, size: 5 }).map(({ files }) => files);
        expect(kinds(all), `${exercise} in ${language}`).to.equal(5);
      }
    }
  });

  it('have one in ten that does not compile, and every flaw within the sample', () => {
    const flaws = solitaireClass({ language: LANGUAGES[0], size: 300 }).map(({ flaw }) => flaw);
    expect(flaws.filter((flaw) => flaw === BROKEN)).to.have.length(30);
    expect(kinds(flaws.slice(0, FULL_SAMPLE))).to.equal(kinds(flaws));
  });
});
