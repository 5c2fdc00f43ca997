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
    expect(await student.get(a, 'next')).to.eql({ value: null });
    expect(await student.value(a, 'arrow')).to.equal(3);
    expect(await student.value(a, 'hidden', 1)).to.eql([1, null]);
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
    expect(await student.fresh()).to.eql({ ended: true, reusable: true });
    expect(await student.value('A', 'sleeps')).to.equal('awake');
    expect(student.stdout).to.equal('');
  });

  it('is not derailed by changed built-ins, and restores them', async () => {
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
    expect(await student.fresh()).to.eql({ ended: true, reusable: true });
    expect(await student.value('A', 'check')).to.eql([null, null, 'number', 'function']);
    expect(student.stdout).to.equal('[2]\n');
    await student.value('A', 'freeze');
    expect(await student.fresh()).to.eql({ ended: true, reusable: false });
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
