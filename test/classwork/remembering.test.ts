import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { digestOf } from '../formats/stored';
import { needs } from '../support/needs';
import { CASES, classroom, EXERCISE, RIGHT, WRONG } from './support';

const POLICY = `${EXERCISE}late: { percentPerDay: 10 }\ntimezone: UTC\n`;
const EXPORT =
  'Student,ID,SIS Login ID,Section,Doubling (1)\n    Points Possible,,,,10\nOne Placeholder,007,one,A,\nTwo Placeholder,bo,two,A,\nThree Placeholder,cy,three,A,\n';
const LATE = ['--due', '2026-03-02 23:59', '--times', 'times.csv'];
const STRICTER = CASES.replace('[2], returns: 4', '[1], returns: 2');

function gradebookRoom(files = {}) {
  const room = classroom({
    'exercises/sample/exercise.yaml': POLICY,
    'export.csv': EXPORT,
    'times.csv': 'student,time\n007,2026-03-03 12:00\nbo,2026-03-02 23:59:30',
    ...files,
  });
  return {
    ...room,
    path: (name) => join(room.cwd, name),
    again: (...args) => room.run('grade', 'sample', ...args, '--out', 'out'),
    upload: () =>
      Object.fromEntries(
        room
          .read('out/gradebook.csv')
          .trim()
          .split('\n')
          .slice(2)
          .map((row) => [row.split(',')[1], Number(row.split(',').at(-1))]),
      ),
  };
}

