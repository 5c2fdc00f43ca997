import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { OutFolder } from '../../graders/classwork/out-folder';
import { needs } from '../support/needs';
import { CASES, classroom, EXERCISE, RIGHT, WRONG } from './support';

const ROSTER =
  'Student,ID,Section,Doubling (1)\n    Points Possible,,,20\nOne Placeholder,007,A,\nTwo Placeholder,bo,A,\nThree Placeholder,cy,A,\n';

describe('grading a class', () => {
  needs('bubblewrap');
  it('writes every output, with nothing of a hidden case in the feedback until --reveal', async () => {
    const room = classroom();
    const { status, stdout } = await room.grade();
    expect(status).to.equal(0);
    expect(stdout).to.include('007').and.include('bo');
    expect(room.scores()).to.deep.equal({ '007': 10, bo: 3 });
    expect(readdirSync(join(room.cwd, 'out'))).to.have.members([
      '.cache',
      'feedback',
      'feedback.zip',
      'given',
      'grades.csv',
      'report.html',
      'results.json',
    ]);
    expect(room.read('out/feedback/bo.txt') + room.read('out/feedback/bo.html'))
      .to.include('Double.of(3)')
      .and.not.include('987654');
    await room.grade('--reveal');
    expect(room.read('out/feedback/bo.txt')).to.include('987654');
  });

  it('stops, and writes no result, unless the reference earns full marks', async () => {
    const room = classroom({ 'solutions/sample/typescript/Double.ts': WRONG });
    const { status, stderr } = await room.grade();
    expect(status).to.equal(2);
    expect(stderr).to.include('reference earns 3 of 10');
    expect(existsSync(join(room.cwd, 'out/results.json'))).to.equal(false);
  });

  it('goes on past work that it cannot place, and prints the command that mends it', async () => {
    const room = classroom({ "class/c y/it's/Double.ts": RIGHT, 'class/c y/z/Double.ts': WRONG });
    const { status, json } = await room.grade('--json');
    expect([status, room.scores()]).to.deep.equal([3, { '007': 10, bo: 3, 'c y': null }]);
    expect(json().concerns[0].command).to.equal(
      `katabook override sample 'c y' --file 'Double.ts=it'\\''s/Double.ts' --results out`,
    );
    await room.run(
      'override',
      'sample',
      'c y',
      '--file',
      "Double.ts=it's/Double.ts",
      '--results',
      'out',
    );
    expect([(await room.grade()).status, room.scores()['c y']]).to.deep.equal([0, 10]);
  });

  it('fills the gradebook to its own maximum, and leaves alone those with no score', async () => {
    const room = classroom({
      'export.csv': ROSTER.replace('cy,A,\n', 'cy,A,\nFour Placeholder,dee,A,\n'),
      'class/dee/notes.txt': 'Nothing yet.',
    });
    const cells = async (...args) => {
      await room.grade('--gradebook', 'export.csv', ...args);
      return room
        .read('out/gradebook.csv')
        .trim()
        .split('\n')
        .slice(2)
        .map((row) => row.split(','))
        .map((row) => `${row[1]} ${Number(row[3])}`);
    };
    expect(await cells()).to.deep.equal(['007 20', 'bo 6']);
    expect(await cells('--missing', 'zero', '--no-scale')).to.deep.equal([
      '007 10',
      'bo 3',
      'cy 0',
    ]);
    expect(room.results().cy).to.include({ status: 'missing', score: null });
  });

  it('refuses a folder that another run is using, or that holds another exercise', async () => {
    const room = classroom();
    const other = new OutFolder(join(room.cwd, 'out'));
    other.claim();
    expect(await room.grade())
      .to.include({ status: 2 })
      .and.have.property('stderr')
      .that.includes('Another run');
    other.release();
    room.write({ 'out/results.json': '{ "format": 1, "exercise": "chess", "submissions": [] }' });
    expect((await room.grade()).stderr).to.include('holds the results of chess');
    room.write({ 'out/results.json': '{' });
    expect((await room.grade()).stderr).to.include('not a results file');
  });

  it('keeps earlier results whole when a file cannot be written, and then goes on', async () => {
    const room = classroom();
    await room.grade();
    room.write({ 'class/bo/Double.ts': `${RIGHT} // mended` });
    rmSync(join(room.cwd, 'out/grades.csv'));
    mkdirSync(join(room.cwd, 'out/grades.csv'));
    expect(await room.grade())
      .to.include({ status: 2 })
      .and.have.property('stderr')
      .that.includes('grades.csv cannot be written');
    expect(room.scores().bo).to.equal(3);
    rmSync(join(room.cwd, 'out/grades.csv'), { recursive: true });
    expect([(await room.grade('--json')).json().casesRun, room.scores().bo]).to.deep.equal([0, 10]);
  });
});

