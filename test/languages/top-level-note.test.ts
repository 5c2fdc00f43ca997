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
    expect(await notesOf(CALLS)).to.contain(
      `${path}:3 reads input or arguments when the file is imported`,
    );
  });
}

describe('A main program with no guard that reads its arguments', () => {
  for (const [language, path, code] of [
    [
      'python',
      'bank.py',
      'import sys\ndef twice(n): return 2 * n\nn = int(sys.argv[1])\nprint(twice(n))',
    ],
    [
      'typescript',
      'Bank.ts',
      'export const twice = (n) => 2 * n;\nconst word = process.argv[2];\nconsole.log(twice(+word.trim()));',
    ],
  ]) {
    it(`does not cost the functions of ${path}`, async () => {
      needs(language);
      const cases = `
        - { name: A, call: Bank.twice, rows: [{ args: [2], returns: 4 }] }
        - { name: B, run: Bank, args: [3], stdout: 6 }
        - { name: C, run: Bank }`;
      const result = await grade({ [path]: code }, { cases });
      expect(result.cases.map(({ status }) => status)).to.eql(['passed', 'passed', 'error']);
      expect(result.notes.join()).to.include(`${path}:3 reads input or arguments`);
    });
  }
});
