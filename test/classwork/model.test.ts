import { expect } from 'chai';
import { needs } from '../support/needs';
import { followRandomWeeks } from './model/teacher';

describe('the upload', function () {
  needs('bubblewrap');
  this.timeout(10 * 60_000);

  it('is what the model gives after every run of some random weeks', async function () {
    const shape = { seed: 1, count: 4, runs: 12, killOneIn: 15 };
    const { runs, kills } = await followRandomWeeks(shape, this.timeout());
    expect(runs).to.be.above(20);
    expect(kills).to.be.above(0);
  });
});
