import { expect } from 'chai';
import { needs } from '../support/needs';
import { CASES, gradedRoom } from './support';

const CASES_FILE = 'fixtures/sample/cases.yaml';
const sheet = (...rows: string[]) =>
  ['student,case,item,line,points,adjust,comment', ...rows].join('\n');

describe('items, lines and adjustments in a sheet', () => {
  needs('bubblewrap');

  it('count down from the points, up to each cap, and follow a new price without running', async () => {
    const room = await gradedRoom();
    room.write({
      'marks/sample/ann.csv': sheet(
        ...[4, 5, 6].map((line) => `4101,Style,unclear NAME,Sums.ts:${line},,,`),
        '4101,Style,,Sums.ts:4-5,,,Neat <b>loop</b>',
        ...Array(6).fill('4102,Style,Repeated code,,,,'),
        '4103,Style,Repeated code,,,+0.5,',
        '4103,Sums,,,,-1,',
        '4103,,,,,2,',
        '4104,Style,,Sums.ts:3,,-1,A comment and an adjustment mark nothing',
      ),
    });
    await room.grade();
    expect(room.scores()).to.deep.equal([14, 6, 12.5, null, null]);
    const text = room.read('out/feedback/4101.txt').replace(/\n {8}(?!\|)/g, ' ');
    expect(text).to.include(
      'Marker: Style, Sums.ts:4: Unclear name (-1). A name should say what the value is for.\n        | let t = 0;',
    );
    expect(text).to.include('Sums.ts:6: Unclear name (not counted)');
    expect(text).to.include(
      'Sums.ts:4-5: "Neat <b>loop</b>"\n        | let t = 0;\n        | for (const x of list) t += x;',
    );
    expect(room.read('out/feedback/4103.txt')).to.match(/Adjusted by a marker.* \+2 /);
    expect(room.results()[4101].overrides.at(-1)).to.deep.include({
      place: { file: 'Sums.ts', line: 4, endLine: 5 },
    });

    room.write({
      [CASES_FILE]: CASES.replace('points: -1,', 'points: -0.1,').replace('most: 2', 'most: 3'),
    });
    expect((await room.grade('--json')).json().casesRun).to.equal(0);
    expect(room.scores()[0]).to.equal(15.7);

    room.write({ [CASES_FILE]: CASES.replace('points: -1,', 'points: 1,').replace('-2', '2') });
    await room.grade();
    expect(room.scores()).to.deep.equal([8, 16, 6.5, null, null]);
  });

  it('are refused where they cannot count, and so is a rubric that is unclear', async () => {
    const room = await gradedRoom();
    room.write({
      'marks/sample/ann.csv': sheet(
        '4101,Style,Unclear names,,,,',
        '4101,Sums,Repeated code,,,,',
        '4101,Style,Repeated code,23,,,',
        '4101,Style,,,,less,',
      ),
    });
    const marks = await room.grade();
    expect(marks.status).to.equal(2);
    for (const line of [
      'ann.csv:2: "Style" has no item "Unclear names". Did you mean "Unclear name"?',
      'ann.csv:3: "Sums" has no items',
      'ann.csv:4: "23" is not a place',
      'ann.csv:5: "less" is not a change in points',
    ])
      expect(marks.stderr).to.include(line);

    room.write({
      [CASES_FILE]: `${CASES}      - { name: Neat, points: 1 }\n      - { name: repeated code, points: -1 }\n`,
    });
    const { stderr } = await room.grade();
    expect(stderr).to.include('cases.yaml:9: "Unclear name" is worth -1 and "Neat" 1.');
    expect(stderr).to.include('cases.yaml:10: The item "Repeated code" has this name.');
  });

  it('count once where two markers agree, and give no score where they differ', async () => {
    const room = await gradedRoom();
    room.write({
      'marks/sample/ann.csv': sheet(
        '4101,Style,Repeated code,Sums.ts:4,,,',
        '4102,Style,Repeated code,,,,',
        '4103,Style,,,10,-1,',
        '4104,Style,Repeated code,,,,',
      ),
      'marks/sample/bob.csv': sheet(
        '4101,Style,Repeated code,Sums.ts:5,,,',
        '4102,Style,Unclear name,,,,',
        '4103,Style,,,,-2,',
        '4104,Style,,,,1,',
      ),
    });
    const { concerns } = (await room.grade('--json')).json();
    expect(room.scores()).to.deep.equal([14, null, null, 12, null]);
    const disputes = concerns.filter(({ message }) => message.includes('disagree on "Style"'));
    expect(disputes.map(({ student }) => student.id)).to.deep.equal(['4102', '4103']);
    expect(room.read('out/gradebook.csv')).not.to.match(/4102|4103/);
    expect(room.read('out/grades.csv').match(/Markers disagree on: Style\./g)).to.have.length(2);
    expect(room.read('out/grades.csv') + JSON.stringify(concerns)).not.to.match(/to be marked/);
  });

  it('are written by override, which keeps them', async () => {
    const room = await gradedRoom();
    const mark = (...args: string[]) => room.override('4101', '--case', 'Style', ...args);
    await mark('--item', 'repeated code', '--line', 'Sums.ts:4', '--by', 'ann');
    expect((await mark('--adjust', '-1.5', '--by', 'ann')).stderr).to.equal('');
    await room.override('4102', '--points', '3', '--by', 'ann');
    expect(room.read('marks/sample/ann.csv')).to.match(
      /\n4101,Style,Repeated code,Sums.ts:4,.*\n4101,Style,,,,-1.5,/,
    );
    expect((await mark('--points', '9', '--by', 'bob')).stderr).to.include(
      'conflicts with marks/sample/ann.csv:2',
    );
    for (const line of ['Sums.ts:4-40', 'Sum.ts:4'])
      expect((await mark('--comment', 'Why?', '--line', line)).stderr).to.include(`has no ${line}`);
    await room.grade();
    expect(room.scores().slice(0, 2)).to.deep.equal([12.5, 3]);
  });

  it('lower a score under --never-lower, though a new price does not', async () => {
    const room = await gradedRoom();
    const rows = ['4101', '4102', '4103'].map((id) => `${id},Style,Repeated code,,,,`);
    room.write({ 'marks/sample/ann.csv': sheet(...rows) });
    await room.grade('--never-lower');
    room.write({
      [CASES_FILE]: CASES.replace('-2', '-3'),
      'marks/sample/ann.csv': sheet(...rows, '4102,Style,Unclear name,,,,', '4103,Sums,,,,-1,'),
    });
    await room.grade();
    expect(room.scores().slice(0, 3)).to.deep.equal([14, 12, 9]);
  });

  it("keep a hidden case's items from the student", async () => {
    const room = await gradedRoom();
    room.write({
      [CASES_FILE]: `${CASES}  hidden: true\n`,
      'marks/sample/ann.csv': sheet('4101,Style,Unclear name,Sums.ts:4,,,See me'),
    });
    await room.grade();
    for (const file of ['4101.txt', '4101.html'])
      expect(room.read(`out/feedback/${file}`))
        .to.include('See me')
        .and.not.match(/Unclear name|should say/);
  });
});
