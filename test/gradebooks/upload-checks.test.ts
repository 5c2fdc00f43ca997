import { existsSync, readFileSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { unzipSync } from 'fflate';
import { classroom, EXERCISE, RIGHT, WRONG } from '../classwork/support';
import { DOWNLOADS, under, zipOf } from '../support/downloads';
import { needs } from '../support/needs';
import { BRIGHTSPACE, lines, MOODLE } from './support';

const canvasWith = (max: number | string, ...grades: (number | string)[]) =>
  lines(
    'Student,ID,SIS Login ID,Section,Doubling (1)',
    `Points Possible,,,,${max}`,
    ...['Placeholder, Ada', 'Sample, Bo', 'Example, Cy'].map(
      (name, at) => `"${name}",${at + 1},s${at + 1},A,${grades[at] ?? ''}`,
    ),
  );
const TWO = { 'placeholderada_LATE_1_91_Double.ts': RIGHT, 'samplebo_2_92_Double.ts': WRONG };

function course(download, exported: string, files = {}) {
  const room = classroom({
    'exercises/sample/exercise.yaml': `${EXERCISE}late: { percentPerDay: 10 }\ntimezone: UTC\n`,
    ...under('download/', download),
    'export.csv': exported,
    ...files,
  });
  const path = (name: string) => join(room.cwd, name);
  const grade = (...args) =>
    room.run('grade', 'sample', 'download', '--gradebook', 'export.csv', '--out', 'out', ...args);
  return {
    ...room,
    path,
    async refusal(...args) {
      const { status, stderr } = await grade(...args);
      expect([status, existsSync(path('out'))], stderr).to.eql([2, false]);
      return stderr.replace(/\s+/g, ' ');
    },
    /** The grades in the upload, in order. */
    async upload(...args) {
      const { status, stderr } = await grade(...args);
      expect(status, stderr).to.equal(0);
      const [header, ...rows]: string[][] = parse(room.read('out/gradebook.csv'));
      const column = header.findIndex((cell) => /^(Grade$|Doubling)/.test(cell));
      return rows
        .filter(([first]) => first !== 'Points Possible')
        .map((row) => row[column])
        .join(' ');
    },
    feedback: () => Object.keys(unzipSync(readFileSync(path('out/feedback.zip')))),
  };
}

describe('an upload that the LMS could get wrong', () => {
  needs('bubblewrap');

  it('has no late penalty that Canvas may repeat, until a person rules that out', async () => {
    const room = course(TWO, canvasWith(10), { 'times.csv': 'student,time\n1,2026-03-03 12:00' });
    const late = ['--due', '2026-03-02', '--times', 'times.csv'];
    expect(await room.refusal(...late)).to.match(/student 1, .*--deduct-late/);
    expect(await room.upload(...late, '--deduct-late')).to.equal('9.00 3.00');
    expect(await room.upload()).to.equal('9.00 3.00');
  });

  it('needs a pass mark for a column that looks pass/fail, and a maximum to scale to', async () => {
    const room = course(TWO, '', { 'exercises/sample/exercise.yaml': EXERCISE });
    for (const exported of [canvasWith(1), canvasWith(20, 'complete'), canvasWith(20, 20, 0)]) {
      room.write({ 'export.csv': exported });
      expect(await room.refusal()).to.include('--pass-mark none');
    }
    expect(await room.refusal('--pass-mark', '6')).to.include('such as 60%');
    room.write({ 'export.csv': canvasWith('') });
    expect(await room.refusal()).to.include('--no-scale');

    room.write({ 'export.csv': canvasWith(20, 20, 0) });
    expect(await room.upload('--pass-mark', 'none')).to.equal('20.00 6.00');
    expect(await room.upload('--pass-mark', '30%')).to.equal('20.00 20.00');
    expect(await room.upload('--pass-mark', '31%')).to.equal('20.00 0.00');
    room.write({ 'export.csv': canvasWith(0) });
    expect(await room.upload()).to.equal('complete incomplete');
  });

  it('keeps a letter until asked, and never puts a zero for missing work over a grade', async () => {
    const room = course(TWO, canvasWith(10, 'B+', '', 7), {
      'exercises/sample/exercise.yaml': EXERCISE,
    });
    expect(await room.upload('--missing', 'zero')).to.equal('3.00');
    expect(await room.upload('--replace-text')).to.equal('10.00 3.00');
  });

  it("gives a Canvas group's score to every member, and needs to know them", async () => {
    const header =
      'name,canvas_user_id,user_id,login_id,sections,group_name,canvas_group_id,group_id';
    const room = course({ 'adasteam_LATE_1_91_Double.ts': RIGHT }, canvasWith(10), {
      'times.csv': 'student,time\n1,2026-03-03 12:00',
      'set.csv': lines(
        header,
        "Ada,1,,s1,A,Ada's Team,7,",
        "Bo,2,,s2,A,Ada's Team,7,",
        'Cy,3,,s3,A,,,',
      ),
      'other.csv': lines('login,team', 's1,Red', 's3,Red'),
      'twice.csv': lines('id,group', '1,Red', '1,Blue'),
    });
    const zero = ['--missing', 'zero'];
    expect(await room.refusal(...zero)).to.match(/adasteam \(1\).*--groups/);
    expect(await room.refusal(...zero, '--groups', 'other.csv')).to.include('adasteam (1)');
    expect(await room.refusal('--groups', 'twice.csv')).to.include('twice.csv:3:');
    const late = ['--due', '2026-03-02', '--times', 'times.csv', '--deduct-late'];
    expect(await room.upload(...zero, ...late, '--groups', 'set.csv')).to.equal('9.00 9.00 0.00');
    rmSync(room.path('set.csv'));
    expect(await room.upload()).to.equal('9.00 9.00 0.00');
    expect(room.feedback()).to.eql(['adasteam_1_91_feedback.txt']);
  });

  it("goes by Moodle's extension, and takes no points past one that it cannot read", async () => {
    const until = (date) =>
      MOODLE.replace(
        'bo@example.org,"Submitted for grading',
        `$& - Extension granted until: ${date}`,
      );
    const download = DOWNLOADS.moodle([
      { id: '7002', name: 'Bo Sample', files: { 'Double.ts': RIGHT } },
    ]);
    const room = course(download, until('3/4/2026 12:00'));
    expect(await room.refusal('--due', '2026-03-01')).to.match(
      /"3\/4\/2026 12:00", for student 7002/,
    );
    expect(await room.upload('--due', '2026-03-03')).to.equal('10.00');
    room.write({ 'export.csv': until('Monday, 2 March 2026, 11:59 PM') });
    expect(await room.upload('--due', '2026-03-01')).to.equal('9.00');
  });

  it("names a Moodle group's feedback for its importer", async () => {
    const worksheet = lines(
      'Identifier,Group,Grade,Maximum grade,Last modified (grade)',
      'Participant 1,Red,,10,-',
      'Participant 2,Red,,10,-',
    );
    const room = course({ 'Red_55_assignsubmission_file/Double.ts': RIGHT }, worksheet, {
      'exercises/sample/exercise.yaml': EXERCISE,
    });
    expect(await room.upload()).to.equal('10.00 10.00');
    expect(room.feedback()).to.eql(['Red_55_assignsubmission_file/feedback.txt']);
  });

  it("grades Brightspace's changed file with the helper from an earlier archive", async () => {
    const uses = (code) => `import { TWO } from './two';\n${code.replace('2', 'TWO')}`;
    const zip = zipOf(
      under('src/', { 'Double.ts': uses(WRONG), 'two.ts': 'export const TWO = 2;' }),
    );
    const attempts = [{ 'work.zip': zip }, { 'Double.ts': uses(RIGHT) }].map((files, day) => ({
      id: '1',
      name: 'Bo Sample',
      at: `2026-03-1${day}T10:00:00`,
      files,
    }));
    const room = course(DOWNLOADS.brightspace(attempts), BRIGHTSPACE, {
      'exercises/sample/exercise.yaml': EXERCISE,
    });
    expect(await room.upload()).to.equal('10');
  });

  it('is refused by the size of an export that is too large to read', async () => {
    const room = course(TWO, '');
    truncateSync(room.path('export.csv'), 3 * 2 ** 30);
    expect(await room.refusal()).to.include('at most 20 MB');
  });
});
