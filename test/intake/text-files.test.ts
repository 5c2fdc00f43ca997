import { expect } from 'chai';
import { readExercise } from '../../graders/course/exercise';
import { assemble } from '../../graders/intake/assemble';
import { classroom, RIGHT } from '../classwork/support';
import type { Files } from '../support/files';
import { courseWith, submissionOf } from '../support/grade';
import { needs } from '../support/needs';

const CALC = 'def add(a, b):\n    return a + b\n';
const PYTHON = 'python: { files: [calc.py, other.py] }';
const ALL =
  'python: { files: [calc.py] }, java: { files: [Calc.java] }, typescript: { files: [Calc.ts] }';

/** Each source's path, with the file that it came from. */
async function placesOf(files: Files, languages = PYTHON, course: Files = {}) {
  const exercise = `languages: { ${languages} }`;
  const folder = courseWith({ exercise, cases: '- { name: A, manual: true }', course });
  const assembly = await assemble(await readExercise(folder, 'sample'), submissionOf(files));
  if ('problem' in assembly) return assembly.problem;
  return Object.fromEntries(assembly.sources.map(({ path, shownAs }) => [path, shownAs]));
}

describe('code in a .txt file', () => {
  it('is read as the source of its name', async () => {
    for (const path of ['calc.txt', 'hw/Calc-1.TXT'])
      expect(await placesOf({ [path]: CALC })).to.eql({ 'calc.py': path });
    for (const text of ['print(input())', `${CALC}def broken(:\n`])
      expect(await placesOf({ 'calc.txt': text })).to.eql({ 'calc.py': 'calc.txt' });
  });

  it('is in the language that it parses as', async () => {
    const sources = {
      'calc.py': CALC,
      'Calc.java': 'public class Calc { static int add(int a, int b) { return a + b; } }',
      'Calc.ts': 'export function add(a: number, b: number) { return a + b; }',
    };
    for (const [path, text] of Object.entries(sources))
      expect(await placesOf({ 'calc.txt': text }, ALL)).to.eql({ [path]: 'calc.txt' });
    expect(await placesOf({ 'calc.txt': 'print(1)' }, ALL)).to.include('which language');
  });

  it('loses to the real source, but not to an untouched starter', async () => {
    const stub = 'def add(a, b): pass';
    const files = { 'calc.txt': CALC, 'calc.py': stub };
    expect(await placesOf(files)).to.eql({ 'calc.py': 'calc.py' });
    const starter = { 'exercises/sample/starter/python/calc.py': stub };
    expect(await placesOf(files, PYTHON, starter)).to.eql({ 'calc.py': 'calc.txt' });
  });

  it('is not found in notes, in data, or in a file that the exercise names', async () => {
    const other = { 'other.py': 'x = 1' };
    for (const text of ['I could not finish add(a, b) in time.', 'pear\nplum\n', '1\n2\n', ''])
      expect(await placesOf({ ...other, 'calc.txt': text })).to.eql({ 'other.py': 'other.py' });
    const listed = 'python: { files: [calc.py, other.py, calc.txt] }';
    expect(await placesOf({ ...other, 'calc.txt': CALC }, listed)).to.eql({
      'other.py': 'other.py',
    });
  });

  it('is graded in a class', async () => {
    needs('bubblewrap');
    const room = classroom({ 'class/cy/Double.txt': RIGHT });
    await room.grade();
    expect(room.scores()).to.eql({ '007': 10, bo: 3, cy: 10 });
    expect(room.results().cy.notes).to.eql(['Read Double.txt as Double.ts']);
  });
});
