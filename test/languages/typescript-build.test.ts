import { expect } from 'chai';
import { stop, transform } from 'esbuild';
import fc from 'fast-check';
import diagnostics from 'node:diagnostics_channel';
import { typescript } from '../../graders/languages/typescript';
import { Compiler } from '../../graders/system/esbuild';
import {
  applyEdits,
  insertion,
  offsetBefore,
} from '../../graders/languages/typescript/build/edits';
import { GraderFault } from '../../graders/model/errors';
import { agents, build, supplied } from './typescript-support';

describe('TypeScript builds', () => {
  const load = agents();

  it('ignores types, and does not let a bare field undo a constructor', async () => {
    const student = await load({
      'B.ts': `#!/usr/bin/env node
        class A { constructor() { this.size = 'two' as number; } }
        export class B extends A { size: Missing; }`,
      'types.d.ts': 'export const version: string;',
    });
    expect(student.built.errors).to.eql([]);
    expect(await student.get(await student.make('B'), 'size')).to.eql({ value: 'two' });
  });

  const FIELD = `class A { constructor() { this.size = 2; } }
    export class B extends A { size: number; static f() { return new B().size ?? 'wiped'; } }`;
  const config = (compilerOptions, more = {}) => JSON.stringify({ compilerOptions, ...more });

  it("takes a tsconfig.json from the course before the student's", async () => {
    const student = await load({
      'src/B.ts': FIELD,
      'src/tsconfig.json': config({ useDefineForClassFields: false }),
      'tsconfig.json': supplied(config({}, { extends: './tsconfig.base' })),
      'tsconfig.base.json': supplied(config({ target: 'ES2022' })),
    });
    expect(await student.value('B', 'f')).to.equal('wiped');
  });

  it("does not apply a student's settings to the course's code", async () => {
    const student = await load({
      'B.ts': supplied(FIELD),
      'Loose.js': supplied('exports.f = () => (function () { return this !== undefined; })();'),
      'tsconfig.json': config({ target: 'ES2022' }),
      'package.json': '{ "type": "module" }',
    });
    expect([await student.value('B', 'f'), await student.value('Loose', 'f')]).to.eql([2, true]);
  });

  it('follows paths and baseUrl', async () => {
    const student = await load({
      'A.ts':
        "import { a } from '@one'; import { b } from '~/two'; import { c } from 'three';\nexport const f = () => [a, b, c];",
      'lib/first/index.ts': 'export const a = 1;',
      'lib/more/two.ts': 'export const b = 2;',
      'lib/three.ts': 'export const c = 3;',
      'two.ts': 'export const b = 0;',
      'tsconfig.json': config({
        baseUrl: 'lib',
        paths: { '@one': ['first'], '~/*': ['none/*', 'more/*'] },
      }),
    });
    expect([await student.value('A', 'f'), student.built.notes]).to.eql([[1, 2, 3], []]);
  });

  it('says which settings it could not read', async () => {
    const { notes, errors } = await build({
      'A.ts': 'export {};',
      'tsconfig.json': config(
        { target: 5, paths: 7 },
        { extends: ['@tsconfig/node20', './tsconfig'] },
      ),
      'package.json': '{\n"type" }',
    });
    expect(errors).to.eql([]);
    expect(notes).to.eql([
      "tsconfig.json extends '@tsconfig/node20', which could not be read.",
      "tsconfig.json extends './tsconfig', which could not be read.",
      'package.json was not used, because it is not valid JSON at line 2.',
    ]);
  });

  it("lays the sources and the data, and no suite of the course's", async () => {
    const { files } = await build({
      'A.js': "require('child_process');",
      'words.txt': 'a',
      'secret.test.js': { ...supplied("it('knows 42', () => {});"), suite: true },
    });
    expect(files.map(({ path }) => path)).to.have.members(['A.js', 'words.txt', '.katabook.json']);
    expect(files.map(({ bytes }) => String(bytes)).join()).not.to.include('knows 42');
  });

  it("gives the compiler's message, with columns in characters", async () => {
    const { errors } = await build({
      'A.ts': "// one\r\nconst é = 'ü' 5;\r\n",
      'B.js': '\nconst r = /(/;',
    });
    expect(errors[0]).to.eql({
      file: 'A.ts',
      line: 2,
      column: 15,
      message: 'Expected ";" but found "5"',
      source: "const é = 'ü' 5;",
    });
    expect(errors[1]).to.include({ file: 'B.js', line: 2 });
    expect(errors[1].message).to.include('Invalid regular expression');
  });

  const brokenMethods = {
    'a stray token': 'bad() {\n    return 1 +* 2;\n  }',
    'an unclosed string': "bad() {\n    return 'one;\n  }",
    'an unclosed bracket': 'bad() {\n    if (this.x {\n      return 1;\n    }\n  }',
    'an inner brace missing': 'bad() {\n    if (this.x) {\n      return 1;\n    return 2;\n  }',
    'its own brace missing': 'bad() {\n    return 1;\n',
    'a name declared twice': 'bad() {\n    let a;\n    let a;\n  }',
    'a malformed pattern': 'bad() {\n    return /(/;\n  }',
    'a stray await': 'bad() {\n    await this.x;\n  }',
    'its brace on the next line': 'bad()\n  {\n    return 1 +;\n  }',
    'a header of several lines': 'bad(\n    a: number,\n  ): number {\n    return 1 +;\n  }',
    'a body of one line': 'bad(): number { return 1 +; }',
  };
  for (const [mistake, method] of Object.entries(brokenMethods)) {
    it(`fails only a method with ${mistake}`, async () => {
      const head = `export class A {\n  before() {\n    try { this.bad(); } catch {}\n  }\n  ${method}\n`;
      const student = await load({
        'A.ts': `${head}  after() {\n    throw new Error();\n  }\n}\n`,
      });
      const a = await student.make('A');
      expect(student.built.errors).to.have.length(1);
      for (const name of ['bad', 'before']) {
        const { fault } = await student.call(a, name);
        expect(fault.status).to.equal('not-compiled');
        expect(fault.message).to.include(student.built.errors[0].message);
      }
      const { thrown } = await student.call(a, 'after');
      expect(student.places(thrown)).to.eql([`A.ts:${head.split('\n').length + 1}`]);
    });
  }

  it('confines several errors, in functions and constructors', async () => {
    const student = await load({
      'A.ts': `export function one() {\n  return (;\n}\nexport const fine = () => 1;
export class B extends Array {\n  constructor(private x: number) {\n    super(;\n  }\n}`,
    });
    expect(student.built.errors.map(({ line }) => line)).to.eql([2, 7]);
    expect((await student.ask({ op: 'new', class: 'B', args: [] })).fault.trace[0].line).to.equal(
      7,
    );
    expect(await student.value('A', 'fine')).to.equal(1);
  });

  it('keeps a broken main program out of the way of the functions beside it', async () => {
    const student = await load({
      'A.ts': 'export const f = () => 1;\nfunction main() {\n  console.log(f();\n}\nmain();',
    });
    expect(await student.value('A', 'f')).to.equal(1);
    await student.fresh();
    expect((await student.run('A')).fault.status).to.equal('not-compiled');
  });

  it("finds a class that is named like one of JavaScript's own", async () => {
    const student = await load({ 'table.ts': 'class Symbol {}\nexport const tag = () => 1;' });
    expect((await student.make('Symbol')).type).to.equal('Symbol');
  });

  it('runs a file that is too long for the syntax tree', async () => {
    const text = `const big = '${'x'.repeat(2_100_000)}';\nfunction size() { return big.length; }`;
    expect(await (await load({ 'A.ts': text })).value('A', 'size')).to.equal(2_100_000);
  });

  it('fails the whole file where indentation could hide another method', async () => {
    const student = await load({
      'A.ts': `class Base { static other() { return 'inherited'; } }
export class A extends Base {
  static bad() {
    return 1 +;
    }
    static other() {
    return 'own';
  }
}`,
    });
    expect((await student.call('A', 'other')).fault.status).to.equal('not-compiled');
    expect(await student.ask({ op: 'has', what: 'class', name: 'A' })).to.eql({ value: true });
  });

  it('refuses a file that is too long or nests too deeply', async () => {
    const { errors } = await build({ 'A.ts': ' '.repeat(4_000_001), 'B.ts': '('.repeat(3000) });
    expect(errors.map(({ message }) => message.split(' ').slice(0, 3).join(' '))).to.eql([
      'The file is',
      'Brackets nest more',
    ]);
  });

  it('finds where each kept character was before the edits', () => {
    const edits = fc.array(fc.tuple(fc.nat(10), fc.stringMatching(/^#{1,4}$/)));
    const property = fc.property(edits, (places) => {
      const list = places.map(([offset, text]) => insertion(offset, text));
      [...applyEdits('0123456789', list)].forEach((character, offset) => {
        expect(offsetBefore(list, offset)).to.equal(
          character === '#' ? undefined : Number(character),
        );
      });
    });
    fc.assert(property, { seed: 1 });
  });

  it('writes calls and commands as a student would', () => {
    const { notation } = typescript;
    expect(typescript.classOfFile('src/word-scramble.mjs')).to.equal('WordScramble');
    expect(notation.code!.declare('r', notation.code!.construct('Rook', ['1', '2']))).to.equal(
      'const r = new Rook(1, 2);',
    );
    expect(notation.code!.call('r', notation.member('getRow'), [])).to.equal('r.getRow()');
    expect([notation.run('Game', ['a']), notation.run('Game.js', [])]).to.eql([
      'npx tsx Game.ts a',
      'node Game.js',
    ]);
  });
});

describe('the TypeScript compiler service', () => {
  it('is started again after it has been killed', async () => {
    const children = [];
    const channel = diagnostics.channel('child_process');
    const record = ({ process: child }) => children.push(child);
    await stop();
    channel.subscribe(record);
    await transform('1');
    channel.unsubscribe(record);
    const service = children.find((child) => child.spawnfile.includes('esbuild'));
    service.kill('SIGKILL');

    const { errors } = await build({ 'A.ts': 'export class A {}' });
    expect(errors).to.eql([]);
  });

  it("is the grader's fault when it never answers", async () => {
    const error = await new Compiler(1).run(() => new Promise(() => {})).catch((caught) => caught);
    expect(error).to.be.instanceOf(GraderFault);
  });

  it('waits longer at each attempt, for a compiler that is only slow', async () => {
    const slow = () => new Promise((resolve) => setTimeout(resolve, 40, 'built'));
    expect(await new Compiler(10).run(slow)).to.equal('built');
  });
});
