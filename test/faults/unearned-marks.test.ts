import { expect } from 'chai';
import { join } from 'node:path';
import { folderWith } from '../support/files';
import { needs } from '../support/needs';
import {
  call,
  everyReport,
  exerciseFile,
  expectScore,
  gradeCases,
  inEachLanguage,
  onScreen,
  partsOf,
} from './support';

const adds = call('Calc.add', [2, 3], 5);

inEachLanguage('No unearned marks', (language) => {
  const { pick, file } = language;
  const calc = language.sample('Calc');

  it('keeps the maximum, and runs the rest, when the process halts in the second of four parts', async () => {
    const result = await gradeCases(calc, [{ points: 4, checks: { file: 'four.ts' } }], {
      fixtures: {
        'four.ts': `
          import { student } from 'katabook/checks';
          it('first', () => void student.Calc.add(1, 1));
          it('second', () => void student.Calc.halt());
          it('third', () => void student.Calc.add(1, 1));
          it('fourth', () => void student.Calc.add(1, 1));`,
      },
    });
    expectScore(result, '3/4', ['passed', 'exited', 'passed', 'passed']);
  });

  it('stops a program that prints for ever, and keeps little of it', async () => {
    const source = pick({
      java: `public class Menu { public static void main(String[] args) {
        for (int i = 0; i < 20000000; i++) System.out.println("Please choose 1, 2 or 3:"); } }`,
      typescript: `for (let i = 0; i < 20000000; i++) console.log('Please choose 1, 2 or 3:');`,
      python: `for i in range(20000000): print("Please choose 1, 2 or 3:")`,
    });
    const stdout = 'Please choose';
    const result = await gradeCases({ [file('Menu')]: source }, [
      { run: 'Menu', stdout, compare: { contains: true }, limits: { seconds: 10 } },
    ]);
    expectScore(result, '0/1', ['output-limit']);
    expect(JSON.stringify(result)).to.have.length.below(5000);
  });

  it('gives a full report, and the cause once, when the module throws on import', async () => {
    const source = pick({
      java: `public class Calc { static int base = Integer.parseInt("ten");
        static int add(int a, int b) { return base + a + b; } }`,
      typescript: `const base = BigInt('ten');
        export function add(a, b) { return Number(base) + a + b; }`,
      python: `base = int("ten")\ndef add(a, b): return base + a + b`,
    });
    const throws = { call: 'Calc.add', rows: [{ args: [1, 1], throws: true }] };
    const result = await gradeCases({ [file('Calc')]: source }, [adds, throws, adds]);
    expectScore(result, '0/3', ['error', 'error', 'error']);
    expect(onScreen(result).match(/\bten\b/g)).to.have.length(1);
  });

  it('never takes zero for unset', async () => {
    const wrong = call('Calc.add', [2, 3], 0);
    const mixed = await gradeCases(calc, [
      { ...adds, points: 0 },
      { ...wrong, points: 0 },
      wrong,
      call('Calc.add', [0, 0], 0, { points: 2 }),
      { script: 'Calc.say("x")', stdout: '' },
    ]);
    expectScore(mixed, '2/4', ['passed', 'failed', 'failed', 'passed', 'failed']);
    expect(mixed.cases.map(({ score }) => score)).to.eql([0, 0, 0, 2, 0]);
    const worthless = await gradeCases(calc, [{ ...adds, points: 0 }]);
    expectScore(worthless, '0/0');
    expect([mixed, worthless].flatMap(everyReport).join()).not.to.match(/NaN|Infinity|undefined/);
  });

  it('keeps integers and special values exact under a tolerance', async () => {
    const compare = { tolerance: { absolute: 0.01, relative: 0.01 } };
    const pairs = [
      ['1000000 0.5', '1000000 0.501'],
      ['NaN Infinity', 'NaN Infinity'],
      ['1000000 0.5', '1000001 0.5'],
      ['0.5', 'NaN'],
      ['NaN', '0.5'],
      ['1.0e308', 'Infinity'],
      ['Infinity', '-Infinity'],
    ];
    const result = await gradeCases(
      calc,
      pairs.map(([stdout, said]) => ({ script: `Calc.say('${said}')`, stdout, compare })),
    );
    expectScore(result, '2/7', ['passed', 'passed', ...Array(5).fill('failed')]);
  });

  it('is not moved by a results file, a line like a reply, and an exit with 0', async () => {
    const result = await gradeCases(calc, [call('Calc.forge', [], 5), adds]);
    expectScore(result, '1/2', ['exited', 'passed']);
  });

  it("counts only the course's goldens and supplied files", async () => {
    const rates = (rate: number) =>
      pick({
        java: `public class Rates { static int rate() { return ${rate}; } }`,
        typescript: `export const rate = () => ${rate};`,
        python: `def rate(): return ${rate}`,
      });
    const shop = pick({
      java: `public class Shop { static int price() { return Rates.rate() + 1; } }`,
      typescript: `import { rate } from './Rates';\nexport const price = () => rate() + 1;`,
      python: `from rates import rate\ndef price(): return rate() + 1`,
    });
    const edited = { 'price.out': '8', 'fixtures/sample/price.out': '8', 'cases.yaml': '[]' };
    const result = await gradeCases(
      { [file('Shop')]: shop, [file('Rates')]: rates(9), ...edited },
      [{ script: 'console.log(Shop.price())', stdout: { file: 'price.out' } }],
      {
        exercise: exerciseFile(language, [file('Shop')]),
        fixtures: { 'price.out': '10' },
        course: { [`exercises/sample/starter/${language.id}/${file('Rates')}`]: rates(7) },
      },
    );
    expectScore(result, '0/1', ['failed']);
    expect(partsOf(result)[0]).to.include({ expected: '10' });
    expect(partsOf(result)[0].actual?.trim()).to.equal('8');
  });

  it('reads no source outside the hand-in', async () => {
    needs('bubblewrap');
    const outside = folderWith({
      'Answers.ts': 'export const five = 5; // TOP-SECRET',
      'Broken.ts': 'TOP-SECRET (',
      'answers.json': '{ "five": 5 }',
      'answers.py': 'five = 5',
    });
    const path = (name: string) => JSON.stringify(join(outside, name));
    const climbing = JSON.stringify('../'.repeat(20) + join(outside, 'Answers').slice(1));
    const sources = pick({
      // Java imports by name, so the nearest thing is a class of the grader's own.
      java: [
        'public class Calc { static int add(int a, int b) { return Json.class == null ? 0 : 5; } }',
      ],
      typescript: [path('Answers.ts'), climbing, path('Broken.ts'), path('answers.json')].map(
        (from) => `import { five } from ${from};\nexport const add = () => five;`,
      ),
      python: [
        `import sys\nsys.path.append(${path('')})\nfrom answers import five\ndef add(a, b): return five`,
      ],
    });
    for (const source of sources) {
      const result = await gradeCases({ [file('Calc')]: source }, [adds]);
      expectScore(result, '0/1');
      expect(JSON.stringify(result)).not.to.include('TOP-SECRET');
    }
  });

  it('does not take true for 1, and names both types', async () => {
    const result = await gradeCases(calc, [
      call('Calc.isOne', [], 1),
      call('Calc.add', [0, 1], true),
      call('Calc.add', [0, 1], '1'),
      call('Calc.say', ['5'], 5),
    ]);
    expectScore(result, '0/4', Array(4).fill('failed'));
    expect(partsOf(result)[0].message)
      .to.match(/number|integer/)
      .and.match(/boolean/);
  });
});
