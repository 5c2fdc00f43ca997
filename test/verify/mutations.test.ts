import { expect } from 'chai';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { mutantsOf } from '../../graders/authoring/mutation/mutants';
import { readExercise } from '../../graders/course/exercise';
import { readReference } from '../../graders/course/solutions';
import { languageById } from '../../graders/languages';
import { mutationsOf } from '../../graders/analysis/mutation';
import { type Files, REPOSITORY } from '../support/files';
import { assignment, courseWith } from '../support/grade';

const FRAMES: Record<string, [string, string]> = {
  java: ['class A { void f() { ', ' } }'],
  typescript: ['function f() { ', ' }'],
  python: ['def f(a, b, x):\n    ', '\n'],
};

/** What a function's body may become. */
async function bodiesOf(language: string, body: string, kind?: string): Promise<string[]> {
  const [before, after] = FRAMES[language];
  const text = before + body + after;
  const { mutations, unreadLine } = await mutationsOf(languageById(language), text);
  expect(unreadLine).to.equal(undefined);
  return mutations
    .filter((mutation) => kind === undefined || mutation.kind === kind)
    .map(({ start, end, text: planted }) => text.slice(0, start) + planted + text.slice(end))
    .map((mutated) => mutated.slice(before.length, -after.length));
}

async function mutantsIn(reference: Files, setup = '{ files: [A.ts] }', course: Files = {}) {
  const folder = courseWith({
    exercise: `languages: { typescript: ${setup} }`,
    cases: '- { name: Any, manual: true }',
    course: {
      ...course,
      ...Object.fromEntries(
        Object.entries(reference).map(([path, text]) => [
          `solutions/sample/typescript/${path}`,
          text,
        ]),
      ),
    },
  });
  return mutantsOf(
    await readExercise(folder, 'sample'),
    readReference(folder, 'sample', 'typescript')!,
  );
}

