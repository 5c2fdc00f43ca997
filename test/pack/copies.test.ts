import { expect } from 'chai';
import type { Files } from '../support/files';
import { calcCourse, canariesIn, refusalOf, studentPackOf, textsOf } from './support';

const STARTER = 'exercises/sample/starter/typescript';
const HEAD = "import assert from 'node:assert';\nimport { add } from './Calc';\n";
const test = (n: number) =>
  `it('adds ${n}', () => {\n  assert.equal(add(${n}, 1), ${n + 1});\n});\n`;
const suite = (...numbers: number[]) => HEAD + numbers.map(test).join('');
const GOLDEN = 'the first secret line\nthe second secret line\n';
const REFERENCE =
  'export function add(a: number, b: number) {\n  const sum = a + b;\n  return sum;\n}\n';
const CASES = `
  - { name: Open, suite: { file: open.test.ts }, tests: [{ match: adds 9*, hidden: true }] }
  - { name: Suite, hidden: true, suite: { file: hidden.test.ts } }
  - name: Script
    hidden: true
    script: console.log(${JSON.stringify(GOLDEN.trim())})
    inputs: { words.txt: { file: words.txt } }
    stdout: { file: secret.out }
  `;
const FIXTURES = {
  'open.test.ts': suite(1, 2, 3, 4, 90),
  'hidden.test.ts': suite(50, 60, 70),
  'secret.out': GOLDEN,
  'words.txt': 'a list of words that is long enough\n',
};

function courseWith(files: Files): string {
  const course = { 'solutions/sample/typescript/Calc.ts': REFERENCE, ...files };
  return calcCourse({ cases: CASES, fixtures: FIXTURES, course });
}

describe('hidden material with a copy among the public files', () => {
  const reformatted =
    HEAD +
    [50, 60]
      .map((n) => `test("other", () => assert.equal(\n add(${n},1),\n ${n + 1}\n))\r\n`)
      .join('');
  const COPIES: Record<string, [path: string, content: string | Buffer, source: string]> = {
    'a suite': ['hidden.test.ts', FIXTURES['hidden.test.ts'], 'hidden.test.ts'],
    'an old version, renamed and laid out anew': ['test/old.ts', reformatted, 'hidden.test.ts'],
    'a backup in UTF-16': [
      'a.bak',
      Buffer.from(`\ufeff${suite(50, 60, 70)}`, 'utf16le'),
      'hidden.test.ts',
    ],
    'a suite with one hidden test': ['open.test.ts', FIXTURES['open.test.ts'], 'open.test.ts'],
    'a golden': ['expected.txt', `${GOLDEN}one more\n`, 'secret.out'],
    'a script that stands in the rubric': [
      'try.js',
      `console.log(${JSON.stringify(GOLDEN.trim())});`,
      'the "script"',
    ],
    'the rubric': ['rubric.yaml', CASES, 'cases.yaml'],
    'the reference under another name': ['Done.ts', `// mine\n${REFERENCE}`, 'typescript/Calc.ts'],
  };
  for (const [name, [path, content, source]] of Object.entries(COPIES)) {
    it(`stops the packing: ${name}`, async () => {
      const refusal = await refusalOf(courseWith({ [`${STARTER}/${path}`]: content }));
      expect(refusal).to.include(`${STARTER}/${path}: This gives away`).and.include(source);
    });
  }

  it('stops it for a file that the statement links to', async () => {
    const course = courseWith({
      'exercises/sample/sample.kata.md': '[tests](tests.txt)',
      'exercises/sample/tests.txt': FIXTURES['hidden.test.ts'],
    });
    expect(await refusalOf(course)).to.include('exercises/sample/tests.txt: This gives away');
  });

  it('packs sample tests, shared data and a starter that is nearly the reference', async () => {
    const { notes } = await studentPackOf(
      courseWith({
        [`${STARTER}/Calc.ts`]: REFERENCE.replace('a + b', '0'),
        [`${STARTER}/sample.test.ts`]: suite(1, 2, 3, 4, 50),
        [`${STARTER}/words.txt`]: FIXTURES['words.txt'],
        'exercises/sample/sample.kata.md': `# Adding\n\nOne.\n\nTwo.\n\nPrint:\n\n${GOLDEN}`,
      }),
    );
    expect(notes).to.have.length(2);
    expect(notes.join('\n'))
      .to.include('sample.test.ts has 1 of the 3 assertions')
      .and.include('words.txt, which is a copy of');
  });
});

describe("a statement's HTML comments", () => {
  it('are left out with the files that they link to, unless they are shown as code', async () => {
    const shown = 'Write `<!-- a -->`.\n\n~~~html\n<!-- b -->\n~~~\n';
    const hidden = '<!--\n`CANARY`\n\n[answers](canary.txt)\n\n```ts\nCANARY\n```\n-->';
    const pack = await studentPackOf(
      calcCourse({
        cases: '- { name: A, call: Calc.add, rows: [{ args: [1, 2], returns: 3 }] }',
        course: {
          'exercises/sample/sample.kata.md': `# Add<!-- CANARY -->\n\n${hidden}\n\n${shown}`,
          'exercises/sample/canary.txt': 'CANARY',
        },
      }),
    );
    expect(canariesIn(pack)).to.eql([]);
    expect(textsOf(pack)['exercises/sample/sample.kata.md']).to.equal(`# Add\n\n\n\n${shown}`);
  });
});
