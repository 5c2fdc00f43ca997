// A download and an export go in. What comes out is read by each importer's own rules.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { classroom, EXERCISE, RIGHT, WRONG } from '../classwork/support';
import { DOWNLOADS, zipOf } from '../support/downloads';
import { needs } from '../support/needs';
import { BLACKBOARD, BRIGHTSPACE, CANVAS, GERMAN_MOODLE, lines, MOODLE, utf16 } from './support';

/** Ada earns 10 and Bo earns 3. Cy hands nothing in. */
const works = (ada: string, bo: string) => [
  { id: ada, name: 'Ada Placeholder', files: { 'Double.ts': RIGHT } },
  { id: bo, name: 'Bo Sample', files: { 'Double.ts': WRONG } },
];

async function roundTrip(download, exported, { file = 'export.csv', args = [] as string[] } = {}) {
  const room = classroom({
    'exercises/sample/exercise.yaml': `${EXERCISE}late: { percentPerDay: 10 }\ntimezone: UTC\n`,
    'download.zip': zipOf(download),
    [file]: exported,
  });
  const run = await room.run(
    'grade',
    'sample',
    'download.zip',
    '--gradebook',
    file,
    '--out',
    'out',
    '--json',
    ...args,
  );
  const bytes = (name: string) => readFileSync(join(room.cwd, 'out', name));
  return {
    ...run,
    bytes,
    results: room.results,
    rows: (name = 'gradebook.csv'): string[][] => parse(bytes(name), { bom: true }),
    concerns: () =>
      run
        .json()
        .concerns.map(({ message }) => message)
        .join('\n'),
    /** The score that each file in feedback.zip tells of, by what `owner` makes of its path. */
    feedback: (owner = (path: string) => path) =>
      Object.fromEntries(
        Object.entries(unzipSync(bytes('feedback.zip'))).map(([path, text]) => [
          owner(path),
          /Score: (\S+)/.exec(strFromU8(text))[1],
        ]),
      ),
  };
}

