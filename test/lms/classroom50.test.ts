import { expect } from 'chai';
import { classroom, EXERCISE, RIGHT } from '../classwork/support';

const HEADER =
  'username,first_name,last_name,email,section,score,max_score,datetime,submission_tag,submitted_by,review_url,late,override';
const [ON_TIME, LATE] = ['2026-03-02T10:00:00Z', '2026-03-03T10:00:00Z'];
const DUE = ['--due', '2026-03-02T23:00:00Z'];

function row(login: string, name: string, time: string, repository: string, commit = 'aaaaaaa') {
  const link = `https://github.com/org/${repository}/compare/0000000...${commit}`;
  return `${login},${name},Test,,,1,1,${time},submit/x-${commit},${login},${link},false,`;
}

const SCORES = [
  HEADER,
  row('Ann-Lee', 'Ann', LATE, 'cs-1-double-ann-lee', 'bbbbbbb'),
  row('Ann-Lee', 'Ann', ON_TIME, 'cs-1-double-ann-lee'),
  row('lee', 'Lee', ON_TIME, 'cs-1-double-lee'),
  row('cy', 'Cy', LATE, 'cs-1-double-group-1'),
  row('di', 'Di', LATE, 'cs-1-double-group-1'),
  'ed,Ed,Test,,,,,,,,,,',
].join('\n');

function course(files: Record<string, string>) {
  const made = classroom({
    'clones/cs-1-double-ann-lee/Double.ts': RIGHT,
    'clones/cs-1-double-lee/Double.ts': RIGHT,
    'clones/cs-1-double-group-1/Double.ts': RIGHT,
    ...files,
  });
  made.write({ 'exercises/sample/exercise.yaml': `${EXERCISE}late: { percentPerDay: 10 }` });
  const grade = (...args: string[]) =>
    made.run('grade', 'sample', 'clones', '--out', 'out', ...DUE, ...args);
  return { ...made, grade };
}

describe("Classroom 50's download", function () {
  this.timeout(120_000);

  it('gives each clone its students and their latest time', async () => {
    const { grade, scores } = course({ 'clones/scores.csv': SCORES });
    const { stderr } = await grade('--times', 'clones/scores.csv');
    expect(scores(), stderr).to.deep.equal({ 'Ann-Lee': 9, lee: 10, cy: 9, di: 9 });
  });

  it('takes the time of the commit that a clone is at, and joins a gradebook by name', async () => {
    const head = (clone: string, commit: string) => ({
      [`clones/${clone}/.git/HEAD`]: 'ref: refs/heads/main\n',
      [`clones/${clone}/.git/refs/heads/main`]: `${commit.repeat(40)}\n`,
    });
    const { grade, read } = course({
      'clones/scores.csv': SCORES,
      ...head('cs-1-double-ann-lee', 'a'),
      ...head('cs-1-double-lee', 'c'),
      'roster.csv': 'id,name,grade\n1,Ann Test,\n2,Lee Test,\n3,Cy Test,\n4,Di Test,\n',
    });
    const { stdout, stderr } = await grade('--gradebook', 'roster.csv');
    expect(read('out/gradebook.csv').match(/\d+(?=(\.0+)?\s*$)/gm)).to.deep.equal([
      '10',
      '10',
      '9',
      '9',
    ]);
    expect(stdout + stderr).to.include('cs-1-double-lee is at a commit');
  });

  it("reads the web page's export as --times for plain clones", async () => {
    const { grade, scores } = course({
      'web.csv': [
        'name,usernames,score,max_score,submitted_at,commit',
        `Ann,ann-lee,1,1,${LATE},`,
        `Lee,lee,1,1,${ON_TIME},`,
        `Team,cy; di,1,1,${LATE},https://github.com/org/cs-1-double-group-1/commit/abc`,
        'Ed,ed,0,,,',
      ].join('\n'),
    });
    await grade('--times', 'web.csv');
    expect(scores()).to.deep.equal({
      'cs-1-double-ann-lee': 9,
      'cs-1-double-lee': 10,
      'cs-1-double-group-1': 9,
    });
  });
});
