import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { parseAddress } from '../../graders/queue/address';
import { Dispatcher } from '../../graders/queue/dispatcher';
import { type WorkerInfo, register, unregister } from '../../graders/queue/registry';
import { groupsFor } from '../../graders/queue/worker-groups';
import { engineId } from '../../graders/system/engine-id';
import { CASES, classroom, EXERCISE, RIGHT, WRONG } from '../classwork/support';
import { katabook } from '../support/cli';
import { folderWith, writeFiles } from '../support/files';
import { courseWith } from '../support/grade';
import { needs } from '../support/needs';
import {
  freePort,
  startKatabook,
  startRedis,
  startWorker,
  stopAll,
  until,
  withClient,
} from './support';

const PASSWORD = 'p@ss/word#1';
const advert = (more: Partial<WorkerInfo>): WorkerInfo => ({
  id: 'one',
  engine: engineId(),
  sandbox: 'bubblewrap',
  jobs: 1,
  runtimes: {},
  ...more,
});

describe('two workers on Redis, in all three languages', () => {
  needs('java', 'python', 'bubblewrap', 'redis');
  let url: string;
  let workers: Awaited<ReturnType<typeof startWorker>>[];

  before(async () => {
    const port = await freePort();
    url = `redis://:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}/2`;
    await startRedis(port, '--requirepass', PASSWORD);
    workers = await Promise.all([
      startWorker(url),
      startWorker(`redis://127.0.0.1:${port}/2`, { KATABOOK_QUEUE_PASSWORD: PASSWORD }),
    ]);
  });
  after(stopAll);

  it("give a local run's results and coverage, and a regrade runs nothing", async () => {
    const room = classroom({
      'exercises/sample/exercise.yaml':
        'languages: { typescript: { files: [Double.ts] }, java: { files: [Double.java] }, python: { files: [double.py] } }',
      'class/java/Double.java': 'class Double { static int of(int n) { return 2 * n; } }',
      'class/broken/Double.java': 'class Double { static int of(int n) { return n +; } }',
      'class/python/double.py': 'def of(n):\n    return n // (n - 2)\n',
      'class/essay/essay.txt': 'No code.',
    });
    const local = await room.run('grade', 'sample', 'class', '--out', 'local', '--coverage');
    const queued = await room.grade('--queue', url, '--coverage');
    expect(room.scores()).to.deep.equal({
      '007': 10,
      bo: 3,
      broken: 0,
      essay: null,
      java: 10,
      python: 0,
    });
    expect(room.results().java.coverage.lines.covered).to.equal(1);
    for (const file of ['results.json', 'grades.csv', 'feedback/python.txt'])
      expect(room.read(`out/${file}`)).to.equal(room.read(`local/${file}`));
    expect(queued.status).to.equal(local.status);
    expect((await room.grade('--queue', url, '--coverage', '--json')).json().casesRun).to.equal(0);
  });

  it("record a local run's steps, and a regrade records nothing", async () => {
    const room = classroom();
    await room.run('grade', 'sample', 'class', '--out', 'local', '--steps');
    await room.grade('--queue', url, '--steps');
    expect(room.read('out/feedback/bo.html'))
      .to.include('Step by step')
      .and.equal(room.read('local/feedback/bo.html'));
    const before = room.recordings();
    await room.grade('--queue', url);
    expect(room.recordings()).to.have.length(1).and.deep.equal(before);
  });

  it('run a tool, with its tests listed from the reference', async () => {
    const run = `echo ok - there; grep -q '+ 2' {files} && printf 'not '; echo ok - doubles`;
    const cases = JSON.stringify([{ name: 'Tool', points: 4, tool: { run, report: 'tap' } }]);
    const room = classroom({ 'fixtures/sample/cases.yaml': cases });
    await room.grade('--queue', url);
    expect(room.scores()).to.deep.equal({ '007': 4, bo: 2 });
    expect((await room.grade('--queue', url, '--json')).json().casesRun).to.equal(0);
  });

  it("get a student's data files, and run again when only those change", async () => {
    const code = `import { readFileSync } from 'node:fs';
      export class Double { static of(n: number) { return n * readFileSync('factor.bin')[0]!; } }`;
    const room = classroom({ 'class/bo/Double.ts': code, 'class/bo/factor.bin': Buffer.of(2) });
    await room.grade('--queue', url);
    expect(room.scores().bo).to.equal(10);
    room.write({ 'class/bo/factor.bin': Buffer.of(3) });
    await room.grade('--queue', url);
    expect(room.scores().bo).to.equal(0);
  });

  it('get no job for what is remembered, and no more at once than --jobs says', async () => {
    const students = ['c', 'd', 'e', 'f', 'g', 'h'];
    const room = classroom(
      Object.fromEntries(students.map((id) => [`class/${id}/Double.ts`, `${WRONG} // ${id}`])),
    );
    const { dispatch } = Dispatcher.prototype;
    const jobs = { sent: 0, open: 0, most: 0 };
    Dispatcher.prototype.dispatch = function (...args) {
      jobs.sent++;
      jobs.most = Math.max(jobs.most, ++jobs.open);
      return dispatch.apply(this, args).finally(() => jobs.open--);
    };
    try {
      await room.grade('--queue', url, '--jobs', '3');
      // The eight students, and the reference.
      expect(jobs).to.deep.equal({ sent: 9, open: 0, most: 3 });

      room.write({
        'fixtures/sample/cases.yaml': CASES.replace('points: 6', 'points: 8'),
        'class/c/Double.ts': `${RIGHT} // mended`,
      });
      await room.grade('--queue', url);
      expect(room.scores()).to.include({ '007': 12, bo: 4, c: 12, d: 4 });
      expect(jobs.sent).to.equal(10);

      room.write({
        'fixtures/sample/cases.yaml': CASES.replace('[3], returns: 6', '[2], returns: 4'),
      });
      await room.grade('--queue', url);
      expect(room.scores()).to.include({ '007': 10, bo: 6, c: 10, d: 6 });
      expect(jobs.sent).to.equal(19);
    } finally {
      Dispatcher.prototype.dispatch = dispatch;
    }
  });

  it('grade a language that the exercise defines, as a local run does', async () => {
    const shell = (run: string) => `languages: { shell: { files: [double.sh], run: "${run}" } }`;
    const cwd = courseWith({
      exercise: shell('sh {main}'),
      cases: '- { name: Doubles, points: 10, run: double, stdin: "4\\n", stdout: "8\\n" }',
      course: {
        'class/right/double.sh': 'read n; echo $((n * 2))',
        'class/wrong/double.sh': 'read n; echo $((n + 2))',
      },
    });
    const grade = async (out: string, ...args: string[]) =>
      (
        await katabook(['grade', 'sample', 'class', '--out', out, '--json', ...args], { cwd })
      ).json().submissions;
    const queued = await grade('queued', '--queue', url);
    expect(queued.map(({ score }) => score)).to.deep.equal([10, 0]);
    expect(queued).to.deep.equal(await grade('local'));

    writeFiles(cwd, { 'exercises/sample/exercise.yaml': shell('no-such-runtime {main}') });
    const lacking = await grade('lacking', '--queue', url);
    expect(lacking.map(({ status }) => status)).to.deep.equal(['ungraded', 'ungraded']);
    expect(lacking[0].reason).to.include('no-such-runtime was not found');
    await until(() => workers.some(({ log }) => /graded here: no-such-runtime/.test(log())));
  });

  it('leave only the exercise in Redis, also where students hand in the same', async () => {
    const contents = () => withClient(url, (redis) => redis.keys('katabook:content:*'));
    const before = await contents();
    const room = classroom({
      'exercises/sample/exercise.yaml': EXERCISE.replace('Doubling', 'Doubling again'),
      ...Object.fromEntries(['c', 'd', 'e', 'f'].map((id) => [`class/${id}/Double.ts`, WRONG])),
    });
    await room.grade('--queue', url);
    expect(room.scores()).to.deep.equal({ '007': 10, bo: 3, c: 3, d: 3, e: 3, f: 3 });
    await until(async () => (await contents()).length === before.length + 1);
  });

  it('stop the run for a reference that loses marks', async () => {
    const room = classroom({ 'solutions/sample/typescript/Double.ts': 'export class Double {}' });
    const { status, stderr } = await room.grade('--queue', url);
    expect([status, stderr.includes('The reference earns 0 of 10')]).to.deep.equal([2, true]);
  });

  it('end when asked, never print the password, and leave nothing that does not expire', async () => {
    expect(await Promise.all(workers.map(({ stop }) => stop('SIGTERM')))).to.deep.equal([0, 0]);
    for (const { log } of workers) {
      expect(log(), log()).to.match(
        /with Java .*Python.*\nReady for jobs from redis:\/\/127[^]*Jobs done: [1-9]/,
      );
      expect(log()).not.to.match(/p(@|%40)ss/);
    }
    await withClient(url, async (redis) => {
      const keys = await redis.keys('*');
      expect(keys.filter((key) => key.includes(':content:'))).not.to.be.empty;
      for (const key of keys) expect(await redis.ttl(key), key).not.to.equal(-1);
    });
  });
});

