import { expect } from 'chai';
import { agents } from './typescript-support';

describe('TypeScript calls', () => {
  const load = agents();
  const withMethods = (methods) => load({ 'A.ts': `export class A {\n${methods}\n}` });

  it('takes neither a getter, a field nor a #private member for a method', async () => {
    const student = await withMethods(`get size() { return 1; }
      count = 2; up = false; up() { return this.up; } #secret() {} arrow = () => 3;
      private hidden(a, b) { return [a, b]; } next?: A; static make() {}`);
    const a = await student.make('A');
    const messageFor = async (target, name) => {
      const { fault } = await student.call(target, name);
      expect(fault.status).to.equal('not-found');
      return fault.message;
    };
    expect(await messageFor(a, 'size')).to.include('is a getter');
    expect(await messageFor(a, 'count')).to.include('is a field');
    expect(await student.call(a, 'up')).to.include({ value: false });
    expect(await messageFor(a, 'secret')).to.include('#secret');
    expect(await messageFor(a, 'make')).to.include('must not be static');
    expect(await messageFor('A', 'hidden')).to.include('must be static');
    expect(await messageFor('A', 'apply')).to.include('It has make()');
    expect(await student.get(a, 'size')).to.eql({ value: 1 });
    expect(await student.get(a, 'next')).to.eql({ value: { undefined: true } });
    expect(await student.value(a, 'arrow')).to.equal(3);
    expect(await student.value(a, 'hidden', 1)).to.eql([1, { undefined: true }]);
    expect(await student.value(a, 'hidden', 1, 2, 3)).to.eql([1, 2]);
  });

  it('sends collections as values, and subclasses of them as handles', async () => {
    const student = await withMethods(`
      static plain() { return [new Int32Array([1, 2]), Buffer.from('a'), new Set([-0]), new Map([[2n ** 70n, 0.5]])]; }
      static own() { class Stack extends Array {} class Table extends Map {} class Oops extends Error {}
        return [new Stack(), new Table(), new Oops()]; }
      static kinds(list, map, record) { record.b = list.pop(); return [list instanceof Array, map instanceof Map, record.constructor === Object]; }`);
    expect(await student.value('A', 'plain')).to.eql([
      [1, 2],
      [97],
      { set: [0] },
      { map: [[{ int: String(2n ** 70n) }, { float: '0.5' }]] },
    ]);
    expect((await student.value('A', 'own')).map(({ type }) => type)).to.eql([
      'Stack',
      'Table',
      'Oops',
    ]);
    expect(await student.call('A', 'kinds', [1, 2], { map: [] }, { object: [] })).to.eql({
      value: [true, true, true],
      args: [[1], { map: [] }, { map: [['b', 2]] }],
    });
  });

  it('reports whatever is thrown, at its line in the source', async () => {
    const student = await withMethods(`static text() { throw 'no'; }
      static nothing() { throw null; }
      static object() { throw { code: 1 }; }
      static async own(): Promise<void> {
        type Erased = number;
        await null;
        throw new (class Oops extends TypeError {})(
          'no');
      }`);
    expect((await student.call('A', 'text')).thrown).to.eql({
      types: ['string'],
      message: 'no',
      trace: [],
    });
    expect((await student.call('A', 'nothing')).thrown.message).to.equal('null');
    expect((await student.call('A', 'object')).thrown.message).to.equal('{ code: 1 }');
    const { thrown } = await student.call('A', 'own');
    expect(thrown.types).to.eql(['Oops', 'TypeError', 'Error']);
    expect(student.places(thrown)).to.eql(['A.ts:8']);
  });

  it('allows deep recursion, and explains endless recursion', async () => {
    const student = await withMethods(`static depth(n) { return n && 1 + A.depth(n - 1); }
      static endless() { console.log(); A.endless(); }`);
    expect(await student.value('A', 'depth', 40_000)).to.equal(40_000);
    const { fault } = await student.call('A', 'endless');
    expect(fault.message).to.include('stack overflow');
    expect(student.places(fault)).to.include('A.ts:3');
    expect(await student.value('A', 'depth', 1)).to.equal(1);
  });

  it('charges each promise and timer to its own part', async () => {
    const student = await withMethods(`static never() { return new Promise(() => {}); }
      static rejects() { Promise.reject(new Error('lost')); }
      static soon() { setTimeout(() => setTimeout(() => { throw new Error('soon'); }, 50), 50); }
      static exits() { setTimeout(() => process.exit(1), 5); }
      static during() { return new Promise(() => setTimeout(() => { throw new Error('during'); }, 1)); }
      static lingers() { setTimeout(() => { throw new Error('far'); }, 5000); setInterval(() => console.log('tick'), 1); }
      static sleeps() { return require('util').promisify(setTimeout)(20, 'awake'); }`);
    expect((await student.call('A', 'never')).fault.status).to.equal('timeout');
    await student.fresh();
    expect((await student.call('A', 'during')).fault.message).to.include('during');
    for (const [name, text] of [
      ['rejects', 'lost'],
      ['soon', 'soon'],
      ['exits', 'ended the program'],
    ]) {
      expect(await student.fresh()).to.eql({ ended: true, reusable: true });
      await student.value('A', name);
      expect((await student.fresh()).late.message).to.include(text);
    }
    await student.value('A', 'lingers');
    expect(await student.fresh()).to.eql({ ended: true, reusable: false });
    expect(await student.value('A', 'sleeps')).to.equal('awake');
    expect(student.stdout).to.equal('');
  });

  it('is not derailed by changed built-ins, and asks not to be reused', async () => {
    const student = await withMethods(`static vandalise() {
        const result = [new Map([[1, [2]]])];
        const fs = require('fs');
        Array.prototype.toJSON = Object.prototype.toJSON = () => 'forged';
        Array.prototype.push = Array.prototype.map = Map.prototype.get = JSON.stringify = null;
        console.log = fs.writeSync = fs.readSync = Math.random = Promise.prototype.then = null;
        globalThis.Map = globalThis.console = globalThis.setTimeout = undefined;
        globalThis.left = process.env.LEFT = 'over';
        process.removeAllListeners();
        process.stdout.end();
        return result;
      }
      static check() {
        console.log(JSON.stringify([1].map((n) => new Map([[n, 2]]).get(n))));
        return [globalThis.left, process.env.LEFT, typeof Math.random(), typeof require('fs').readSync];
      }
      static freeze() { Object.freeze(Array.prototype); }`);
    expect(await student.value('A', 'vandalise')).to.eql([{ map: [[1, [2]]] }]);
    expect(await student.fresh()).to.eql({ ended: true, reusable: false });
    expect(await student.value('A', 'check')).to.eql([
      { undefined: true },
      { undefined: true },
      'number',
      'function',
    ]);
    expect(student.stdout).to.equal('[2]\n');
    await student.value('A', 'freeze');
    expect(await student.fresh()).to.eql({ ended: true, reusable: false });
  });

  const changes = [
    'Array.prototype.sum = () => 0',
    'Math.max.cache = {}',
    'Map.prototype.has = () => true',
    'Intl.NumberFormat.prototype.unit = 1',
    'undeclared = 1',
    'Buffer.poolSize = 16',
    'URL.prototype.toString = null',
    'performance.mark("start")',
    'globalThis.performance = {}',
    'delete String.prototype.at',
    'Object.getPrototypeOf([].values()).next = null',
    '[].values().__proto__.__proto__.map = null',
    '(1).constructor.prototype.twice = 2',
    'Object.defineProperty(JSON.parse, "calls", { value: 1 })',
    'Error.stackTraceLimit = 0',
    'process.env.MODE = "test"',
    'process.umask(0o777)',
    'process.chdir("/")',
    'process.on("exit", () => {})',
    'process.stdout.constructor.prototype.cork = null',
    'require("util").inspect.defaultOptions.depth = 0',
    'require("events").defaultMaxListeners = 1',
    'require("path").posix.sep = "|"',
    'require("fs").promises.stat = null',
    'require("fs").openSync(__filename)',
    'require.extensions[".txt"] = () => {}',
    'require("dns").setDefaultResultOrder("ipv4first")',
    'setInterval(() => {}, 1000).unref()',
  ];
  for (const change of changes) {
    it(`asks not to be reused after ${change}`, async () => {
      const student = await load({ 'A.js': `exports.f = (yes) => { if (yes) ${change}; };` });
      await student.value('A', 'f', false);
      expect(await student.fresh()).to.eql({ ended: true, reusable: true });
      await student.value('A', 'f', true);
      expect(await student.fresh()).to.eql({ ended: true, reusable: false });
    });
  }

  for (const reflection of ['', 'Object.freeze({});']) {
    it(`stays reusable after ordinary use of the standard library ${reflection}`, async () => {
      const student = await load({
        'A.ts': `import fs from 'fs'; import util from 'util'; import assert from 'assert/strict';
          import { EventEmitter, once } from 'events'; import { createHash } from 'crypto';
          import { createInterface } from 'readline'; import { setTimeout as sleep } from 'timers/promises';
          import { join } from 'path'; import { EOL } from 'os'; import { createRequire } from 'module';
          export async function f() { ${reflection}
            console.log = () => {};
            await fs.promises.writeFile(join(process.cwd(), 'a.json'), '[1]' + EOL);
            for await (const line of createInterface(fs.createReadStream('a.json'))) assert(line);
            const emitter = new EventEmitter();
            setTimeout(() => emitter.emit('go'), 1);
            await Promise.all([once(emitter, 'go'), sleep(1)]);
            return util.inspect([createRequire(import.meta.url)('./a.json'), /a(b)/.test('ab'),
              createHash('md5').update(new TextEncoder().encode('a')).digest('hex'), Math.random(),
              structuredClone(new Map()), performance.now(), new Date().toLocaleString(), new URL('a:b')]);
          }`,
      });
      for (let part = 0; part < 2; part++) {
        await student.value('A', 'f');
        expect(await student.fresh()).to.eql({ ended: true, reusable: true });
      }
    });
  }

  it('calls back from a promise that the call does not wait for, and from an async method', async () => {
    const student = await withMethods(`static soon(f) { Promise.resolve().then(() => f(f.length)); }
      static async later(f) { await new Promise((ok) => setTimeout(ok, 1));
        try { f(undefined); } catch (error) { return error instanceof RangeError; } }`);
    const f = { function: 0, arity: 3 };
    expect(await student.call('A', 'soon', f)).to.eql({ callback: 0, args: [3] });
    expect(await student.ask({ op: 'return', value: 1 })).to.eql({ value: { undefined: true } });
    expect(await student.call('A', 'later', f)).to.eql({
      callback: 0,
      args: [{ undefined: true }],
    });
    const thrown = { type: 'RangeError', message: 'no' };
    expect(await student.ask({ op: 'return', thrown })).to.eql({ value: true });
  });

  it('unwinds in silence when the part ends during a callback', async () => {
    const student = await withMethods(
      "static retry(f) { for (;;) try { f(); } catch { console.log('again'); } }",
    );
    await student.call('A', 'retry', { function: 0, arity: 0 });
    expect(await student.ask({ op: 'end' })).to.eql({ ended: true, reusable: true });
    expect(student.stdout).to.equal('');
  });

  it('seeds Math.random and node:crypto', async () => {
    const student = await withMethods(`static async draw() {
      const c = require('node:crypto');
      return [Math.random(), c.randomInt(1e9), c.randomInt(5, 1e9), c.randomBytes(8).toString('hex'),
        c.randomUUID(), crypto.randomUUID(), crypto.getRandomValues(new Uint32Array(2)),
        c.getRandomValues(new Uint32Array(2)), c.randomFillSync(Buffer.alloc(9), 1),
        await new Promise((ok) => c.randomInt(1e9, (_, n) => ok(n)))]; }`);
    const first = await student.value('A', 'draw');
    await student.fresh();
    (await student.value('A', 'draw')).forEach((draw, index) =>
      expect(draw).not.to.eql(first[index]),
    );
    await student.fresh(1);
    expect(await student.value('A', 'draw')).to.eql(first);
  });

  it("turns the runtime's refusals into faults", async () => {
    const student = await withMethods(`static long() { return 'x'.repeat(2 ** 30); }
      static cyclic() { const list = []; list.push(list); return list; }
      static sparse() { return new Array(2 ** 31); }`);
    expect((await student.call('A', 'long')).fault.status).to.equal('memory');
    expect((await student.call('A', 'cyclic')).fault.status).to.equal('limit');
    expect((await student.call('A', 'sparse')).fault.status).to.equal('limit');
  });
});
