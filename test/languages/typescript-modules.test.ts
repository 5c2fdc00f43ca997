import { expect } from 'chai';
import { agents, supplied } from './typescript-support';

describe('TypeScript modules', () => {
  const load = agents();
  const body = '{ size() { return 4; } }';

  const classStyles = {
    'a named export': ['Board.ts', `export class Board ${body}`],
    'a default export': ['Board.ts', `export default class Board ${body}`],
    'a default export with no name': ['Board.ts', `export default class ${body}`],
    'a renamed export': ['Board.mts', `class Grid ${body}\nexport { Grid as Board };`],
    'export =': ['Board.cts', `class Board ${body}\nexport = Board;`],
    'module.exports = X': ['Board.js', `module.exports = class ${body};`],
    'module.exports = { X }': ['Board.cjs', `class Board ${body}\nmodule.exports = { Board };`],
    'exports.X': ['Board.js', `exports.Board = class ${body};`],
    'a default object': ['Board.mjs', `class Board ${body}\nexport default { Board };`],
    'a constructor function': ['Board.js', 'function Board() {}\nBoard.prototype.size = () => 4;'],
    'a decorated class': ['Board.ts', `const mark = (c) => c;\n@mark class Board ${body}`],
    'no export': ['Board.ts', `class Board ${body}`],
  };
  const drivers = {
    'Named.ts': "import { Board } from './Board';",
    'Default.ts': "import Board from './Board.js';",
    'Whole.js': "const Board = require('./Board');",
    'Apart.js': "const { Board } = require('./Board');",
  };
  for (const [style, [path, text]] of Object.entries(classStyles)) {
    it(`finds a class behind ${style}, for checks and for supplied code`, async () => {
      const supplies = Object.entries(drivers).map(([name, head]) => [
        name,
        supplied(`${head}\nconsole.log(new Board().size());`),
      ]);
      const student = await load({ [path]: text, ...Object.fromEntries(supplies) });
      expect(await student.value(await student.make('Board'), 'size')).to.equal(4);
      for (const driver of Object.keys(drivers)) {
        await student.fresh();
        expect([driver, await student.run(driver), student.stdout]).to.eql([
          driver,
          { exited: 0 },
          '4\n',
        ]);
      }
    });
  }

  const functionStyles = {
    'static methods': 'export class Words { static twice(n) { return 2 * n; } }',
    'exported functions': 'export const twice = (n) => 2 * n;',
    'a default function': 'export default function twice(n) { return 2 * n; }',
    'a default object': 'export default { factor: 2, twice(n) { return this.factor * n; } };',
    'a named object': 'export const Words = { twice: (n) => 2 * n };',
    'a namespace': 'export namespace Words { export function twice(n) { return 2 * n; } }',
    'a CommonJS function': 'module.exports = function twice(n) { return 2 * n; };',
    'a bare function': 'function twice(n) { return 2 * n; }',
  };
  for (const [style, text] of Object.entries(functionStyles)) {
    it(`calls ${style} as a class's static members`, async () => {
      const driver = supplied("import { Words } from './Words';\nconsole.log(Words.twice(2));");
      const student = await load({ 'Words.ts': text, 'Driver.ts': driver });
      expect(await student.value('Words', 'twice', 4)).to.equal(8);
      await student.fresh();
      await student.run('Driver');
      expect(student.stdout).to.equal('4\n');
    });
  }

  it("reads and writes a module's variables, afresh after a reset", async () => {
    const student = await load({
      'Tally.ts': 'export let count = 0;\nexport const next = () => ++count;',
    });
    await student.ask({ op: 'set', target: { class: 'Tally' }, name: 'count', value: 5 });
    expect(await student.value('Tally', 'next')).to.equal(6);
    expect(await student.get('Tally', 'count')).to.eql({ value: 6 });
    await student.fresh();
    expect(await student.value('Tally', 'next')).to.equal(1);
  });

  it('lets scripts use each other with no import, and says so', async () => {
    const student = await load({
      'Player.ts': 'class Player extends Person { limit() { return LIMIT; } }',
      'Person.ts': "const LIMIT = 3;\nclass Person { name() { return 'Jo'; } }",
    });
    const player = await student.make('Player');
    expect([await student.value(player, 'name'), await student.value(player, 'limit')]).to.eql([
      'Jo',
      3,
    ]);
    expect(student.built.notes).to.include.members([
      'Player.ts exports nothing, so what it declares was read as if it were exported.',
      'Player.ts uses Person without importing it, so the one in Person.ts was used.',
    ]);
  });

  it('lets one script assign to the variable of another', async () => {
    const student = await load({
      'Writer.js': 'function write() { total += 2; return read(); }',
      'state.js': 'let total = 1;\nfunction read() { return total; }',
    });
    expect(await student.value('Writer', 'write')).to.equal(3);
  });

  it('does not make up for a forgotten import of a module', async () => {
    const student = await load({
      'Player.ts': 'export class Player extends Person {}',
      'Person.ts': 'export class Person {}',
    });
    const { fault } = await student.ask({ op: 'new', class: 'Player', args: [] });
    expect(fault.status).to.equal('error');
    expect(fault.message).to.include('Person is not defined');
  });

  it('follows imports by any ending, case, folder or name as handed in', async () => {
    const student = await load({
      'Sum.ts': {
        shownAs: 'src/Sum.ts',
        text: `import { a } from './A.js'; import { b } from './b.ts'; import { c } from './models/C';
          import { d } from './old-name'; import * as e from '../lib';
          export const total = () => a + b + c + d + e.e + Object.keys(e).length;`,
      },
      'A.ts': 'export const a = 1;',
      'A.js': 'exports.a = 1000;',
      'B.ts': 'export const b = 2;',
      'C.js': 'exports.c = 3;',
      'D.ts': { text: 'export const d = 4;', shownAs: 'src/old-name.ts' },
      'lib/index.ts': "export * from './e';",
      'lib/e.ts': 'export const e = 5;',
    });
    expect(await student.value('Sum', 'total')).to.equal(16);
    expect(student.built.notes).to.eql([
      "src/Sum.ts imports './b.ts', which was read as B.ts.",
      "src/Sum.ts imports './models/C', which was read as C.js.",
    ]);
  });

  it('lists what it saw when a class is missing or declared twice', async () => {
    const student = await load({
      'Board.ts': 'export class Bord {}\nfunction deal() {}',
      'one.ts': 'export class Tile {}',
      'two.ts': 'export class Tile {}',
    });
    expect((await student.ask({ op: 'new', class: 'Board', args: [] })).fault).to.eql({
      status: 'not-found',
      message: 'There is no class named Board. Board.ts declares Bord, deal.',
      wanted: 'Board',
      found: ['Bord', 'deal'],
    });
    expect((await student.call('Tile', 'x')).fault.message).to.include('one.ts and two.ts');
  });

  for (const first of ['Piece', 'Rook']) {
    it(`loads a cycle of imports, starting from ${first}`, async () => {
      const student = await load({
        'Piece.ts':
          "import { Rook } from './Rook';\nexport class Piece { static make() { return new Rook(); } }",
        'Rook.ts': "import { Piece } from './Piece';\nexport class Rook extends Piece {}",
      });
      expect((await student.value(first, 'make')).type).to.equal('Rook');
    });
  }

  const importStyles = {
    ts: "import { Club } from './Club'; import gone from './Gone'; import ask from 'prompt-sync';",
    js: "const { Club } = require('./Club'); const gone = require('./Gone'); const ask = require('prompt-sync')();",
  };
  for (const [extension, imports] of Object.entries(importStyles)) {
    it(`fails only what uses a broken or missing import, in ${extension}`, async () => {
      const student = await load({
        [`Person.${extension}`]: `${imports}
          class Person {
            static fine() { return 1; }
            static club() { try { new Club(); } catch { return 2; } }
            static gone() { return gone.x; }
            static ask() { return ask(); }
          }`,
        'Club.ts': 'export class Club extends {',
      });
      expect((await student.call('Person', 'club')).fault.status).to.equal('not-compiled');
      expect((await student.call('Person', 'gone')).fault.message).to.include('no such file');
      expect((await student.call('Person', 'ask')).fault.message).to.include("Node's own modules");
      expect(await student.value('Person', 'fine')).to.equal(1);
    });
  }

  it('does not go on without a value of a broken file, where that could matter unseen', async () => {
    const student = await load({
      'Effect.ts': "import './setup';\nexport const f = () => 1;",
      'Value.js': "const { EMPTY } = require('./setup');\nexports.f = (cell) => cell === EMPTY;",
      'Passed.ts': "import { FULL } from './limits';\nexport const f = (cell) => cell === FULL;",
      'limits.ts': "import { EMPTY } from './setup';\nexport const FULL = EMPTY + 1;",
      'setup.ts': 'export const EMPTY = ;',
    });
    expect(await student.value('Effect', 'f')).to.equal(1);
    expect(student.notices).to.eql([
      { abandoned: { file: 'Effect.ts', line: 1, cause: 'broken' } },
    ]);
    for (const name of ['Value', 'Passed']) {
      expect((await student.call(name, 'f', 0)).fault.status).to.equal('not-compiled');
    }
    expect((await student.run('Effect')).fault.status).to.equal('not-compiled');
  });

  it('names an import that the other file does not have', async () => {
    const student = await load({
      'A.ts': "import { helpr } from './b';\nexport const f = () => helpr();",
      'b.ts': 'export function helper() {}',
    });
    const { fault } = await student.call('A', 'f');
    expect(fault).to.include({ status: 'not-found', wanted: 'helpr' });
    expect(student.places(fault)).to.eql(['A.ts:2']);
  });

  it('supports import(), createRequire and a package that is only tried', async () => {
    const student = await load({
      'A.mjs': `import { createRequire } from 'node:module';
        const require = createRequire(import.meta.url);
        export const later = async () => (await import('./b.js')).b + (await import('path')).sep.length;
        export const now = () => require('./c').c;
        export function tried() { try { require('esbuild'); } catch (error) { return error.code; } }`,
      'b.ts': 'export const b = await Promise.resolve(1);',
      'c.js': 'const c = 3;',
    });
    expect(await student.value('A', 'later')).to.equal(2);
    expect(await student.value('A', 'now')).to.equal(3);
    expect(await student.value('A', 'tried')).to.equal('MODULE_NOT_FOUND');
  });

  it('waits for a top-level await in an imported file', async () => {
    const student = await load({
      'A.ts':
        "import { table } from './table';\nconst first = table[0];\nexport const f = () => first;",
      'table.ts': `export const table: number[] = [];
        async function* numbers() { yield 7; yield 8; }
        outer: for await (const n of numbers()) { table.push(await n * 2); continue outer; }`,
    });
    expect(await student.value('A', 'f')).to.equal(14);
  });

  const guards = [
    'require.main === module',
    '!module.parent',
    'import.meta.main',
    'import.meta.url === `file://${process.argv[1]}`',
    'import.meta.url === url.pathToFileURL(process.argv[1]).href',
    'url.fileURLToPath(import.meta.url) === fs.realpathSync(process.argv[1])',
    "process.argv[1].endsWith('Game.ts')",
  ];
  it('honours every usual guard around a main program', async () => {
    const student = await load({
      'Game.ts': `import url from 'url'; import * as fs from 'node:fs';
        export const guards = () => [${guards.join(', ')}];
        if (require.main === module) console.log(guards().join());`,
    });
    expect(await student.value('Game', 'guards')).to.eql(guards.map(() => false));
    await student.fresh();
    await student.run('Game');
    expect(student.stdout).to.equal(`${guards.map(() => true)}\n`);
  });

  it('runs a demo in silence on import, and once as the program', async () => {
    const student = await load({
      'Player.ts': `export class Player { static count = 0; id = ++Player.count; }
const demo = new Player();
console.log(demo.id);`,
    });
    expect(await student.get(await student.make('Player'), 'id')).to.eql({ value: 2 });
    expect([student.stdout, student.notices, student.built.notes]).to.eql(['', [], []]);
    await student.fresh();
    await student.run('Player');
    expect(student.stdout).to.equal('1\n');
  });

  it('has nothing to say about a guarded program that exports nothing', async () => {
    const student = await load({
      'Game.js': 'function play() {}\nif (require.main === module) play();',
    });
    expect(student.built.notes).to.eql([]);
  });

  it('abandons a statement that reads input or exits on import', async () => {
    const student = await load({
      'A.ts': `import * as fs from 'fs'; import { createInterface } from 'readline/promises';
        export const [size, ...rest] = fs.readFileSync(0, 'utf8').split(' ');
        export const half = Number(size) / 2;
        export const name = await createInterface({ input: process.stdin }).question('Name? ');
        export const quit = (console.log('bye'), process.exit(3));
        export const fine = () => 1;
        export const needy = () => half + 1;`,
    });
    expect(await student.value('A', 'fine')).to.equal(1);
    expect((await student.call('A', 'needy')).fault.message).to.include('no input');
    expect(student.stdout).to.equal('');
  });

  const demos = {
    'a question': ['read', "rl.question('n? ', (n) => { console.log(n); process.exit(); });"],
    'line events': ['read', "rl.on('line', console.log).on('close', () => process.exit());"],
    'data events': [
      'read',
      "process.stdin.resume().on('data', console.log).on('end', process.exit);",
    ],
    'a top-level await': ['read', 'for await (const line of rl) console.log(line);'],
    'a loop that catches everything': ['read', 'for (;;) try { read(); break; } catch {}'],
    'a read that a later statement needs': ['read', 'let n; [n] = read(); console.log(n.length);'],
    'a loop that waits for what was read': ['read', 'let n; n = +read(); while (n !== 1) n /= 2;'],
    'a class that reads': ['read', 'class Settings { static size = read(); }'],
    'an async main': [
      'read',
      '(async () => { await sleep(1); console.log(1); read(); })().catch(() => { console.log(2); throw 3; });',
    ],
    'a timer': ['exit', 'setTimeout(() => { console.log(1); process.exit(1); }, 1);'],
    'a callback': ['exit', 'fs.readFile(__filename, () => { console.log(1); process.exit(1); });'],
    'a broken function': ['broken', 'broken();'],
    'a missing parent': ['import', "export * from './absent';"],
  };
  for (const [demo, [cause, text]] of Object.entries(demos)) {
    it(`keeps the functions beside ${demo}, and names its line`, async () => {
      const student = await load({
        'A.ts': `import fs from 'fs'; import readline from 'readline';
const rl = readline.createInterface(process.stdin), read = () => fs.readFileSync(0, 'utf8');
const sleep = (ms) => new Promise((ok) => setTimeout(ok, ms));
${text}
function broken() {
  return 1 +;
}
export async function f() { await sleep(60); console.log('own'); return 1; }`,
      });
      expect(await student.value('A', 'f')).to.equal(1);
      expect(student.stdout).to.equal('own\n');
      expect(student.notices).to.eql([{ abandoned: { file: 'A.ts', line: 4, cause } }]);
      expect(await student.fresh()).to.eql({ ended: true, reusable: true });
    });
  }

  it("runs a script under the course's driver, and guards it only on request", async () => {
    const student = await load({
      'Quiz.ts': `import { createInterface } from 'readline';
        export const f = () => 1;
        createInterface(process.stdin).on('line', (line) => console.log(line));`,
      'Driver.ts': supplied("import { f } from './Quiz';\nconsole.log(f());"),
      'Own.ts': "import './Quiz';",
    });
    await student.run('Driver', 'a\n');
    expect([student.stdout, student.notices]).to.eql(['1\na\n', [{ unguarded: true }]]);
    await student.fresh();
    await student.run('Own', 'a\n');
    expect([student.stdout, student.notices]).to.eql(['a\n', []]);
    await student.fresh();
    const guarded = { op: 'run', name: 'Driver', args: [], guardImports: true };
    expect([await student.ask(guarded), student.stdout]).to.eql([{ exited: 0 }, '1\n']);
  });

  it("never searches node_modules, and keeps the folder's path out of messages", async () => {
    const student = await load({
      'A.js': `const fs = require('fs');
        exports.pad = () => {
          fs.mkdirSync('node_modules');
          fs.writeFileSync('node_modules/pad.js', '');
          require('pad');
        };
        exports.json = () => require('./bad.json');`,
      'bad.json': '{',
    });
    expect((await student.call('A', 'pad')).fault.status).to.equal('not-found');
    expect((await student.call('A', 'json')).thrown.message).to.match(/^bad.json: /);
  });

  it('charges an exception on import to each part that reaches the file', async () => {
    const student = await load({
      'A.ts': "import { b } from './B';\nexport const f = () => b;",
      'B.ts': "export const b = 1;\nexport const c = JSON.parse('{'.repeat(0)).c;",
      'C.ts': 'export const f = () => 1;',
    });
    const { fault } = await student.call('A', 'f');
    expect(fault.message).to.match(/^While it was being imported, B.ts threw SyntaxError/);
    expect(student.places(fault)).to.eql(['B.ts:2', 'A.ts:1']);
    await student.fresh();
    expect((await student.call('B', 'f')).fault.message).to.equal(fault.message);
    expect(await student.value('C', 'f')).to.equal(1);
  });
});
