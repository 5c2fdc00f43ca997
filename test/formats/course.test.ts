import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { parseNotebook, serializeNotebook } from '../../graders';
import { katabook } from '../support/cli';
import { needs } from '../support/needs';
import { copyOfStored, digestOf, STORED } from './stored';

const NOTEBOOK = 'course/exercises/tally/tally.kata.md';
const inStored = (...args: string[]) => katabook([...args, '--json'], { cwd: STORED });

describe('the stored files of format 1', () => {
  it('are as they were stored', () => {
    expect(digestOf(STORED), 'Restore test/formats/1/ from git').to.equal(
      '004bd1440b0c071afcb216fdb2bebb603fe387c2c7fd2a1531e2aa681dbc4ec0',
    );
  });
});

describe('a stored course of format 1', () => {
  it('has the same exercises and points', async () => {
    expect((await inStored('list', '--course', 'course')).json().exercises).to.containSubset([
      { id: 'greet', title: 'greet', languages: ['shell'], max: 1 },
      { id: 'halve', title: 'Halving', languages: ['typescript'], max: 8 },
      { id: 'tally', title: 'Tally', languages: ['java', 'typescript', 'python'], max: 20 },
    ]);
  });

  it('verifies in all three languages, with its notebook', async () => {
    needs('java', 'python');
    const { status, stdout, stderr } = await copyOfStored().run('verify');
    expect(status, stdout + stderr).to.equal(0);
    expect(stdout).to.match(/References.* 5 of 5\n.*mistakes.* 2 of 2\nStarters.* 1 of 1\n/);
  });

  it("gives the same points in a student's pack", async () => {
    for (const [id, earned, max] of [
      ['halve', 4, 8],
      ['tally', 15, 20],
    ]) {
      const work = `course/solutions/${id}/typescript`;
      const result = (await inStored('check', `${id}`, work, '--course', 'pack')).json();
      expect(result).to.include({ status: 'incomplete', earned, max });
    }
  });

  for (const [file, later] of [
    ['exercises/tally/exercise.yaml', 'format: 2\n'],
    ['fixtures/tally/cases.yaml', '  format: 2\n'],
  ]) {
    it(`is refused, with the place, once ${file} has a key of a later release`, async () => {
      const { path, run } = copyOfStored();
      appendFileSync(path(`course/${file}`), later);
      const { status, stderr } = await run('check', 'tally', path('download/103'));
      expect(status).to.equal(2);
      expect(stderr).to.match(new RegExp(`${file}:\\d+: .*format`));
    });
  }
});

describe('a stored notebook of format 1', () => {
  const text = readFileSync(join(STORED, NOTEBOOK), 'utf8');

  it('has the same cells, and is saved with the same bytes', () => {
    const notebook = parseNotebook(text);
    const code = notebook.cells.filter((cell) => cell.kind === 'code');
    expect(code.map(({ fence, golden }) => [fence, golden])).to.eql([
      ['ts', '2'],
      ['ts', '5\nNumbers?\nSum: 3'],
      ['java', '7'],
      ['python', '8'],
      ['check', undefined],
      ['check', undefined],
    ]);
    expect(serializeNotebook(notebook)).to.equal(text);
  });

  it('tells what is wrong in a Python submission', async () => {
    needs('python');
    const { cells } = (await inStored('notebook', NOTEBOOK, 'download/102')).json();
    expect(cells.map(({ outcome }) => outcome.status).join(' ')).to.equal(
      'passed passed skipped passed passed failed',
    );
    expect(cells.at(-1).outcome.result.earned).to.equal(16);
  });
});
