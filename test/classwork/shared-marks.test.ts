import { execFile } from 'node:child_process';
import { rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'chai';
import { needs } from '../support/needs';
import { CASES, classroom, EXERCISE, RIGHT, WRONG } from './support';

const withStyle = (points) => ({
  'fixtures/sample/cases.yaml': `${CASES}- { name: Style, points: ${points}, manual: true }\n`,
});

describe('a mark', () => {
  needs('bubblewrap');

  it('keeps its share when points change, from the command or a sheet', async () => {
    const room = classroom({
      ...withStyle(4),
      'class/cy/Double.ts': `${WRONG} // too`,
      'marks/sample/one.csv': 'student,case,points\nbo,Style,3\ncy,,7',
    });
    await room.grade();
    await room.run('override', 'sample', '007', '--case', 'Style', '--points', '4');
    for (const [points, scores] of [
      [8, { '007': 18, bo: 9, cy: 9 }],
      [8, { '007': 18, bo: 9, cy: 9 }],
      [2, { '007': 12, bo: 4.5, cy: 6 }],
      [4, { '007': 14, bo: 6, cy: 7 }],
    ]) {
      room.write(withStyle(points));
      await room.grade();
      expect(room.scores()).to.eql(scores);
    }
    room.write({ ...withStyle(8), 'marks/sample/one.csv': 'student,case,points\nbo,Style,2' });
    expect((await room.grade()).stderr).to.include('Say which of them 2 is out of');
  });

  it('never shortens the deadline', async () => {
    const room = classroom({
      'exercises/sample/exercise.yaml': `${EXERCISE}late: { percentPerDay: 10 }\ntimezone: UTC`,
      'times.csv': 'student,time\n007,2026-03-08 12:00',
      'marks/sample/one.csv': 'student,due\n007,2026-03-04',
    });
    await room.grade('--due', '2026-03-02', '--times', 'times.csv');
    expect(room.scores()['007']).to.equal(6);
    await room.grade('--due', '2026-03-09');
    expect(room.results()['007']).to.deep.include({ score: 10, overrides: [] });
  });

  it('counts or stops the run, wherever it was saved', async () => {
    const sheet = 'student,points\nbo,8';
    const room = classroom({ 'exercises/other/exercise.yaml': EXERCISE });
    const marks = join(room.cwd, 'marks');
    for (const file of [
      'old/ta.csv',
      'Sample/ta.csv',
      'sample.csv',
      'sample/ta',
      'sample/ta.xlsx',
    ]) {
      room.write({ [`marks/${file}`]: sheet });
      if (file.endsWith('xlsx')) {
        room.write({ 'marks/sample/ta.csv': sheet });
        utimesSync(join(marks, 'sample/ta.csv'), 1e9, 1e9);
      }
      const { status, stderr } = await room.grade();
      expect([status, stderr.includes(`marks/${file}:`)], file).to.eql([2, true]);
      rmSync(marks, { recursive: true });
    }
    room.write({
      'marks/sample/ta.csv.txt': sheet,
      'marks/sample/notes.txt': 'Be kind.',
      'marks/README.md': 'One folder for each exercise.',
      'marks/other/ta.csv': 'student,points\n007,1',
      'marks/retired/ta.csv': 'student,case,points\n007,Rook,1',
    });
    await room.grade();
    expect(room.scores()).to.eql({ '007': 10, bo: 8 });
  });

  it('stays in its own section, even where two have the same id and work', async () => {
    const room = classroom({
      'friday/bo/Double.ts': WRONG,
      'friday/dee/Double.ts': `${RIGHT} // dee`,
    });
    const scoresIn = async (out, ...download) => {
      const run = await room.run('grade', 'sample', ...download, '--out', out, '--json');
      return run.status === 0 ? run.json().submissions.map(({ score }) => score) : run.stderr;
    };
    const mark = (...args) => room.run('override', 'sample', ...args, '--by', 'one');
    await room.grade();
    await mark('bo', '--points', '5', '--results', 'out');
    await mark('007', '--points', '9');
    expect(await scoresIn('fri', 'friday')).to.eql([3, 10]);
    await mark('bo', '--points', '6', '--results', 'fri');
    expect([await scoresIn('out'), await scoresIn('fri')]).to.eql([
      [9, 5],
      [6, 10],
    ]);
    expect(await scoresIn('fresh', 'class')).to.eql([9, 5]);

    expect((await mark('bo', '--comment', 'Whose?')).stderr).to.include('Give --results');
    room.write({ 'marks/sample/two.csv': 'student,case,points\nbo,Large,1' });
    expect(await scoresIn('out')).to.include('and of the section "fri"');
    room.write({ 'marks/sample/two.csv': 'student,case,points,section\nbo,Large,1,fry' });
    expect(await scoresIn('out')).to.include('No class has been graded as the section "fry"');
  });

  it("of format 1 is not taken for another term's student", async () => {
    const room = classroom({ 'marks/sample/one.csv': 'student,points,submission\nbo,5,0123abcd' });
    expect((await room.grade()).stderr).to.include('never had from "bo"');
  });

  it('is not lost when commands run at once, nor a comment to the next', async () => {
    const room = classroom();
    const writer = `
      const { writeMark } = require(${JSON.stringify(join(__dirname, '../../graders/classwork/override'))});
      const exercise = { id: 'sample', cases: [], languages: {} };
      (async () => {
        for (let count = 0; count < 40; count++)
          await writeMark(process.argv[1], exercise, { student: 'bo', by: 'one', comment: process.pid + ' ' + count });
      })();`;
    const start = () =>
      promisify(execFile)(process.execPath, ['-r', 'ts-node/register', '-e', writer, room.cwd]);
    await Promise.all([start(), start(), start()]);
    await room.grade();
    expect(new Set(room.results().bo.overrides.map(({ comment }) => comment)).size).to.equal(120);
  });
});
