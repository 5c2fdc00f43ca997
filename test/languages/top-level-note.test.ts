import { expect } from 'chai';
import { grade } from '../support/grade';
import { needs } from '../support/needs';

const RUNS = '- { name: Runs, run: calc, stdin: "\\n", stdout: "3" }';
const CALLS = '- { name: Calls, call: Calc.add, rows: [{ args: [1, 2], returns: 3 }] }';

for (const [name, path, text] of [
  ['Python', 'calc.py', 'def add(a, b): return a + b\nprint(add(1, 2))\ninput()\n'],
  [
    'TypeScript',
    'calc.ts',
    "export function add(a, b) { return a + b; }\nconsole.log(add(1, 2));\nrequire('fs').readFileSync(0);",
  ],
]) {
  it(`notes a top-level read in ${name} only where an import cut it short`, async () => {
    needs(name);
    const notesOf = async (cases: string) => {
      const { score, max, notes } = await grade({ [path]: text }, { cases });
      expect(score).to.equal(max);
      return notes.join();
    };
    expect(await notesOf(RUNS)).to.equal('');
    expect(await notesOf(CALLS)).to.contain(`${path}:3 reads input when the file is imported`);
  });
}
