import { expect } from 'chai';
import { needs } from '../support/needs';
import { followRandomWeeks } from './model/teacher';

describe('the upload', function () {
  needs('bubblewrap');
  this.timeout(60 * 60_000);

  it('is what the model gives after every run of many random weeks, with many kills', async function () {
    const shape = { seed: 4, count: 8, runs: 16, killOneIn: 4 };
    const { runs, kills } = await followRandomWeeks(shape, this.timeout());
    expect(runs).to.be.above(50);
    expect(kills).to.be.above(8);
  });
});
