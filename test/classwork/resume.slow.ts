import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { seededRandom } from '../../graders/runtime/protocol/seeds';
import { REPOSITORY } from '../support/files';
import { needs } from '../support/needs';
import { CASES, classroom, RIGHT, WRONG } from './support';

const KATABOOK = [
  process.execPath,
  '-r',
  join(REPOSITORY, 'scripts/register.js'),
  join(REPOSITORY, 'graders/cli/main.ts'),
];
const STUDENTS = 200;

function largeClass() {
  const sources = [
    RIGHT,
    WRONG,
    'export class Double { static of( }',
    'export class Double { static of() { process.exit(1); } }',
  ];
  const work = Array.from({ length: STUDENTS }, (_, index) => [
    `class/s${index}/Double.ts`,
    `${sources[index % 4]}\n// ${index}`,
  ]);
  return classroom(Object.fromEntries(work));
}

/** Everything that a run writes for people. */
function outputsIn(folder: string) {
  const names = readdirSync(folder, { recursive: true }).filter(
    (name) => /\.\w+$/.test(name) && !/^\.cache|previous/.test(name),
  );
  return Object.fromEntries(
    names.map((name) => [name, readFileSync(join(folder, name), 'latin1')]),
  );
}

describe('a run over a class', function () {
  needs('bubblewrap');
  this.timeout(15 * 60_000);

  it('ends the same after being killed at 20 random moments, and never leaves half a file', async () => {
    const room = largeClass();
    await room.grade();
    const earlier = room.read('out/results.json');
    room.write({
      'fixtures/sample/cases.yaml': CASES.replace('[3], returns: 6', '[5], returns: 10'),
    });
    await room.run('grade', 'sample', 'class', '--out', 'unbroken');

    const random = seededRandom(1);
    const progress = () =>
      readdirSync(join(room.cwd, 'out/.cache')).filter(
        (name) =>
          /^\w+\.json$/.test(name) && room.read(`out/.cache/${name}`).includes('Double.of(5)'),
      ).length;
    for (let kills = 1; kills <= 20; kills++) {
      const child = spawn(
        KATABOOK[0],
        [...KATABOOK.slice(1), 'grade', 'sample', 'class', '--out', 'out', '--jobs', '1'],
        { cwd: room.cwd, stdio: 'ignore' },
      );
      const exited = once(child, 'exit');
      // Two kills in three wait for new work to be stored, so that they fall all through the run; the last, near its outputs.
      const target =
        kills === 20 ? STUDENTS : progress() + (kills % 3 === 0 ? 0 : 1 + Math.floor(random() * 8));
      while (child.exitCode === null && progress() < target) await sleep(20);
      await sleep(random() * (kills % 3 === 0 ? 700 : 100));
      child.kill(kills % 2 === 0 ? 'SIGKILL' : 'SIGINT');
      const [, signal] = await exited;
      if (kills < 20)
        expect([signal !== null, room.read('out/results.json')]).to.deep.equal([true, earlier]);
    }

    const { status, json } = await room.grade('--json');
    expect(status).to.equal(0);
    expect(json().casesRun).to.be.below(5);
    expect(outputsIn(join(room.cwd, 'out'))).to.deep.equal(outputsIn(join(room.cwd, 'unbroken')));
    expect(readdirSync(join(room.cwd, 'out')).filter((name) => name.startsWith('.'))).to.deep.equal(
      ['.cache'],
    );
  });

  it('goes on from where a full disk stopped it', async () => {
    const room = largeClass();
    await room.run('grade', 'sample', 'class', '--out', 'unbroken');
    mkdirSync(join(room.cwd, 'small'));
    // The small disk exists only inside this wrapper, so what fitted on it is copied out.
    const script =
      '"$@" grade sample class --out small --no-sandbox; status=$?; cp -a small out; exit $status';
    const wrapper = [
      '--dev-bind',
      '/',
      '/',
      '--size',
      '1750000',
      '--tmpfs',
      join(room.cwd, 'small'),
      '--chdir',
      room.cwd,
    ];
    const { status, stderr } = spawnSync(
      'bwrap',
      [...wrapper, 'sh', '-c', script, 'sh', ...KATABOOK],
      { encoding: 'utf8' },
    );
    expect([status, existsSync(join(room.cwd, 'out/results.json'))]).to.deep.equal([2, false]);
    expect(stderr).to.include('the disk is full');

    expect((await room.grade('--json', '--no-sandbox')).json().casesRun).to.be.within(
      1,
      2 * STUDENTS - 100,
    );
    expect(room.read('out/grades.csv')).to.equal(room.read('unbroken/grades.csv'));
  });
});
