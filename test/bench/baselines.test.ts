import { expect } from 'chai';
import { BASELINES } from '../../bench/baselines';
import { solitaireClass } from '../../bench/classes/solitaire';
import { needs } from '../support/needs';
import { gradeWithBoth } from './support';

describe("the benchmark's pytest baseline, beside Python in bubblewrap", () => {
  needs('python', 'bubblewrap', 'pytest');
  it('agrees with the rubric, and any difference is noticed', async () => {
    const pytest = BASELINES.find(({ name }) => name === 'pytest');
    const five = solitaireClass({ language: 'python', size: 5 });
    const { verdicts, compare } = await gradeWithBoth(pytest, [five[0], five[1], five[4]]);
    expect(compare()).to.equal(3);

    const [right, wrong, broken] = verdicts;
    const differing = {
      'a verdict': [right, right, broken],
      'a missing test': [right.slice(1), wrong, broken],
      'a test too many': [[...right, ['another', true]], wrong, broken],
      'what compiles': [right, wrong, right],
    };
    for (const [what, theirs] of Object.entries(differing))
      expect(() => compare(theirs), what).to.throw(/The verdicts on student-\d+ .* differ/);
  });
});
