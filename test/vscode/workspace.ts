// A small course, with a student's folder in it. Its cases load each of the engine's heavy packages.

import { dedent, folderWith } from '../support/files';

const fence = (info: string, ...lines: string[]) => ['```' + info, ...lines, '```', ''];

/** With a byte-order mark, Windows line endings and odd spacing, all of which saving must keep. */
export const NOTEBOOK = [
  '\ufeff# Doubling  ',
  '',
  '',
  ...fence('ts kata', 'Twice.of(21)'),
  ...fence('output', '42'),
  ...fence('python kata', 'print(1)'),
  ...fence('check kata'),
].join('\r\n');

export const PLAYGROUND = [
  ...fence('ts kata', 'play("Twice")'),
  ...fence('ts kata', 'Twice.forever()'),
  ...fence('ts kata', 'kept + 1'),
  ...fence('ts kata', 'const kept = Twice.of(500);', 'kept'),
].join('\n');

export const solution = (body: string) =>
  [
    "import { createInterface } from 'node:readline/promises';",
    'export class Twice {',
    `static of(n: number) { ${body} }`,
    "static forever() { console.log('looping ' + 'now'); for (;;); }",
    '}',
    'async function main() {',
    'const lines = createInterface({ input: process.stdin, output: process.stdout });',
    "console.log('Hello, ' + (await lines.question('Your name? ')));",
    'lines.close();',
    '}',
    'if (require.main === module) main();',
  ].join('\n');

export const MARKUP = '<img src=x><b>bold</b>';

export function makeWorkspace() {
  return folderWith({
    // The endless loop must outlast a slow machine's click, and still end by itself.
    'course/exercises/twice/exercise.yaml': dedent(`
      title: Doubling
      languages:
        typescript: { files: [Twice.ts] }
      limits: { seconds: 100 }
    `),
    'course/fixtures/twice/cases.yaml': dedent(`
      - name: Small numbers
        points: 4
        hint: Think of zero.
        call: Twice.of
        rows: [{ args: [0], returns: 0 }, { args: [2], returns: 4 }]
      - name: Any number
        points: 5
        hidden: true
        checks: { file: twice.checks.ts }
      - name: No library
        rule: { forbids: eval }
    `),
    'course/fixtures/twice/twice.checks.ts': dedent(`
      import { expect } from 'chai';
      import fc from 'fast-check';
      import { student } from 'katabook/checks';
      it('doubles', () => {
        for (const n of fc.sample(fc.nat(), 5)) expect(student.Twice.of(n)).to.equal(2 * n);
      });
    `),
    'course/mine/twice.kata.md': NOTEBOOK,
    'course/mine/twice-playground.kata.md': PLAYGROUND,
    'course/mine/Twice.ts': solution(`if (n === 0) throw new Error('${MARKUP}'); return n + 2;`),
    'course/solutions/twice/wrong/unfinished/Twice.ts': solution('return n +* 2;'),
  });
}
