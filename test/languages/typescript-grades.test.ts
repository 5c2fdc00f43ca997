// Whole submissions that plain Node runs rightly, and the scores that they must get.

import { expect } from 'chai';
import { basename } from 'node:path';
import { grade } from '../support/grade';

const ADDS = '- { name: Adds, call: Calc.add, rows: [{ args: [1, 2], returns: 3 }] }';
const ADD = 'export const add = (a: number, b: number) => a + b;';

async function graded(files, cases = ADDS, fixtures = {}) {
  const exercise = `languages: { typescript: { files: [${basename(Object.keys(files)[0])}] } }`;
  const result = await grade(files, { exercise, cases, fixtures });
  return { ...result, parts: result.cases.flatMap(({ parts }) => parts) };
}

async function passes(files, cases?, fixtures?) {
  const { parts, notes, status, reason } = await graded(files, cases, fixtures);
  expect(status, reason).to.equal('graded');
  for (const part of parts) expect(part.status, JSON.stringify(part)).to.equal('passed');
  return notes;
}

describe('A TypeScript submission', () => {
  it('keeps the objects that it builds at the top level', () =>
    passes(
      {
        'Coin.ts': `
          export class Coin {
            static all: Record<string, number> = {};
            constructor(name: string, cents: number) { Coin.all[name] = cents; }
            static worth(name: string) { return Coin.all[name]; }
          }
          new Coin('dime', 10);
          console.log(new Coin('quarter', 25));`,
      },
      '- { name: Worth, call: Coin.worth, rows: [{ args: [dime], returns: 10 }, { args: [quarter], returns: 25 }] }',
    ));

  it('gets a fresh standard library for each row', () =>
    passes(
      { 'Calc.js': 'exports.add = (a, b) => (Math.total = (Math.total ?? 0) + a + b);' },
      '- { name: Adds, call: Calc.add, rows: [{ args: [1, 2], returns: 3 }, { args: [2, 2], returns: 4 }] }',
    ));

  it('has its decorators read as its tsconfig.json says', () =>
    passes({
      'Calc.ts': `
        const plusOne = (_: object, __: string, property: PropertyDescriptor) => {
          const { value } = property;
          property.value = (a: number, b: number) => value(a, b) + 1;
        };
        export class Calc { @plusOne static add(a: number, b: number) { return a * b; } }`,
      'tsconfig.json': '{ "compilerOptions": { "experimentalDecorators": true } }',
    }));

  for (const [path, text] of [
    ['add.ts', 'export default (a: number, b: number) => a + b;'],
    ['add.ts', 'export default function (a: number, b: number) { return a + b; }'],
    ['add.js', 'module.exports = (a, b) => a + b;'],
  ]) {
    it(`has a function named after its file in ${text}`, () =>
      passes({ [path]: text }, ADDS.replace('Calc', 'Add')));
  }

  it('is told what it has, where a function with no name is not the one wanted', async () => {
    const { parts } = await graded({ 'Calc.ts': 'export default () => 3;' });
    expect(parts[0].message).to.include('Calc has no member named add. It has calc.');
  });

  for (const [path, head] of [
    ['Calc.ts', "import { width } from './turtle';"],
    ['Calc.ts', "import pad from 'left-pad'; export const show = () => pad(1);"],
    ['Calc.js', "import { width } from './turtle.js';"],
    ['Calc.js', "const { width } = require('turtle');"],
    ['Calc.js', "import 'dotenv/config';"],
  ]) {
    it(`loses nothing for ${head} in ${path}, and gets a note`, async () => {
      const notes = await passes({
        [path]: `// Adds.\n${head}\nexport const add = (a, b) => a + b;`,
      });
      expect(notes).to.have.length(1);
      expect(notes[0]).to.match(/^Calc.[jt]s:2 imports .* not found/);
    });
  }

  it('gets no note for the types of a declaration file', async () => {
    const files = { 'Calc.ts': `import { N } from './types';\n${ADD.replaceAll('number', 'N')}` };
    expect(await passes({ ...files, 'types.d.ts': 'export type N = number;' })).to.eql([]);
  });

  it('finds a data file beside its code', () =>
    passes({
      'Calc.ts': `import { readFileSync } from 'fs'; import { extra } from './more.json';
        export const add = () => readFileSync('words.txt', 'utf8').split(' ').length + extra;`,
      'words.txt': 'a an',
      'more.json': '{ "extra": 1 }',
    }));

  it("follows its project's imports after its source has been moved", async () => {
    const files = {
      'src/Calc.ts': `import { one } from '@/lib/one'; import sizes from '../data/sizes.json';
        export const add = () => one + sizes.two;`,
      'src/lib/one.ts': 'export const one = 1;',
      'data/sizes.json': '{ "two": 2 }',
      'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    };
    expect(await passes(files)).to.eql(['Read src/Calc.ts as Calc.ts']);
  });

  it('is run by a driver that imports it, and guarded for one that wants its functions', () =>
    passes(
      {
        'Calc.ts': `import { readFileSync } from 'fs';
          ${ADD}
          console.log(add(Number(readFileSync(0, 'utf8')), Math.random()));`,
      },
      `- { name: Runs, run: { file: runs.ts }, stdin: "7", stdout: "7.5" }
- { name: Calls, run: { file: calls.ts }, stdout: "3" }`,
      {
        'runs.ts': "Math.random = () => 0.5;\nawait import('./Calc');",
        'calls.ts': "import { add } from './Calc';\nconsole.log(add(1, 2));",
      },
    ));

  it('forks itself, from TypeScript', () =>
    passes(
      {
        'squares.ts': `import { fork } from 'child_process';
          if (process.send) process.send([1, 2, 3].map((n: number) => n * n));
          else fork(import.meta.filename).on('message', (squares) => console.log(String(squares)));`,
      },
      '- { name: Squares, run: squares, limits: { seconds: 10 }, stdout: "1,4,9" }',
    ));

  it('is ungraded, and no zero, where its syntax needs a newer Node', async () => {
    const files = { 'Calc.js': 'exports.add = () => /(?i:a)/.test("A") && 3;' };
    if (parseInt(process.versions.node) >= 23) return void (await passes(files));
    const { status, reason } = await graded(files);
    expect(status).to.equal('ungraded');
    expect(reason).to.include(`needs Node.js 23, and Node.js ${process.versions.node} is in use`);
  });

  it('is shown the undefined that it returned', async () => {
    const { parts } = await graded({ 'Calc.ts': 'export function add() {}' });
    expect(parts[0]).to.include({ status: 'failed', actual: 'undefined' });
  });
});
