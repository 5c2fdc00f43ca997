import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { ShardedGrader } from '../../graders/engine/shards';
import { folderWith } from '../support/files';
import { courseWith, sharedGrader, statuses, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

const box = (...body: string[]) =>
  submissionOf({
    'box.py': ['import time', 'def id(n):', ...body.map((line) => `    ${line}`), ''].join('\n'),
  });

const exerciseWith = (seconds: number, rows = [0, 1]) =>
  readExercise(
    courseWith({
      exercise: `{ languages: { python: { files: [box.py] } }, limits: { seconds: ${seconds} } }`,
      cases: JSON.stringify([
        { name: 'Rows', call: 'Box.id', rows: rows.map((n) => ({ args: [n], returns: n })) },
      ]),
    }),
    'sample',
  );

describe('a grader with more jobs than one thread can supervise', () => {
  needs('python');
  let grader: ShardedGrader;
  beforeEach(() => void (grader = new ShardedGrader({ jobs: 5 })));
  afterEach(() => grader.close());
  const pids = (): number[] => grader['shards'].map((shard) => shard['child'].pid);

  it('gives what one process gives, from two that end with it', async () => {
    const exercise = await exerciseWith(0.2);
    const bodies = [
      ['return n'],
      ['return 0'],
      ['return ('],
      ['while n: pass', 'return n'],
      ['exit()'],
    ];
    const works = bodies.map((body) => box(...body));
    let timeouts = 0;
    const onTimeout = () => timeouts++;
    const results = await Promise.all(
      works.map((work) => grader.grade(exercise, work, { onTimeout })),
    );
    expect(results).to.eql(
      await Promise.all(works.map((work) => sharedGrader().grade(exercise, work))),
    );
    expect([statuses(results[3]), timeouts]).to.eql([['passed', 'timeout'], 1]);
    expect(pids()).to.have.length(2);
    await grader.close();
    for (const pid of pids()) expect(() => process.kill(pid, 0)).to.throw('ESRCH');
  });

  it('starts no process for what is cached', async () => {
    const [exercise, cached] = [await exerciseWith(2), { cases: {} }];
    const store = { withEntry: (_, use) => use(cached) };
    const first = await sharedGrader().grade(exercise, box('return n'), { store });
    expect(await grader.grade(exercise, box('return n'), { store })).to.eql(first);
    expect(pids()).to.eql([]);
  });

  it('grades on when a process is killed', async () => {
    let kills = 0;
    const onTimeout = () => kills++ === 0 && process.kill(pids()[0], 'SIGKILL');
    const work = box('while n: pass', 'return n');
    const result = await grader.grade(await exerciseWith(0.2, [1, 2, 0]), work, { onTimeout });
    expect(statuses(result)).to.eql(['timeout', 'timeout', 'passed']);
    expect(kills).to.be.above(2);
  });

  it('pauses every process for a part that runs again alone', async () => {
    // With no sandbox, each run can note in one file when it starts and ends.
    grader = new ShardedGrader({ jobs: 5, isolate: false });
    const log = `${folderWith()}/log`;
    const note = (text: string) =>
      `with open(${JSON.stringify(log)}, "a") as f: f.write("${text}\\n")`;
    const doubtful = box(
      `runs = open(${JSON.stringify(log)}, "a+"); runs.seek(0); is_first = "doubt" not in runs.read()`,
      'if is_first:',
      `    ${note('doubt')}`,
      '    end = time.process_time() + 1.3',
      '    while time.process_time() < end: pass',
      'elif n == 0:',
      `    ${note('alone')}`,
      '    time.sleep(1.5)',
      `    ${note('alone')}`,
      'return n',
    );
    const others = [1, 2, 3, 4].map((id) =>
      box(note(`other ${id}`), 'time.sleep(0.5)', 'return n'),
    );
    const exercise = await exerciseWith(1, [...Array(24).keys()]);
    const results = await Promise.all(
      [doubtful, ...others].map((work) => grader.grade(exercise, work)),
    );
    expect(new Set(results.flatMap(statuses))).to.eql(new Set(['passed']));
    expect(pids()).to.have.length(2);
    expect(readFileSync(log, 'utf8')).to.match(/\nalone\nalone\n[^]*other/);
  });
});