describe('a Redis that cannot do the work', () => {
  needs('redis');
  let port: number;
  let url: string;
  const grade = (queue: string, env = {}) =>
    katabook(['grade', 'sample', 'class', '--out', 'out', '--queue', queue, '--json'], {
      cwd: classroom().cwd,
      env: { KATABOOK_QUEUE_PATIENCE: '1', ...env },
    });
  const withAdvert = (more: Partial<WorkerInfo>) =>
    withClient(url, async (redis) => {
      await register(redis, advert(more));
      return grade(url).finally(() => unregister(redis, advert(more)));
    });

  before(async () => {
    port = await freePort();
    url = `redis://:secret@127.0.0.1:${port}`;
    await startRedis(port, '--requirepass', 'secret');
  });
  after(stopAll);

  it('is named with the cause, and without the password', async () => {
    const causes = {
      [`redis://:secret@127.0.0.1:${await freePort()}`]: 'Check that it is running',
      [`redis://:secretive@127.0.0.1:${port}`]: 'refused the user or password',
      [`redis://127.0.0.1:${port}`]: 'wants a password',
      [`redis://:sec/ret@127.0.0.1:${port}`]: '--queue should be redis://',
      [url]: 'There is no worker on',
    };
    for (const [queue, cause] of Object.entries(causes)) {
      const { status, stderr } = await grade(queue);
      expect(stderr).to.include(cause).and.not.include('sec');
      expect(status).to.equal(2);
    }
    expect((await katabook(['worker', '--queue', url, url])).stderr).not.to.include('secret');
  });

  it('names both versions when its workers have another', async () => {
    const { status, stderr } = await withAdvert({ engine: '0.0.1+abc' });
    expect(stderr).to.include(`run Katabook 0.0.1+abc, and this is ${engineId()}`);
    expect(status).to.equal(2);
  });

  it('leaves work ungraded when no worker has its language', async () => {
    const { status, json } = await withAdvert({ runtimes: { python: '3' } });
    for (const { score, reason } of json().submissions)
      expect([score, /No worker on .* has TypeScript/.test(reason)]).to.deep.equal([null, true]);
    expect([status, json().submissions.length]).to.deep.equal([3, 2]);
  });
});