describe('planting bugs', () => {
  const table: [language: string, kind: string, body: string, becomes: string[]][] = [
    ['java', 'operator', 'x = a + b;', ['x = a - b;']],
    ['java', 'operator', 'x = a /* - */ * // +\n b;', ['x = a /* - */ / // +\n b;']],
    ['java', 'operator', 'x += -a; --b;', ['x -= -a; --b;', 'x += a; --b;', 'x += -a; ++b;']],
    [
      'java',
      'operator',
      'x = Math.min(a, Math.abs(b));',
      ['x = Math.max(a, Math.abs(b));', 'x = Math.min(a, (b));'],
    ],
    ['java', 'operator', 'List<String> s = g(a + "!" + b + x);', []],
    ['java', 'bound', 'x = a < b;', ['x = a <= b;']],
    ['java', 'bound', 'x = a.size() == b;', ['x = a.size() <= b;', 'x = a.size() >= b;']],
    ['java', 'bound', 'x = a == null;', []],
    [
      'java',
      'constant',
      'x = 9_007_199_254_740_993L;',
      ['x = 9007199254740994L;', 'x = 9007199254740992L;'],
    ],
    ['java', 'constant', 'x = a-0;', ['x = a-1;', 'x = a-(-1);']],
    ['java', 'constant', "g(0.5f, 'a');", ["g(1.0f, 'a');", "g(0.5f, 'x');"]],
    ['java', 'constant', 'g("""\n a""", true);', ['g("", true);', 'g("""\n a""", false);']],
    [
      'java',
      'statement',
      'int y; if (a) g(); h();',
      ['int y; if (a) {} h();', 'int y; if (a) g(); '],
    ],
    [
      'typescript',
      'operator',
      'x = a === b || !x',
      ['x = a !== b || !x', 'x = a === b && !x', 'x = a === b || x'],
    ],
    ['typescript', 'condition', 'x = a && b', ['x = a', 'x = b']],
    ['typescript', 'condition', 'x = a ? b : x', ['x = true ? b : x', 'x = false ? b : x']],
    ['typescript', 'constant', 'g(`é😀${a}!`)', ['g(`${a}!`)', 'g(`é😀${a}`)']],
    ['typescript', 'constant', "g('', 1n)", ["g('x', 1n)", "g('', 2n)", "g('', 0n)"]],
    ['typescript', 'constant', "let y: 1 | 'a' = require('b'); throw new Error('No');", []],
    ['typescript', 'statement', 'g(); return null;', [' return null;']],
    ['python', 'operator', 'x = a // b', ['x = a / b']],
    ['python', 'operator', 'x = a is  not b', ['x = a is b']],
    [
      'python',
      'operator',
      'x = (a  # and\n        or not b)',
      ['x = (a  # and\n        and not b)', 'x = (a  # and\n        or b)'],
    ],
    ['python', 'operator', 'x = a \\\n        - b', ['x = a \\\n        + b']],
    ['python', 'bound', 'x = a <= b < x', ['x = a < b < x', 'x = a <= b <= x']],
    ['python', 'bound', 'x = range(a, b)', ['x = range(a, b - 1)', 'x = range(a, b + 1)']],
    ['python', 'condition', 'x = a if b else x', ['x = a if True else x', 'x = a if False else x']],
    ['python', 'constant', '"""Adds 1 + 1."""  # 2 < 3', []],
    [
      'python',
      'constant',
      'g(f"{a:.2f}!", rb"\\d")',
      ['g(f"{a:.2f}", rb"\\d")', 'g(f"{a:.2f}!", rb"")'],
    ],
    [
      'python',
      'statement',
      'y = a; y = b; return y',
      ['y = a; pass; return y', 'y = a; y = b; pass'],
    ],
  ];
  for (const [language, kind, body, becomes] of table) {
    it(`${language}, ${kind}: ${JSON.stringify(body)}`, async () => {
      expect(await bodiesOf(language, body, kind)).to.have.members(becomes);
    });
  }

  it('stubs what a Java method returns, since it cannot be dropped', async () => {
    const text =
      'class A { int f() { return a; } boolean g() { return true; } A h() { return this; } }';
    const { mutations } = await mutationsOf(languageById('java'), text);
    expect(mutations.map(({ within, text }) => `${within.join('.')} ${text}`)).to.deep.equal([
      'A.f 0',
      'A.g false',
      'A.h null',
    ]);
  });

  it('names a JavaScript function by what holds it', async () => {
    const text = 'const a = () => true; exports.b = function () { return { c: () => true }; };';
    const { mutations } = await mutationsOf(languageById('typescript'), text);
    expect(
      mutations.filter(({ kind }) => kind === 'constant').map(({ within }) => within),
    ).to.deep.equal([['a'], ['b', 'c']]);
  });

  for (const [language, graded, helper, demo] of [
    [
      'java',
      ['A.java', 'class A { boolean a = Help.b && true; }'],
      ['Help.java', 'class Help { static boolean b = true; }'],
      ['Demo.java', 'class Demo { boolean c = true; }'],
    ],
    [
      'python',
      ['a.py', 'import help\ndef main(): return True\nmain()'],
      ['help.py', 'b = True'],
      ['main.py', 'c = True'],
    ],
  ] as const) {
    it(`follows ${language} code into its helpers`, async () => {
      const files = [graded, helper, demo].map(([path, text]) => [
        `solutions/sample/${language}/${path}`,
        text,
      ]);
      const folder = courseWith({
        exercise: `languages: { ${language}: { files: [${graded[0]}] } }`,
        cases: '- { name: Any, manual: true }',
        course: Object.fromEntries(files),
      });
      const { mutants } = await mutantsOf(
        await readExercise(folder, 'sample'),
        readReference(folder, 'sample', language)!,
      );
      expect([...new Set(mutants.map(({ name }) => name.file))]).to.deep.equal([
        graded[0],
        helper[0],
      ]);
    });
  }

  it('gives mutants that differ from the original and from each other, and that parse', async () => {
    const { expression } = fc.letrec<{ expression: string }>((tie) => ({
      expression: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('a', 'b', '0', '1', '2.5', '"s"', '""', '-1', 'abs(a)'),
        fc
          .tuple(
            tie('expression'),
            fc.constantFrom(...'+ - * / % < <= == != & <<'.split(' ')),
            tie('expression'),
          )
          .map((parts) => `(${parts.join(' ')})`),
      ),
    }));
    const holds = async (language: string, written: string) => {
      const bodies = await bodiesOf(language, `g(${written});`);
      expect(new Set([`g(${written});`, ...bodies]).size).to.equal(bodies.length + 1);
      for (const body of bodies) await bodiesOf(language, body);
    };
    await fc.assert(fc.asyncProperty(fc.constantFrom(...Object.keys(FRAMES)), expression, holds), {
      seed: 6,
      numRuns: 40,
    });
  });

  it('shows each as a diff that turns the reference into it', async () => {
    const exercise = await assignment('solitaire');
    for (const language of Object.keys(exercise.languages)) {
      const reference = readReference(REPOSITORY, 'solitaire', language)!;
      const { mutants } = await mutantsOf(exercise, reference);
      expect(mutants).to.have.length.above(50);
      for (const { name, diff, submission } of mutants) {
        const [before, after] = [reference, submission()].map(({ files }) =>
          Buffer.from(files.find(({ path }) => path === name.file)!.bytes).toString(),
        );
        const withoutBlankLines = (text: unknown) => String(text).replace(/^ *\n/gm, '');
        expect(withoutBlankLines(applyPatch(before, diff)), diff).to.equal(
          withoutBlankLines(after),
        );
      }
    }
  });

  it('takes the files that a student writes and their helpers, and no demo or supplied code', async () => {
    const supplied = 'export const supplied = true;';
    const { mutants } = await mutantsIn(
      {
        'A.ts': "import { help } from './helper';\nexport const a = help && true;",
        'helper.ts': 'export const help = true;',
        'Demo.ts': 'console.log(true);',
        'Kept.ts': supplied,
        'Reworked.ts': 'export const supplied = false;',
      },
      '{ files: [A.ts], optional: [Kept.ts, Reworked.ts] }',
      {
        'exercises/sample/starter/typescript/Kept.ts': supplied,
        'exercises/sample/starter/typescript/Reworked.ts': supplied,
      },
    );
    expect([...new Set(mutants.map(({ name }) => name.file))]).to.have.members([
      'A.ts',
      'helper.ts',
      'Reworked.ts',
    ]);
  });

  it('finds the same in a file saved on Windows, and tells equal lines apart', async () => {
    const text = 'export function f() {\n  g();\n  g();\n}';
    const names = async (saved: Uint8Array) =>
      (await mutantsIn({ 'A.ts': saved })).mutants.map(({ name, line }) => ({ ...name, line }));
    const dropped = { file: 'A.ts', in: 'f', from: 'g();', to: '' };
    for (const saved of [
      Buffer.from(text),
      Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
    ]) {
      expect(await names(saved)).to.deep.equal([
        { ...dropped, line: 2 },
        { ...dropped, occurrence: 2, line: 3 },
      ]);
    }
  });

  it('says where it could not read', async () => {
    expect((await mutantsIn({ 'A.ts': 'g();\nlet = = ;\n' })).unread).to.deep.equal(['A.ts:2']);
  });
});