describe('from download to upload', () => {
  needs('bubblewrap');
  it('Canvas', async () => {
    const trip = await roundTrip(
      DOWNLOADS.canvas(works('4101', '4102')),
      `\uFEFF${CANVAS.replace('10.00', '20.00')}`,
    );
    const [header, posting, points, ...students] = trip.rows();
    expect(header).to.deep.equal([
      'Student',
      'ID',
      'SIS User ID',
      'SIS Login ID',
      'Section',
      'Doubling (5501)',
    ]);
    expect([posting[5], points[0], points[5]]).to.deep.equal([
      'Manual Posting',
      '    Points Possible',
      '20.00',
    ]);
    expect(students.map((row) => [row[1], row[5]])).to.deep.equal([
      ['4101', '20.00'],
      ['4102', '6.00'],
    ]);
    expect(trip.bytes('gradebook.csv').toString()[0]).to.equal('\uFEFF');

    const userAndAttachment = (path) =>
      path
        .split('_')
        .filter((part) => /^\d+$/.test(part))
        .slice(0, 2)
        .join();
    expect(trip.feedback(userAndAttachment)).to.deep.equal({
      '4101,90001': '10/10',
      '4102,90002': '3/10',
    });
  });

  for (const [language, worksheet, prefix, grades] of [
    ['English', MOODLE, 'Participant ', ['10.00', '2.00']],
    ['German', GERMAN_MOODLE, 'Teilnehmer/in', ['10,00', '2,00']],
  ] as const) {
    it(`Moodle in ${language}, with lateness from the worksheet`, async () => {
      const trip = await roundTrip(DOWNLOADS.moodle(works('7001', '7002')), worksheet, {
        args: ['--due', '2026-03-02'],
      });
      const [header, ...students] = trip.rows();
      const grade = header.findIndex((cell) => ['Grade', 'Bewertung'].includes(cell));
      expect(header).to.deep.equal(parse(worksheet)[0]);
      expect(
        students.map((row) => [row[0].slice(prefix.length), row[grade], row.at(-2)]),
      ).to.deep.equal([
        ['7001', grades[0], '-'],
        ['7002', grades[1], '-'],
      ]);
      expect(students[1].at(-1)).to.match(/^Score: 2\/10/);

      const participant = (path) => path.split('/')[0].split('_').slice(1).join();
      expect(trip.feedback(participant)).to.deep.equal({
        '7001,assignsubmission,file': '10/10',
        '7002,assignsubmission,file': '2/10',
      });
    });
  }

  it("Moodle, with a group's work and a download that lacks someone's", async () => {
    const worksheet = lines(
      'Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (grade)',
      'Participant 1,Ada Placeholder,Submitted for grading,Team 7,,10.00,-',
      'Participant 2,Bo Sample,Submitted for grading,Team 7,,10.00,-',
      'Participant 3,Cy Example,Submitted for grading,Team 8,,10.00,-',
      'Participant 55,Dee Dummy,No submission,Team 9,,10.00,-',
    );
    const download = DOWNLOADS.moodle([
      { id: '55', name: 'Team 7', files: { 'Double.ts': RIGHT } },
    ]);
    const trip = await roundTrip(download, worksheet, { args: ['--missing', 'zero'] });
    expect(
      trip
        .rows()
        .slice(1)
        .map((row) => `${row[0]}: ${row[4]}`),
    ).to.deep.equal(['Participant 1: 10.00', 'Participant 2: 10.00', 'Participant 55: 0.00']);
    expect(trip.concerns()).to.include('the download has none');
    expect(Object.keys(trip.feedback()).join()).not.to.include('assignsubmission');
  });

  it('Blackboard, as tab-separated UTF-16', async () => {
    const exported = utf16(BLACKBOARD.replaceAll('","', '"\t"'));
    const trip = await roundTrip(DOWNLOADS.blackboard(works('aplace', 'bsample')), exported, {
      file: 'gc.xls',
    });
    const bytes = trip.bytes('gradebook.xls');
    const rows = parse(bytes.toString('utf16le', 2), { delimiter: '\t' });
    expect(bytes.toString('hex', 0, 2)).to.equal('fffe');
    expect(rows.map((row) => [row[2], ...row.slice(6)])).to.deep.equal([
      ['Username', 'Doubling [Total Pts: 10 Score] |88001'],
      ['aplace', '10.00'],
      ['bsample', '3.00'],
    ]);
    expect(trip.feedback()).to.deep.equal({ 'aplace.txt': '10/10', 'bsample.txt': '3/10' });
  });

  it('Brightspace', async () => {
    const download = DOWNLOADS.brightspace(works('31001', '31002'));
    const trip = await roundTrip(download, BRIGHTSPACE, { args: ['--missing', 'zero'] });
    expect(trip.rows()).to.deep.equal([
      [
        'OrgDefinedId',
        'Username',
        'Doubling Points Grade <Numeric MaxPoints:10 Weight:5 Category:Labs>',
        'End-of-Line Indicator',
      ],
      ['#0001', '#aplace', '10', '#'],
      ['#0002', '#bsample', '3', '#'],
      ['#0003', '#cexample', '0', '#'],
    ]);
    const folderOf = (path) => path.split('/')[0];
    const [ada, bo] = Object.keys(download).map(folderOf);
    expect(trip.feedback(folderOf)).to.deep.equal({ [ada]: '10/10', [bo]: '3/10' });
  });

  it('Brightspace, where neither of two namesakes gets a grade or a zero', async () => {
    const twins = BRIGHTSPACE.replace('Exämple,Cy', 'Sample,Bo');
    const trip = await roundTrip(DOWNLOADS.brightspace(works('31001', '31002')), twins, {
      args: ['--missing', 'zero'],
    });
    expect(trip.rows().slice(1)).to.deep.equal([['#0001', '#aplace', '10', '#']]);
    expect(trip.results()['31002'].score).to.equal(3);
    expect(trip.concerns()).to.include('fits more than one row');
  });

  it("Gradescope, into Canvas's gradebook", async () => {
    const trip = await roundTrip(DOWNLOADS.gradescope(works('S0002', 'S0001')), CANVAS);
    expect(
      trip
        .rows()
        .slice(3)
        .map((row) => [row[1], row[5]]),
    ).to.deep.equal([
      ['4101', '3.00'],
      ['4102', '10.00'],
    ]);
  });

  it('folders and a roster with awkward names', async () => {
    const roster = '\uFEFFid,name\r\n007,"A, B"\r\n008,"C ""D"""\r\n009,É\r\n010,=1+1\r\n';
    const trip = await roundTrip(DOWNLOADS.folders(works('007', '010')), roster);
    expect(trip.bytes('gradebook.csv').toString()).to.equal(
      `\uFEFFid,name,Doubling\r\n007,"A, B",10\r\n010,'=1+1,3\r\n`,
    );
    expect(
      trip.rows('grades.csv').map((row) => [...row.slice(0, 3), row[4], ...row.slice(9, 11)]),
    ).to.deep.equal([
      ['id', 'name', 'status', 'score', 'Small', 'Large'],
      ['007', 'A, B', 'graded', '10', '6', '4'],
      ['008', 'C "D"', 'missing', '', '', ''],
      ['009', 'É', 'missing', '', '', ''],
      ['010', "'=1+1", 'graded', '3', '3', '0'],
    ]);
    expect(trip.results()['010'].student.name).to.equal('=1+1');
  });

  it("stops at another assignment's worksheet", async () => {
    const trip = await roundTrip(DOWNLOADS.moodle(works('8001', '8002')), MOODLE);
    expect(trip.status).to.equal(2);
    expect(trip.stderr + trip.stdout).to.include('different assignments');
  });
});