describe('a worker whose Redis has gone', () => {
  needs('bubblewrap', 'redis');
  after(stopAll);

  it('stops when it is asked to, with no stack trace', async () => {
    const port = await freePort();
    const redis = await startRedis(port);
    const worker = await startWorker(`redis://127.0.0.1:${port}`);
    await redis.stop();
    await worker.says('is not answering');
    // By then BullMQ has begun to make its connections anew.
    await sleep(7000);
    expect(await worker.stop('SIGTERM')).to.equal(0);
    expect(worker.log())
      .to.match(/Stopped/)
      .and.not.match(/ioredis|^\s+at /m);
  });
});

describe('Redis behind TLS, with bubblewrap', () => {
  needs('bubblewrap', 'redis');
  after(stopAll);

  it('is refused until its certificate is trusted, and then grades', async () => {
    const [key, certificate] = ['key.pem', 'certificate.pem'].map((name) =>
      join(folderWith(), name),
    );
    const request =
      'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-keyout', key, '-out', certificate], {
      stdio: 'ignore',
    });
    const port = await freePort();
    const files = ['--tls-cert-file', certificate, '--tls-key-file', key];
    await startRedis(0, '--tls-port', `${port}`, ...files, '--tls-auth-clients', 'no');
    const url = `rediss://127.0.0.1:${port}`;
    const room = classroom();
    expect((await room.grade('--queue', url)).stderr).to.include('NODE_EXTRA_CA_CERTS');

    const env = { NODE_EXTRA_CA_CERTS: certificate };
    await startWorker(url, env);
    const run = startKatabook(
      ['grade', 'sample', 'class', '--out', 'out', '--queue', url],
      room.cwd,
      env,
    );
    expect(await run.ended, run.log()).to.equal(0);
    expect(room.scores()).to.deep.equal({ '007': 10, bo: 3 });
  });
});

describe('the queue', () => {
  it('is not loaded by a run without it', async () => {
    needs('bubblewrap');
    const spy =
      "process.on('exit', () => console.log('loaded:', Object.keys(require.cache).filter((path) => /bullmq|ioredis/.test(path)).length))";
    const room = classroom({ 'spy.js': `if (require('worker_threads').isMainThread) ${spy}` });
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(room.cwd, 'spy.js'))}` };
    const run = startKatabook(['grade', 'sample', 'class', '--out', 'out'], room.cwd, env);
    expect(await run.ended, run.log()).to.equal(0);
    expect(run.log()).to.include('loaded: 0');
  });

  it('gives a language to the runtime with the most room', () => {
    const workers = [
      advert({ runtimes: { sample: '17' }, jobs: 3 }),
      advert({ runtimes: { sample: '21' }, jobs: 2 }),
      advert({ runtimes: { sample: '21' }, jobs: 2 }),
      advert({ jobs: 9 }),
    ];
    expect(groupsFor(workers, 'sample').map(({ runtime }) => runtime)).to.deep.equal(['21', '17']);
  });

  it('reads a user, a password, a database and an IPv6 host from its URL', () => {
    const { shown, options } = parseAddress('rediss://jo:a%2Fb@[::1]:7000/3', 'unused');
    expect(shown).to.equal('rediss://[::1]:7000/3');
    expect(options).to.include({ host: '::1', port: 7000, db: 3, username: 'jo', password: 'a/b' });
  });
});
