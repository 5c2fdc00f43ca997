import { expect } from 'chai';
import { classroom, RIGHT } from '../classwork/support';
import { needs } from '../support/needs';
import { freePort, startRedis, startWorker, stopAll } from './support';

/** A script runs on the worker, so its machine can make right code fail. */
const CASES = `- { name: Doubles, points: 10, stdout: "4", script: "console.log(Double.of(process.env.BROKEN ? 1 : 2))" }`;

describe('a worker whose machine fails the reference', () => {
  needs('bubblewrap', 'redis');
  after(stopAll);

  it('grades nobody, and ends once the reference has passed on another', async () => {
    const port = await freePort();
    const url = `redis://127.0.0.1:${port}`;
    await startRedis(port);
    const ids = [...'cdefgh'];
    const room = classroom({
      'fixtures/sample/cases.yaml': CASES,
      ...Object.fromEntries(ids.map((id) => [`class/${id}/Double.ts`, `${RIGHT} // ${id}`])),
    });

    // Alone, it cannot be told from a broken reference.
    const broken = await startWorker(url, { BROKEN: '1' });
    expect((await room.grade('--queue', url)).stderr).to.include('The reference earns 0 of 10');

    const sound = await startWorker(url);
    expect((await room.grade('--queue', url)).status).to.equal(0);
    expect(Object.values(room.scores())).to.eql(Array(ids.length + 2).fill(10));
    expect(await broken.ended).to.equal(3);
    expect(broken.log()).to.match(/loses points here, in "Doubles"[^]*takes no more jobs/);
    expect(await sound.stop('SIGTERM')).to.equal(0);
  });
});
