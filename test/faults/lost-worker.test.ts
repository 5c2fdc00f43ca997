import { expect } from 'chai';
import { FakeAgentGrader } from './fake-agent';
import { expectScore } from './support';
import { watchWorkers } from './victims';

describe('A worker thread that dies', () => {
  for (const awaited of ['ready', 'value', 'ended']) {
    it(`costs no marks while the reply "${awaited}" is on its way`, async () => {
      const workers = watchWorkers();
      const grader = new FakeAgentGrader({ jobs: 1 });
      // The second start is the one that a part waits for, since the first overlaps the build.
      let repliesToSpare = 1;
      try {
        const result = await grader.gradeWith(async (reply, line) => {
          if (awaited in reply && repliesToSpare-- === 0) {
            await Promise.all([...workers.alive].map((worker) => worker.terminate()));
            // Long enough, as a rule, for the next attempt to be waiting too.
            await new Promise((resolve) => setTimeout(resolve, 800));
          }
          line.send(JSON.stringify('ended' in reply ? { ...reply, reusable: false } : reply));
        });
        expectScore(result, '4/4');
        expect(repliesToSpare).to.be.below(0);
        expect(grader.open.size).to.equal(0);
      } finally {
        workers.stop();
        await grader.close();
      }
    });
  }
});
