import { expect } from 'chai';
import { typescript } from '../../graders/languages/typescript';
import { support, useToolchain } from './scripting-support';

describe('Coverage of TypeScript', () => {
  const { plain, measured } = useToolchain(typescript);

  it("counts lines, branches and functions on the student's lines, and nothing of the compiler's", async () => {
    const student = await measured({
      'Shapes.ts': `
        interface Sized { size: number }
        export enum Kind { Round, Flat }
        export class Shapes {
          constructor(private readonly size: number = 1) {}
          static sign(n: number): string {
            if (n < 0) {
              return 'negative';
            }
            return n > 0 && n < 9 ? 'small' : 'other';
          }
          unused(): void {
            console.log(this.size);
          }
        }`,
    });
    expect(await student.call('Shapes', 'sign', 0)).to.include({ value: 'other' });
    expect(student.coverage('Shapes.ts')).to.deep.equal({
      covered: [6, 9],
      missed: [7, 12],
      functions: { 'Shapes.constructor': false, 'Shapes.sign': true, 'Shapes.unused': false },
      branches: [
        { type: 'default-arg', line: 4, arms: [false] },
        { type: 'if', line: 6, arms: [false, true] },
        { type: 'cond-expr', line: 9, arms: [false, true] },
        { type: 'binary-expr', line: 9, arms: [true, false] },
      ],
    });
  });

  it("counts a file that nothing loads, but neither supplied code nor a compiler's output", async () => {
    const student = await measured({
      'Idle.js': '/* istanbul ignore file */\nexports.f = () => 1;',
      'Used.ts': 'export function f() {\n  return 1;\n}',
      'Used.js': 'exports.f = function () { return 1; };',
      'Given.ts': support('export const n = 1;'),
    });
    await student.call('Used', 'f');
    expect(student.build.measured.map(({ path }) => path)).to.have.members(['Idle.js', 'Used.ts']);
    expect(student.coverage('Idle.js')).to.deep.include({ covered: [], missed: [2] });
    expect(student.coverage('Used.ts')).to.deep.include({ covered: [2], missed: [] });
  });

  it('counts what does not compile as uncovered, be it a function or a file', async () => {
    const student = await measured({
      'Half.ts': `
        export function good() {
          return 1;
        }
        export function bad() {
          const a = ;
          // A remark.
          return a;
        }`,
      'Broken.ts': '/* A\n remark */\nexport class {{\n  x = 1;\n}',
    });
    await student.call('Half', 'good');
    expect((await student.call('Half', 'bad')).fault.status).to.equal('not-compiled');
    expect(student.coverage('Half.ts')).to.deep.include({
      covered: [2],
      missed: [4, 5, 7],
      functions: { good: true, bad: false },
    });
    expect(student.coverage('Broken.ts')).to.deep.include({ covered: [], missed: [3, 4] });
  });

  it('counts a demo on import too, and nothing after an exit', async () => {
    const student = await measured({
      'Demo.ts': `
        export const twice = (n: number) =>
          2 * n;
        console.log(twice(2));
        try { process.exit(0); } finally {
          console.log('never');
        }`,
    });
    await student.run('Demo');
    expect(student.coverage('Demo.ts')).to.deep.include({ covered: [1, 2, 3, 4], missed: [5] });
    student.reached.clear();
    await student.call('Demo', 'twice', 1);
    // On import the exit abandons its statement, whose `finally` runs.
    expect(student.coverage('Demo.ts')).to.deep.include({ covered: [1, 2, 3, 4, 5], missed: [] });
  });

  it('has reported all that was reached when the process is killed', async () => {
    const student = await measured({
      'Stuck.ts': `
        console.log('started');
        const until = Date.now() + 20_000;
        console.log('looping');
        while (Date.now() < until);
        console.log('over');`,
    });
    student.agent.listen({
      onOutput: (_, text) => text.includes('looping') && void student.agent.close(),
    });
    await student.run('Stuck');
    expect(student.coverage('Stuck.ts').covered).to.include.members([1, 2, 3]);
    expect(student.coverage('Stuck.ts').missed).to.include(5);
  });

  it('behaves as the original', async () => {
    const files = {
      'Main.ts': `#!/usr/bin/env node
        import { readFileSync } from 'node:fs';
        import type { Nothing } from './types';
        import { Unused } from './absent';
        const { helper } = require('./Helper');
        const { lost } = require('./lost');
        namespace Space { export const one = 1; export const get = () => one; }
        const enum Level { Low = 1, High = Low * 2 }
        declare const ambient: number;
        function logged(method: any, _: unknown) { return method; }
        abstract class Base { constructor(public id = 7) {} abstract go(): void; }
        class Main extends Base {
          static Node = class {};
          handler = () => this.id;
          #secret = 1;
          constructor(private extra?: number, required: number) { console.log('first'); super(); }
          @logged go() { return this.#peek() satisfies number; }
          abstract wrongly(): void;
          #peek() { return <number>this.#secret!; }
          *[Symbol.iterator]() { yield* [1, 2] as const; }
        }
        function over(a: string): string;
        function over(a: any, done = function () {}) { return done.name + a; }
        outer: for (let i = 0, f = () => i; i < 3; i++) for (;;) { console.log(f.name); continue outer; }
        switch (Level.High) { case 1: case 2: console.log('two'); default: console.log('on'); }
        const main = new Main(1, 2), typed = readFileSync(0, 'utf8'), pair = (1, 2);
        for await (const n of main) console.log(n);
        console.log(await helper(), Main.Node.name, main.handler.name, main.handler(), main.go());
        console.log(over('!'), Space.get(), typed?.length ?? 0, pair, '// istanbul');
        throw new RangeError('the end');`,
      'Helper.js': `
        function helper() { with ({ a: 010 }) return [a, this === undefined].join(); }
        function twice() {}
        function twice() {}`,
    };
    const [before, after] = [await plain(files), await measured(files)];
    const seen = async (student) => {
      const { exited, thrown } = await student.run('Main', 'abc');
      const lines = thrown.trace.map((frame) => student.build.locate(frame)?.line);
      return [exited, thrown.message, lines, student.printed, student.build.notes];
    };
    const original = await seen(before);
    expect(original[1]).to.equal('the end');
    expect(await seen(after)).to.deep.equal(original);
    expect(after.coverage('Main.ts').missed).to.deep.equal([]);
  });
});
