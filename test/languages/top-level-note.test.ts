import { expect } from 'chai';
import { grade } from '../support/grade';

const RUNS = '- { name: Runs, run: calc, stdout: "3" }';
const CALLS = '- { name: Calls, call: Calc.add, rows: [{ args: [1, 2], returns: 3 }] }';

for (const [name, path, text, importer] of [
  ['Python', 'calc.py', 'def add(a, b):\n    return a + b\nprint(add(1, 2))\n', 'import calc'],
  [
    'TypeScript',
    'calc.ts',
    'export function add(a, b) { return a + b; }\nconsole.log(add(1, 2));',
    "import './calc';",
  ],
]) {
  it(`notes top-level code in ${name} only where something may import it`, async () => {
    const isNoted = async (cases: string, others = {}) => {
      const files = { [path]: text, ...others };
      const exercise = `languages: { ${name.toLowerCase()}: { files: [${Object.keys(files)}] } }`;
      const { score, max, notes } = await grade(files, { exercise, cases });
      expect(score).to.equal(max);
      return notes.some((note) => note.includes('only when that file is the main program'));
    };
    expect(await isNoted(RUNS)).to.equal(false);
    expect(await isNoted(CALLS)).to.equal(true);
    expect(await isNoted(RUNS, { [path.replace('calc', 'menu')]: importer })).to.equal(true);
  });
}
