import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { freePort, startKatabook, startRedis, stopAll } from '../queue/support';
import { needs } from '../support/needs';
import { smallClass } from './small-class';
import { follow, page } from './support';

describe('the page on many machines', () => {
  afterEach(stopAll);

  it('grades a class on a worker', async () => {
    needs('redis', 'bubblewrap');
    const port = await freePort();
    await startRedis(port);
    const cwd = smallClass();
    const text = page('docs/queue.md').replaceAll('queue.example.edu', `127.0.0.1:${port}`);
    await follow(text, cwd, {
      servers: { worker: (args) => startKatabook(args).says('Ready for jobs') },
    });
    const { submissions } = JSON.parse(readFileSync(join(cwd, 'results/results.json'), 'utf8'));
    expect(submissions.map(({ score }) => score)).to.deep.equal([10]);
  });
});
