import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { unzipSync } from 'fflate';
import { CASES, classroom, RIGHT } from './support';

const OUTPUTS = [
  'feedback/bo.txt',
  'feedback/bo.html',
  'feedback.zip',
  'grades.csv',
  'report.html',
  'results.json',
];

describe("a regrade's outputs", () => {
  let room;
  const pathOf = (name) => join(room.cwd, 'out', name);
  const contents = () => OUTPUTS.map((name) => readFileSync(pathOf(name), 'latin1'));
  before(async () => {
    room = classroom();
    await room.grade();
  });

  it('are left alone when nothing has changed', async () => {
    const times = () => OUTPUTS.map((name) => statSync(pathOf(name)).mtimeMs);
    const before = times();
    await room.grade();
    expect(times()).to.deep.equal(before);
  });

  it('are made again when one was edited or deleted', async () => {
    const before = contents();
    room.write({ 'out/feedback/bo.txt': before[0].replace('3/10', '9/10'), 'out/grades.csv': '' });
    for (const name of ['feedback.zip', 'report.html']) rmSync(pathOf(name));
    await room.grade();
    expect(contents()).to.deep.equal(before);
  });

  const CHANGES = {
    'a new hint': [
      { 'fixtures/sample/cases.yaml': CASES.replace('points: 6', 'points: 6, hint: Think') },
    ],
    '--reveal': [{}, '--reveal'],
    'a mark': [{ 'marks/sample/a.csv': 'student,case,points\nbo,Small,5\n' }],
    'new work': [{ 'class/bo/Double.ts': `${RIGHT} // mended` }],
  };
  for (const [what, [files, ...args]] of Object.entries(CHANGES)) {
    it(`are those of a first run after ${what}`, async () => {
      const before = contents();
      room.write(files);
      await room.grade(...args);
      const regraded = contents();
      const returned = unzipSync(readFileSync(pathOf('feedback.zip')))['bo.txt'];
      expect(Buffer.from(returned).toString('latin1')).to.equal(regraded[0]);
      expect(regraded[0]).not.to.equal(before[0]);

      rmSync(pathOf('.cache/outputs.json'));
      await room.grade(...args);
      expect(contents()).to.deep.equal(regraded);
    });
  }
});
