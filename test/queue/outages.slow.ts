import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { classroom, RIGHT, WRONG } from '../classwork/support';
import { needs } from '../support/needs';
import { freePort, startKatabook, startRedis, startWorker, stopAll, until } from './support';

const STUDENTS = 60;

describe('a run on Redis with two workers', function () {
  needs('bubblewrap', 'redis');
  this.timeout(300_000);
  const room = classroom(
    Object.fromEntries(
      Array.from({ length: STUDENTS }, (_, i) => [
        `class/s${i}/Double.ts`,
        `${i % 3 ? RIGHT : WRONG} // ${i}`,
      ]),
    ),
  );
  let port, url, redis, workers, out;
  let runs = 0;

  const grade = (env = {}) =>
    startKatabook(['grade', 'sample', 'class', '--out', out, '--queue', url], room.cwd, env);
  const stored = (count: number) => {
    const cache = join(room.cwd, out, '.cache');
    return until(() => existsSync(cache) && readdirSync(cache).length > count);
  };
  const underWay = async (env = {}) => {
    const run = grade(env);
    await stored(8);
    return run;
  };
  const endsLikeLocal = async (run) => {
    expect(await run.ended, run.log()).to.equal(0);
    expect(room.read(`${out}/results.json`)).to.equal(room.read('out/results.json'));
  };

  before(() => room.grade());
  beforeEach(async () => {
    port = await freePort();
    url = `redis://127.0.0.1:${port}`;
    out = `run-${runs++}`;
    redis = await startRedis(port);
    workers = await Promise.all([startWorker(url), startWorker(url)]);
  });
  afterEach(stopAll);

  it('equals a local run when a worker is killed in the middle of a job', async () => {
    const run = await underWay();
    await workers[0].stop();
    await endsLikeLocal(run);
  });

  it('equals it when a worker freezes, and wakes after its jobs were given to the other', async () => {
    const run = await underWay();
    workers[0].child.kill('SIGSTOP');
    await stored(STUDENTS);
    workers[0].child.kill('SIGCONT');
    await endsLikeLocal(run);
  });

  it('equals it when Redis restarts with nothing saved', async () => {
    const run = await underWay();
    await redis.stop();
    await run.says('is not answering');
    await startRedis(port);
    await endsLikeLocal(run);
  });

  it('equals it when the coordinator is killed and run again', async () => {
    await (await underWay()).stop();
    expect(existsSync(join(room.cwd, out, 'results.json'))).to.equal(false);
    await endsLikeLocal(grade());
  });

  it('stops with a message when Redis stays away', async () => {
    const run = await underWay({ KATABOOK_QUEUE_PATIENCE: '3' });
    await redis.stop();
    expect(await run.ended).to.equal(2);
    expect(run.log()).to.include('has not answered for 3 s');
    expect(await workers[0].stop('SIGTERM')).to.equal(0);
  });

  it('leaves the rest ungraded when every worker is gone, and goes on once one is back', async () => {
    const run = await underWay({ KATABOOK_QUEUE_PATIENCE: '3' });
    await Promise.all(workers.map(({ stop }) => stop()));
    expect(await run.ended).to.equal(3);
    expect(run.log()).to.include('No worker is left');
    await startWorker(url);
    const again = grade();
    await endsLikeLocal(again);
  });
});