describe('regrading', () => {
  needs('bubblewrap');
  it('reruns only what changed', async () => {
    const room = classroom();
    const casesRun = async (files = {}, ...args) => {
      room.write(files);
      return (await room.grade('--json', ...args)).json().casesRun;
    };
    expect(await casesRun()).to.equal(6);
    const first = room.read('out/results.json');
    expect([await casesRun(), room.read('out/results.json')]).to.deep.equal([0, first]);
    expect([await casesRun({}, '--no-cache'), room.read('out/results.json')]).to.deep.equal([
      6,
      first,
    ]);

    const cases = 'fixtures/sample/cases.yaml';
    expect([
      await casesRun({ [cases]: CASES.replace('points: 6', 'points: 8, hint: Think.') }),
      room.scores().bo,
    ]).to.deep.equal([0, 4]);
    expect(
      await casesRun({ [cases]: CASES.replace('[3], returns: 6', '[4], returns: 8') }),
    ).to.equal(3);
    expect(await casesRun({ 'class/bo/Double.ts': `${WRONG}\n` })).to.equal(2);
    expect(
      await casesRun({ 'exercises/sample/exercise.yaml': `${EXERCISE}limits: { seconds: 3 }` }),
    ).to.equal(6);

    const damage = readdirSync(join(room.cwd, 'out/.cache'), { recursive: true })
      .filter((name) => name.endsWith('.json'))
      .map((name) => `out/.cache/${name}`);
    expect(
      await casesRun(
        Object.fromEntries(
          damage.map((path) => [path, room.read(path).replaceAll('failed', 'passed').slice(1)]),
        ),
      ),
    ).to.equal(6);
  });

  it('previews old and new scores, keeps the higher on request, and voids a case', async () => {
    const room = classroom();
    await room.grade();
    const before = room.read('out/results.json');
    room.write({
      'fixtures/sample/cases.yaml': CASES.replace('[2], returns: 4', '[1], returns: 2'),
    });
    const { changes } = (await room.grade('--dry-run', '--json')).json();
    expect(changes.map(({ student, before, after }) => [student.id, before, after])).to.deep.equal([
      ['bo', 3, 0],
    ]);
    expect(room.read('out/results.json')).to.equal(before);

    for (let times = 0; times < 2; times++) {
      expect((await room.grade('--never-lower', '--json')).json().changes[0]).to.include({
        before: 3,
        after: 3,
        wouldBe: 0,
      });
    }
    room.write({ 'fixtures/sample/cases.yaml': CASES.replace('hidden: true', 'void: true') });
    await room.grade();
    expect(
      [room.results()['007'], room.results().bo].map(({ score, max }) => `${score}/${max}`),
    ).to.deep.equal(['6/6', '3/6']);
  });

  it("keeps a higher score, but never against a marker's correction", async () => {
    const room = classroom({ 'marks/sample/one.csv': 'student,case,points\n007,Small,6' });
    await room.grade('--never-lower');
    room.write({
      'fixtures/sample/cases.yaml': CASES.replace('[2], returns: 4', '[1], returns: 2'),
    });
    await room.grade();
    expect(room.scores()).to.deep.equal({ '007': 10, bo: 3 });

    room.write({ 'marks/sample/one.csv': 'student,case,points\nbo,Large,1\n007,Small,5' });
    const { concerns } = (await room.grade('--json', '--only', '007')).json();
    expect(concerns[0].message).to.include('has changed for student bo, whom --only passed over');
    expect(room.scores()).to.deep.equal({ '007': 9, bo: 3 });

    room.write({ 'marks/sample/one.csv': 'student,case,points\nbo,,9' });
    await room.grade();
    room.write({ 'marks/sample/one.csv': 'student,case,points\n' });
    await room.grade();
    expect(room.scores()).to.deep.equal({ '007': 10, bo: 0 });
  });

  it('tells of points that moved while a manual case is still unmarked', async () => {
    const cases = `${CASES}\n- { name: Style, manual: true }`;
    const room = classroom({ 'fixtures/sample/cases.yaml': cases });
    await room.grade();
    room.write({ 'fixtures/sample/cases.yaml': cases.replace('points: 4', 'points: 2') });
    expect((await room.grade('--dry-run')).stdout).to.match(/007 .* 10 .* 8 .* -2 so far/);
    expect((await room.grade('--json')).json().changes).to.deep.equal([
      { student: { id: '007', name: '007' }, before: 10, after: 8, soFar: true },
    ]);
  });

  it('merges --only into the earlier results, also from a download of just that student', async () => {
    const room = classroom();
    await room.grade();
    room.write({
      'class/007/Double.ts': WRONG,
      'class/bo/Double.ts': RIGHT,
      'late/cy/Double.ts': WRONG,
    });
    await room.grade('--only', 'bo');
    expect(room.scores()).to.deep.equal({ '007': 10, bo: 10 });
    await room.run('grade', 'sample', 'late', '--out', 'out', '--only', 'cy');
    expect(room.scores()).to.deep.equal({ '007': 10, bo: 10, cy: 3 });
    expect((await room.grade('--only', 'bob')).stderr).to.include('No student has the id "bob"');

    await room.grade();
    expect(room.scores()).to.deep.equal({ '007': 3, bo: 10, cy: 3 });
    const { concerns } = (await room.grade('--json', '--forget', 'downloads')).json();
    expect(concerns[0].student.id).to.equal('cy');
    expect(room.read('out/results.previous.json')).to.include('"cy"');
    expect(existsSync(join(room.cwd, 'out/feedback/cy.txt'))).to.equal(false);
  });
});
