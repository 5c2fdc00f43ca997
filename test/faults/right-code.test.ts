import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { katabook } from '../support/cli';
import { folderWith } from '../support/files';
import {
  call,
  exerciseFile,
  expectScore,
  gradeCases,
  inEachLanguage,
  onDisk,
  withEnvironment,
} from './support';

const adds = call('Calc.add', [2, 3], 5);
const sums = [
  { run: 'Sum', stdin: '2\n3\n', stdout: '5' },
  { run: 'Sum', stdin: '2\r\n3', stdout: '5' },
  { run: 'Sum', dialog: [{ send: '2' }, { send: '3' }, { expect: '5' }] },
];

inEachLanguage('Right code is accepted', (language) => {
  const { pick, file } = language;

  it('in a folder, or under another name, with a note', async () => {
    const source = pick({
      java: 'public class Calc { static int add(int a, int b) { return a + b; } }',
      typescript: 'export class Calc { static add(a, b) { return a + b; } }',
      python: 'class Calc:\n    @staticmethod\n    def add(a, b): return a + b',
    });
    const packaged = pick({ java: `package edu.hw1;\n${source}`, typescript: '', python: '' });
    const handIns = [
      { [file('Homework')]: source },
      { [file('Calc (1)')]: source },
      { [`hw1/src/${file('Calc')}`]: source },
      ...(packaged ? [{ 'Calc.java': packaged }, { 'src/edu/hw1/Calc.java': packaged }] : []),
    ];
    for (const files of handIns) {
      const exercise = exerciseFile(language, [file('Calc')]);
      const result = await gradeCases(files, [adds], { exercise });
      expectScore(result, '1/1');
      expect(result.notes, Object.keys(files)[0]).not.to.eql([]);
    }
  });

  it('in the encodings that Windows editors save', async () => {
    const source = pick({
      java: 'public class Cafe {\r\n  static String name() { return "café"; }\r\n}\r\n',
      typescript: 'export function name() {\r\n  return "café";\r\n}\r\n',
      python: 'def name():\r\n    return "café"\r\n',
    });
    const utf16 = () => Buffer.from(`\ufeff${source}`, 'utf16le');
    const gradeBytes = (bytes: Buffer) =>
      gradeCases({ [file('Cafe')]: bytes }, [call('Cafe.name', [], 'café')]);
    for (const bytes of [Buffer.from(source, 'latin1'), utf16(), utf16().swap16()]) {
      const result = await gradeBytes(bytes);
      expectScore(result, '1/1');
      expect(result.notes.join()).to.match(/UTF-16|1252/);
    }
    expectScore(await gradeBytes(Buffer.from(`\ufeff${source}`)), '1/1');
  });

  it('with methods whose names JavaScript uses itself', async () => {
    const source = pick({
      java: `public class Pet { static String name() { return "Rex"; } static int length() { return 3; }
        String toJSON() { return "{}"; } }`,
      typescript: `export class Pet { static name() { return 'Rex'; } static length() { return 3; }
        toJSON() { return '{}'; } }`,
      python: `class Pet:\n    @staticmethod\n    def name(): return "Rex"\n    @staticmethod\n    def length(): return 3\n    def toJSON(self): return "{}"`,
    });
    const result = await gradeCases({ [file('Pet')]: source }, [
      call('Pet.name', [], 'Rex'),
      call('Pet.length', [], 3),
      call('pet.toJSON', [], '{}', { setup: 'const pet = new Pet();' }),
    ]);
    expectScore(result, '3/3');
  });

  it('however it reads the keyboard', async () => {
    const java = (members: string) => `import java.io.*;\nimport java.util.*;
      public class Sum { ${members}
        public static void main(String[] args) throws Exception { System.out.println(read() + read()); } }`;
    const sources = pick({
      java: [
        java('static int read() { return new Scanner(System.in).nextInt(); }'),
        java(
          'static Scanner in = new Scanner(System.in); static int read() { return in.nextInt(); }',
        ),
        java(`static int read() throws IOException {
          return Integer.parseInt(new BufferedReader(new InputStreamReader(System.in)).readLine()); }`),
        java(`static Scanner in = new Scanner(System.in); static int reads;
          static int read() { int n = in.nextInt(); if (++reads == 2) in.close(); return n; }`),
      ],
      typescript: [
        `import * as readline from 'readline';
          const read = () => new Promise<number>((resolve) => {
            const rl = readline.createInterface({ input: process.stdin });
            rl.once('line', (line) => { rl.close(); resolve(Number(line)); });
          });
          (async () => console.log((await read()) + (await read())))();`,
        `const [a, b] = require('fs').readFileSync(0, 'utf8').split('\\n').map(Number); console.log(a + b);`,
        `let all = ''; process.stdin.on('data', (d) => (all += d)).on('end', () => {
            const [a, b] = all.split('\\n').map(Number); console.log(a + b); });`,
      ],
      python: [
        'print(int(input()) + int(input()))',
        'import sys\nwith sys.stdin as keys: print(int(keys.readline()) + int(next(keys)))',
        'print(sum(map(int, open(0))))',
        'import fileinput\nprint(sum(int(line) for line in fileinput.input()))',
      ],
    });
    for (const source of sources)
      expectScore(await gradeCases({ [file('Sum')]: source }, sums), '3/3');
  });

  it('when a program exits with 0 after the right output, though not inside a call', async () => {
    const source = pick({
      java: `public class Hello { static void greet() { System.out.print("Hi"); System.exit(0); }
        public static void main(String[] args) {
          try { greet(); } catch (Exception e) { System.out.print("Oops"); } finally { System.out.print("!"); } } }`,
      typescript: `export function greet() { process.stdout.write('Hi'); process.exit(0); }
        try { greet(); } catch { console.log('Oops'); }`,
      python: `def greet():\n    print("Hi", end="")\n    exit(0)\nif __name__ == "__main__":\n    greet()`,
    });
    const program = { run: 'Hello', stdout: 'Hi' };
    const inCall = { script: 'Hello.greet()', stdout: 'Hi' };
    const result = await gradeCases({ [file('Hello')]: source }, [program, inCall, program]);
    expectScore(result, '2/3', ['passed', 'exited', 'passed']);
  });

  it("beside files named like the agent's own, or like what it imports", async () => {
    const names = pick({
      java: ['Agent', 'Json', 'Channel', 'Console', 'Loader', 'List', 'Scanner', 'Random'],
      typescript: ['agent', 'main', 'launch', 'fs', 'path', 'vm', 'util', 'index'],
      python: ['json', 'random', 'types', 'traceback', 'server', 'inspect', 'katabook_agent'],
    });
    const others = names.map((name) => [
      file(name),
      pick({
        java: `public class ${name} { static { if (true) throw new Error("mine"); } }`,
        typescript: `throw new Error('mine');`,
        python: 'raise RuntimeError("mine")',
      }),
    ]);
    const source = pick({
      java: 'public class Calc { static int add(int a, int b) { return Math.addExact(a, b); } }',
      typescript: `export function add(a, b) { if (a > 2e9) throw new RangeError('big'); return a + b; }`,
      python: 'def add(a, b):\n    if a > 2e9: raise ValueError("big")\n    return a + b',
    });
    const result = await gradeCases(
      { [file('Calc')]: source, ...Object.fromEntries(others) },
      [adds, { call: 'Calc.add', rows: [{ args: [2147483647, 1], throws: true }] }, adds],
      { exercise: exerciseFile(language, [file('Calc')]) },
    );
    expectScore(result, '3/3');
  });

  it('with the same result in another locale, zone and encoding, and its files unchanged', async () => {
    const source = pick({
      java: `package hw;
        public class Local { public static void main(String[] args) {
          System.out.printf("%,.1f %s %tH é%n", 1234.5, "title".toUpperCase(), new java.util.Date(0)); } }`,
      typescript: `console.log((1234.5).toLocaleString(), 'title'.toLocaleUpperCase(), '0' + new Date(0).getHours(), 'é');`,
      python: `import locale, time\nlocale.setlocale(locale.LC_ALL, "")\nprint(f"{1234.5:,}", "title".upper(), time.strftime("%H", time.localtime(0)), "é")`,
    });
    const files = { [file('Local')]: source };
    const cases = [
      { run: 'Local', stdout: '1,234.5 TITLE 00 é' },
      { run: 'Local', stdout: 'İ'.repeat(1500) },
    ];
    const { check, work } = onDisk(language, files, cases);
    const abroad = {
      LANG: 'tr_TR.ISO-8859-9',
      LC_ALL: 'tr_TR.ISO-8859-9',
      TZ: 'Asia/Kathmandu',
      PYTHONIOENCODING: 'ascii',
      JAVA_TOOL_OPTIONS: '-Duser.language=tr -Duser.country=TR -Dfile.encoding=ISO-8859-9',
    };
    const here = await gradeCases(files, cases);
    const there = await withEnvironment(abroad, () => check(['--json'], { env: abroad }));
    expectScore(there.json(), '1/2', ['passed', 'failed']);
    expect(there.json().cases).to.eql(JSON.parse(JSON.stringify(here.cases)));
    expect(readFileSync(join(work, file('Local')), 'utf8')).to.equal(source);
  });

  // Java has no statements at the top level.
  if (language.id === 'java') return;

  it('with an unguarded main(), which runs once as a program; check and grade agree', async () => {
    const source = pick({
      java: '',
      typescript: `import { readFileSync } from 'fs';
export function add(a: number, b: number) { return a + b; }
function main() { console.log('Number?'); console.log(add(Number(readFileSync(0, 'utf8')), 1)); }
main();`,
      python: `def add(a, b): return a + b
def main():
    print(add(int(input("Number?\\n")), 1))
main()
again = input("Press Enter to quit")`,
    });
    const stdout = pick({
      java: '',
      typescript: 'Number?\n5',
      python: 'Number?\n5\nPress Enter to quit',
    });
    const files = { [file('Calc')]: source };
    const { check, course } = onDisk(language, files, [
      adds,
      { script: 'console.log(Calc.add(1, 1))', stdout: '2' },
      { run: 'Calc', stdin: '4\n\n', stdout },
    ]);
    const checked = (await check(['--json'])).json();
    expectScore(checked, '3/3');
    expect(checked.notes.join()).to.match(/:4 reads input/);

    const out = join(folderWith(), 'out');
    const download = folderWith({ [`sample-student/${file('Calc')}`]: source });
    const { stderr } = await katabook([
      'grade',
      'sample',
      download,
      '--out',
      out,
      '--course',
      course,
      '--no-sandbox',
    ]);
    expect(stderr).not.to.include('Katabook failed');
    const [graded] = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8')).submissions;
    expect([graded.score, graded.cases]).to.eql([3, checked.cases]);
  });
});

