import { expect } from 'chai';
import { BASELINES } from '../../bench/baselines';
import { FULL_SAMPLE, RIGHT, solitaireClass } from '../../bench/classes/solitaire';
import { needs, needsFramework } from '../support/needs';
import { gradeWithBoth } from './support';

describe("the benchmark's baselines, beside the rubric in bubblewrap", function () {
  needs('bubblewrap', 'baselines');
  this.timeout(600_000);
  for (const baseline of BASELINES) {
    it(`${baseline.name} finds the same in ${baseline.language}, for every flaw`, async () => {
      needsFramework(baseline.language);
      const flawed = solitaireClass({ language: baseline.language, size: FULL_SAMPLE }).filter(
        ({ flaw }, place) => place === 0 || flaw !== RIGHT,
      );
      const { compare } = await gradeWithBoth(baseline, flawed);
      expect(compare()).to.equal(13);
    });
  }
});
