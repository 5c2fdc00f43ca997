import { expect } from 'chai';
import { needs } from '../support/needs';
import { CASES, classroom, EXERCISE, WRONG } from './support';

const MANUAL = {
  'fixtures/sample/cases.yaml': `${CASES}- { name: Style, points: 5, manual: true }\n`,
};
const LATE = {
  'exercises/sample/exercise.yaml': `${EXERCISE}late: { percentPerDay: 10, graceMinutes: 15 }\ntimezone: America/New_York`,
};

describe("people's decisions", () => {
  needs('bubblewrap');
  it('complete a manual case, from the command or a spreadsheet, and survive a regrade', async () => {
    const room = classroom(MANUAL);
    expect((await room.grade('--json')).json().concerns[0].message).to.include(
      '"Style" is still to be marked for students 007, bo',
    );
    expect(room.results().bo).to.include({ status: 'incomplete', earned: 3, score: null });

    for (const points of ['1', '4'])
      await room.run(
        'override',
        'sample',
        'bo',
        '--case',
        'style',
        '--points',
        points,
        '--by',
        'Marker One',
      );
    await room.run('override', 'sample', 'bo', '--comment', '=1+1, "neat"', '--by', 'Marker One');
    expect(room.read('marks/sample/marker-one.csv')).to.equal(
      'student,case,points,due,comment,by,submission,max\nbo,Style,4,,,Marker One,,5\nbo,,,,"\'=1+1, ""neat""",Marker One,,\n',
    );
    // As Excel saves it in a locale with decimal commas, with the id's zeros lost.
    room.write({
      'marks/sample/two.csv': Buffer.from(
        '\ufeffStudent;Case;Points\r\n7;Style;2,5\r\nbo;Style;\r\n;;\r\n',
        'utf16le',
      ),
    });
    await room.grade('--no-cache');
    expect(room.scores()).to.deep.equal({ '007': 12.5, bo: 7 });
    expect(room.read('out/feedback/bo.txt')).to.include('=1+1, "neat"');
  });

  it("replace a case's points or the total, and record what they replaced", async () => {
    const room = classroom({
      'marks/sample/one.csv': 'student,case,points\nbo,Large,1.5\n007,,0\ncy,total,8',
      'class/cy/empty.txt': '',
    });
    expect((await room.grade()).status).to.equal(0);
    expect(room.scores()).to.deep.equal({ '007': 0, bo: 4.5, cy: 8 });
    expect(room.results()['007'].overrides[0]).to.include({ points: 0, was: 10 });
  });

  it('are refused, all at once, when unknown, unreadable or in conflict', async () => {
    const room = classroom({
      'marks/sample/one.csv':
        'student,case,points,due\nbo,Small,1\nbob,Small,1\nbo,Smal,1\nbo,Large,-1\n007,Large,40\nbo,,,03/04/2026\n,,1\nbo,Small,1,,a',
      'marks/sample/three.csv': 'student,pionts\nbo,1',
      'marks/sample/two.csv': 'student,case,points\nbo,Small,2',
      'marks/sample/four.xlsx': 'PK',
    });
    const { status, stderr } = await room.grade();
    expect(status).to.equal(2);
    for (const line of [
      'one.csv:3: No student has the id "bob"',
      'one.csv:4: No case is named "Smal"',
      'one.csv:5: "-1" is not a number of points',
      'one.csv:6: 40 is more than the 4 points',
      'one.csv:7: "03/04/2026" is not a time',
      'one.csv:8: This row names no student',
      'one.csv:9: This row has a cell under no header',
      'three.csv:1: Unknown column "pionts"',
      'two.csv:2: This conflicts with marks/sample/one.csv:2',
      'four.xlsx: Marks are read from CSV',
    ]) {
      expect(stderr).to.include(line);
    }
  });

  it('are checked by the command before it writes them', async () => {
    const room = classroom({ 'marks/sample/one.csv': 'student,case,points\nbo,Small,1' });
    const refusal = async (...args) =>
      (await room.run('override', 'sample', 'bo', '--by', 'two', ...args)).stderr;
    expect(await refusal()).to.include('nothing to record');
    expect(await refusal('--case', 'Small', '--points', '2')).to.include('conflicts with');
    expect(await refusal('--language', 'java')).to.include('no language');
    expect(await refusal('--points', '2', '--results', 'out')).to.include('holds no results');
  });

  it('are flagged once the work changes, until they are confirmed', async () => {
    const room = classroom({ 'marks/sample/one.csv': 'student,case,points,by\nbo,Small,5,one' });
    const concerns = async () => (await room.grade('--json')).json().concerns;
    expect(await concerns()).to.deep.equal([]);
    room.write({ 'class/bo/Double.ts': `${WRONG} // again` });
    expect((await concerns())[0].message).to.include('older submission');
    const [{ command }] = await concerns();
    expect(room.scores().bo).to.equal(5);
    await room.run(...command.split(' ').slice(1));
    expect(await concerns()).to.deep.equal([]);
  });
});

describe('lateness', () => {
  needs('bubblewrap');
  const times = { 'times.csv': 'student,time\n007,2026-03-09 00:30\nbo,2026-03-08T05:10Z' };

  it('is deducted under a policy, and recomputed when the deadline moves or is extended', async () => {
    const room = classroom({ ...LATE, ...times });
    const scores = async (due) =>
      (await room.grade('--times', 'times.csv', '--due', due)) && room.scores();
    expect(await scores('2026-03-07 23:59')).to.deep.equal({ '007': 8, bo: 3 });
    expect(room.results()['007']).to.deep.include({ earned: 10, late: { days: 2, penalty: 2 } });
    expect(await scores('2026-03-06 23:59')).to.deep.equal({ '007': 7, bo: 2 });
    await room.run('override', 'sample', '007', '--due', '2026-03-09', '--by', 'one');
    expect(await scores('2026-03-06 23:59')).to.deep.equal({ '007': 10, bo: 2 });
  });

  it('is only flagged without a policy, and never assumes a zone', async () => {
    const room = classroom(times);
    const args = ['--times', 'times.csv', '--due', '2026-03-07 23:59'];
    expect((await room.grade(...args)).stderr).to.include('names no time zone');
    await room.grade(...args, '--timezone', 'America/New_York');
    expect(room.results()['007']).to.deep.include({ score: 10, late: { days: 2, penalty: 0 } });
  });

  it('says so when there is no deadline or no time, rather than guess', async () => {
    const room = classroom(LATE);
    const concern = async (...args) =>
      (await room.grade('--json', ...args)).json().concerns[0].message;
    expect(await concern()).to.include('no deadline was given');
    expect(await concern('--due', '2020-01-01')).to.include('2 submissions are without a time');
    expect(room.scores()).to.deep.equal({ '007': 10, bo: 3 });
  });
});