describe('A TypeScript or JavaScript class', () => {
  const body = '{ add(a, b) { return a + b; } }';
  const gradeSource = (path: string, source: string) =>
    gradeCases(
      { [path]: source },
      [call('calc.add', [2, 3], 5, { setup: 'const calc = new Calc();' })],
      {
        exercise: exerciseFile({ id: 'typescript' }, ['Calc.ts']),
      },
    );

  for (const [style, source] of Object.entries({
    'a named export': `export class Calc ${body}`,
    'a default export': `export default class Calc ${body}`,
    'a default export with no name': `export default class ${body}`,
    'module.exports': `class Calc ${body}\nmodule.exports = Calc;`,
    'module.exports with names': `class Calc ${body}\nmodule.exports = { Calc };`,
    'exports.Calc': `exports.Calc = class ${body};`,
    'no export': `class Calc ${body}`,
  })) {
    it(`is found with ${style}`, async () => {
      for (const path of ['Calc.ts', 'Calc.js'])
        expectScore(await gradeSource(path, source), '1/1');
    });
  }

  it('is not guessed among several, which are listed', async () => {
    const result = await gradeSource(
      'Calc.ts',
      `export class Adder ${body}\nexport class Summer ${body}`,
    );
    expectScore(result, '0/1', ['not-found']);
    expect(result.cases[0].parts[0].message).to.include('Adder').and.include('Summer');
  });
});