describe('the results folder', () => {
  needs('bubblewrap');

  it('regrades by what it was given, though the originals are gone, until that is forgotten', async () => {
    const room = gradebookRoom();
    await room.grade('--gradebook', 'export.csv', ...LATE, '--missing', 'zero', '--never-lower');
    expect(room.upload()).to.eql({ '007': 9, bo: 3, cy: 0 });
    for (const name of ['class', 'export.csv', 'times.csv', 'out/.cache'])
      rmSync(room.path(name), { recursive: true });
    room.write({ 'fixtures/sample/cases.yaml': STRICTER });

    const { stdout } = await room.again();
    expect(stdout).to.match(/work of class\n.*--gradebook export.csv --due .* --never-lower\n/);
    expect(room.upload()).to.eql({ '007': 9, bo: 3, cy: 0 });
    await room.again('--forget', 'due', '--forget', 'never-lower', '--forget', 'missing');
    expect(room.upload()).to.eql({ '007': 10, bo: 0 });
    await room.again('--forget', 'gradebook');
    expect(readdirSync(room.path('out'))).to.include('outdated-gradebook.csv');
    expect(existsSync(room.path('out/gradebook.csv'))).to.equal(false);
  });

  it('reads edited times and a newer export, but no other file that took their place', async () => {
    const room = gradebookRoom({ 'exercises/sample/exercise.yaml': `${POLICY}due: 2026-03-02` });
    await room.grade('--gradebook', 'export.csv', '--times', 'times.csv');
    room.write({
      'times.csv': 'student,time\n007,2026-03-04 12:00',
      'export.csv': EXPORT.replace('two,A,', 'two,A,EX'),
    });
    await room.again();
    expect(room.upload()).to.eql({ '007': 8 });
    room.write({ 'export.csv': EXPORT.replaceAll('Placeholder', 'Other') });
    await room.again();
    expect(room.upload()).to.eql({ '007': 8 });
  });

  it('adds downloads up, by any id, and goes back to older work only when asked', async () => {
    const room = gradebookRoom({ 'late/two/Double.ts': RIGHT, 'late/cy/Double.ts': WRONG });
    await room.grade('--gradebook', 'export.csv', '--missing', 'zero');
    await room.again('late', '--only', 'bo');
    expect(room.upload()).to.eql({ '007': 10, bo: 10 });

    const { concerns } = (await room.grade('--json')).json();
    expect(room.upload()).to.eql({ '007': 10, bo: 10, cy: 3 });
    const { command } = concerns.find(({ student }) => student?.id === 'bo');
    await room.run(...command.split(' ').slice(1));
    await room.again('late');
    expect(room.upload()).to.eql({ '007': 10, bo: 3, cy: 3 });
  });

  it("goes by the LMS's times, which work from a plain folder keeps", async () => {
    const attempt = (folder, day, code) => ({
      [`${folder}/Doubling_bo_attempt_2026-03-0${day}-10-00-00_Double.ts`]: code,
    });
    const room = gradebookRoom({
      ...attempt('newer', 4, WRONG),
      ...attempt('older', 1, RIGHT),
      'mended/bo/Double.ts': `${RIGHT} // mended`,
    });
    await room.again('newer', '--due', '2026-03-02');
    await room.again('older');
    expect(room.scores()).to.eql({ bo: 1 });
    await room.again('mended');
    expect(room.scores()).to.eql({ bo: 8 });
  });

  it('keeps a copy of all work until a run that forgets it has finished', async () => {
    const room = gradebookRoom({ 'late/bo/Double.ts': `${RIGHT} // mended` });
    const copies = () => readdirSync(room.path('out/given/work')).length;
    await room.grade();
    await room.again('late');
    await room.again('late', '--forget', 'downloads', '--dry-run');
    expect(copies()).to.equal(3);

    room.write({ 'solutions/sample/typescript/Double.ts': WRONG });
    expect((await room.again('late', '--forget', 'downloads')).stderr).to.include(
      'reference earns',
    );
    expect(copies()).to.equal(3);
    room.write({ 'solutions/sample/typescript/Double.ts': RIGHT, 'out/given/work/notes.txt': '' });
    await room.again();
    await room.again('--no-cache');
    expect([copies(), room.scores()]).to.eql([2, { bo: 10 }]);
  });

  it('leaves work ungraded once its copy is damaged, until the download is given again', async () => {
    const room = gradebookRoom();
    await room.grade();
    for (const name of readdirSync(room.path('out/given/work')))
      room.write({ [`out/given/work/${name}`]: '{}' });
    expect([(await room.again()).status, room.scores()]).to.eql([3, { '007': null, bo: null }]);
    await room.grade();
    expect(room.scores()).to.eql({ '007': 10, bo: 3 });
  });

  it("refuses another class's download or gradebook, and takes a changed name", async () => {
    const moodle = (folder, name, code) => ({
      [`${folder}/${name}_assignsubmission_file/Double.ts`]: code,
    });
    const room = gradebookRoom({
      ...moodle('monday', 'Ada Placeholder_101', RIGHT),
      ...moodle('friday', 'Gus Sample_101', WRONG),
      'other.csv': EXPORT.replaceAll('Placeholder', 'Sample'),
      'strangers.csv': 'id\ndee',
      'more/dee/Double.ts': WRONG,
    });
    await room.again('monday');
    expect((await room.again('friday')).stderr).to.include('101 was Ada Placeholder');
    await room.again('friday', '--only', '101');
    expect(room.scores()).to.eql({ 101: 3 });

    rmSync(room.path('out'), { recursive: true });
    await room.grade('--gradebook', 'export.csv');
    expect((await room.grade('--gradebook', 'other.csv')).stderr).to.include('another class');
    expect((await room.again('more', '--gradebook', 'strangers.csv')).stderr).to.include(
      'Nobody whose work',
    );
  });

  it('reveals hidden cases to those named by --only, and for one run', async () => {
    const room = classroom({ 'class/cy/Double.ts': `${WRONG} // too` });
    const revealed = () =>
      ['bo', 'cy'].filter((id) => room.read(`out/feedback/${id}.txt`).includes('987654'));
    await room.grade();
    await room.grade('--only', 'bo', '--reveal');
    expect(revealed()).to.eql(['bo']);
    await room.grade('--only', 'cy');
    expect(revealed()).to.eql([]);
  });

  it('scales each result from its own maximum', async () => {
    const room = gradebookRoom();
    await room.grade('--gradebook', 'export.csv');
    room.write({ 'fixtures/sample/cases.yaml': CASES.replace('hidden: true', 'void: true') });
    expect((await room.again('--only', 'bo')).stdout).to.match(/3\/10 .* 3\/6 .* \+20% of the/);
    expect(room.upload()).to.eql({ '007': 10, bo: 5 });
    room.write({
      'fixtures/sample/cases.yaml': `${CASES}- { name: Style, points: 10, manual: true }`,
    });
    await room.again('--never-lower');
    expect(room.upload()).to.eql({ '007': 10, bo: 5 });
  });

  it('of format 1 keeps its penalties, its kept scores and the work that --only added', async () => {
    const room = gradebookRoom({ 'late/bo/Double.ts': RIGHT, 'late/cy/Double.ts': WRONG });
    await room.grade(...LATE);
    await room.again('late');
    rmSync(room.path('out/given'), { recursive: true });
    const before = digestOf(room.path('out'));
    expect((await room.again()).stderr).to.include('keeps no work');
    expect((await room.grade()).stderr).to.include('no deadline');
    expect((await room.grade('--due', '2026-03-02')).stderr).to.include('Give --times');
    expect(digestOf(room.path('out'))).to.equal(before);

    await room.grade(...LATE, '--gradebook', 'export.csv', '--missing', 'zero');
    await room.again();
    expect(room.upload()).to.eql({ '007': 9, bo: 10, cy: 3 });
  });

  it('is never written over a file of the user, and stays as it was when a run is refused', async () => {
    const room = gradebookRoom({
      'hw/gradebook.csv': EXPORT,
      'mine/grades.csv': 'mine',
      'pages/feedback/bo.txt': 'mine',
      'marks/sample/one.csv': 'student,points\nnobody,1',
    });
    const before = digestOf(room.cwd);
    for (const [out, cause, ...args] of [
      ['hw', 'is given to this run', '--gradebook', 'hw/gradebook.csv'],
      ['hw', "gradebook.csv is not Katabook's", '--gradebook', 'export.csv'],
      ['mine', "grades.csv is not Katabook's"],
      ['pages', "feedback is not Katabook's"],
      ['export.csv', 'is a file'],
      ['out', 'Give --gradebook too', '--column', 'Doubling'],
      ['class', 'is the download itself'],
      ['class/bo', "may hold a student's work"],
      ['out', 'No student has the id'],
    ]) {
      const { status, stderr } = await room.run('grade', 'sample', 'class', '--out', out, ...args);
      expect([status, stderr.includes(cause)], stderr).to.eql([2, true]);
    }
    expect([digestOf(room.cwd), existsSync(room.path('out'))]).to.eql([before, false]);

    rmSync(room.path('marks'), { recursive: true });
    await room.grade('--gradebook', 'export.csv');
    cpSync(room.path('export.csv'), room.path('out/gradebook.csv'));
    expect((await room.again()).stderr).to.include('was changed after Katabook wrote it');
  });
});
