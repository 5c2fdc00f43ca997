import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { needs } from '../support/needs';
import { CASES, classroom, EXERCISE, RIGHT, WRONG } from './support';

const POLICY = `${EXERCISE}late: { percentPerDay: 10 }\ntimezone: UTC\ndue: 2026-03-02`;
const STYLE = '- { name: Style, points: 4, manual: true }\n';

function lateRoom(files = {}) {
  const room = classroom({ 'exercises/sample/exercise.yaml': POLICY, ...files });
  const again = (...args) => room.run('grade', 'sample', ...args, '--out', 'out');
  const refusal = async (...args) => {
    const { status, stderr } = await again(...args);
    expect(status).to.equal(2);
    return stderr;
  };
  return { ...room, again, refusal };
}

const attempt = (folder, day, code) => ({
  [`${folder}/Doubling_bo_attempt_2026-03-0${day}-10-00-00_Double.ts`]: code,
});

describe('a sequence of runs', () => {
  needs('bubblewrap');

  it('never lets older work from the LMS replace the mended copy of newer work', async () => {
    const room = lateRoom({
      ...attempt('newer', 4, WRONG),
      ...attempt('older', 1, `${WRONG} // older`),
      'mended/bo/Double.ts': RIGHT,
    });
    for (const download of ['newer', 'mended', 'older']) await room.again(download);
    expect(room.scores()).to.eql({ bo: 8 });
  });

  it("keeps a mark's share through a new price while the student has handed in nothing", async () => {
    const room = lateRoom({
      'roster.csv': 'id\n007\nbo\ncy',
      'marks/sample/ta.csv': 'student,case,points\ncy,Small,6',
      'late/cy/Double.ts': WRONG,
    });
    await room.grade('--gradebook', 'roster.csv');
    room.write({ 'fixtures/sample/cases.yaml': CASES.replace('points: 6', 'points: 12') });
    await room.again('late');
    expect(room.scores().cy).to.equal(12);
  });

  it("keeps a mark's share through a new price while --never-lower shows an older result", async () => {
    const cases = `${CASES}${STYLE}${STYLE.replace('Style', 'Tests')}`;
    const room = lateRoom();
    await room.grade('--never-lower');
    room.write({
      'fixtures/sample/cases.yaml': cases,
      'marks/sample/ta.csv': 'student,case,points\nbo,Style,4',
    });
    await room.again();
    room.write({
      'fixtures/sample/cases.yaml': cases.replace('Style, points: 4', 'Style, points: 8'),
      'marks/sample/more.csv': 'student,case,points\nbo,Tests,4',
    });
    await room.again();
    expect(room.scores().bo).to.equal(3 + 8 + 4);
  });

  it('deducts under --never-lower once an extension is withdrawn, but not for a new deadline', async () => {
    const room = lateRoom({
      ...attempt('first', 4, RIGHT),
      'marks/sample/ta.csv': 'student,due\nbo,2026-03-04',
    });
    await room.again('first', '--never-lower');
    room.write({ 'marks/sample/ta.csv': 'student,due' });
    await room.again();
    expect(room.scores()).to.eql({ bo: 8 });
    await room.again('--due', '2026-03-01');
    expect(room.scores()).to.eql({ bo: 8 });
  });

  it('keeps no score under --never-lower whose mark was withdrawn while the work is ungraded', async () => {
    const room = lateRoom({ 'marks/sample/ta.csv': 'student,case,points\nbo,Large,4' });
    await room.grade('--never-lower');
    room.write({ 'marks/sample/ta.csv': 'student,points', 'late/bo/Double.ts.pdf': '%PDF' });
    await room.again('late');
    expect(room.scores()).to.eql({ '007': 10, bo: null });
  });

  it('hides a row that has been hidden since a kept result was graded', async () => {
    const cases = (more) =>
      CASES.replace('args: [3], returns: 6', `args: [4321], returns: 8642${more}`);
    const room = lateRoom({ 'fixtures/sample/cases.yaml': cases('') });
    await room.grade();
    expect(room.read('out/feedback/bo.txt')).to.include('4321');
    room.write({ 'fixtures/sample/cases.yaml': cases(', hidden: true') + STYLE });
    await room.again('--never-lower');
    expect(room.scores().bo).to.equal(3);
    for (const file of ['bo.txt', 'bo.html'])
      expect(room.read(`out/feedback/${file}`)).not.to.include('4321');
  });

  it("adds up Brightspace's attempts from separate downloads, in either order", async () => {
    const files = {
      'first/7-1 - Bo Sample - Mar 1, 2026 905 AM/Double.ts':
        "import { BY } from './by';\nexport class Double { static of(n: number) { return n * BY; } }",
      'first/7-1 - Bo Sample - Mar 1, 2026 905 AM/by.ts': 'export const BY = 3;',
      'second/7-1 - Bo Sample - Mar 2, 2026 905 AM/by.ts': 'export const BY = 2;',
    };
    for (const downloads of [
      ['first', 'second'],
      ['second', 'first'],
    ]) {
      const room = lateRoom(files);
      for (const download of downloads) await room.again(download);
      expect(room.scores()).to.eql({ 7: 10 });
      await room.again();
      expect(room.scores()).to.eql({ 7: 10 });
    }
  });

  it('hides a case that has been hidden since a kept result was graded', async () => {
    const room = lateRoom({ 'fixtures/sample/cases.yaml': CASES.replace('hidden: true, ', '') });
    await room.grade();
    expect(room.read('out/feedback/bo.txt')).to.include('987654');
    room.write({ 'fixtures/sample/cases.yaml': CASES });
    await room.again('--only', '007');
    for (const file of ['bo.txt', 'bo.html'])
      expect(room.read(`out/feedback/${file}`)).not.to.include('987654');
  });

  it('gives no zero for work that a folder of format 1 graded and then dropped', async () => {
    const room = lateRoom({ 'roster.csv': 'id\n007\nbo\ncy', 'late/cy/Double.ts': RIGHT });
    await room.grade('--gradebook', 'roster.csv');
    await room.again('late');
    await room.grade('--forget', 'downloads');
    rmSync(join(room.cwd, 'out/given'), { recursive: true });
    await room.grade('--gradebook', 'roster.csv', '--missing', 'zero');
    expect(room.read('out/gradebook.csv')).to.include('bo').and.not.to.include('cy');
  });

  describe('with --times', () => {
    const times = (...days) =>
      ['student,time', ...days.map((day, index) => `10${index},2026-03-0${day} 10:00`)].join('\n');
    const canvasRoom = () =>
      lateRoom({
        'first/one_100_1_Double.ts': RIGHT,
        'first/two_101_2_Double.ts': WRONG,
        'second/one_100_3_Double.ts': `${RIGHT} // on time`,
        'second/two_LATE_101_4_Double.ts': RIGHT,
        'times.csv': times(1, 2),
      });

    it('refuses to give a late resubmission the time of the work that it replaces', async () => {
      const room = canvasRoom();
      await room.again('first', '--times', 'times.csv');
      cpSync(join(room.cwd, 'out'), join(room.cwd, 'copy'), { recursive: true });
      expect(await room.refusal('second')).to.include('(student 101)');
      expect(await room.refusal('second', '--times', 'times.csv')).to.include('(student 101)');
      const insisting = ['--forget', 'times', '--times', 'times.csv', '--out', 'copy'];
      expect((await room.run('grade', 'sample', 'second', ...insisting)).status).to.equal(0);
      room.write({ 'times.csv': times(1, 5) });
      await room.again('second');
      expect(room.scores()).to.eql({ 100: 10, 101: 7 });
    });

    it('refuses to upload work that is flagged as late and has no time', async () => {
      const room = canvasRoom();
      room.write({ 'roster.csv': 'id\n100\n101', 'times.csv': times(1, 5) });
      expect(await room.refusal('second', '--gradebook', 'roster.csv')).to.include(
        'does not say when student 101 handed in',
      );
      await room.again('second', '--gradebook', 'roster.csv', '--times', 'times.csv');
      expect(room.scores()).to.eql({ 100: 10, 101: 7 });
    });

    it("refuses next week's times under the same name", async () => {
      const room = canvasRoom();
      await room.again('first', '--times', 'times.csv');
      room.write({ 'times.csv': times(8, 9) });
      expect(await room.refusal()).to.include("another exercise's");
      await room.again('--times', 'out/given/times/times.csv');
      await room.again();
      expect(room.scores()).to.eql({ 100: 10, 101: 3 });
    });
  });

  describe("with Moodle's worksheet", () => {
    const worksheet = (day) =>
      `Identifier,Full name,Status,Grade,Maximum grade,Last modified (submission),Last modified (grade)\nParticipant 7,Bo Sample,Submitted for grading,,10.00,"${day} March 2026, 9:05 PM",-\n`;
    const [ON_TIME, LATE] = ['Monday, 2', 'Wednesday, 4'].map(worksheet);

    it('grades each work by its own time, or refuses', async () => {
      const room = lateRoom({
        'first/Bo Sample_7_assignsubmission_file/Double.ts': WRONG,
        'second/Bo Sample_7_assignsubmission_file/Double.ts': RIGHT,
        'sheet.csv': ON_TIME,
      });
      await room.again('first', '--gradebook', 'sheet.csv');
      for (const more of [[], ['--only', '7'], ['--gradebook', 'sheet.csv']])
        expect(await room.refusal('second', ...more)).to.include('Download the gradebook again');

      room.write({ 'sheet.csv': LATE });
      expect(await room.refusal()).to.include('Download the submissions again');
      await room.again('second');
      expect(room.scores()).to.eql({ 7: 8 });
      await room.again('first', '--only', '7');
      expect(room.scores()).to.eql({ 7: 3 });
    });
  });
});
