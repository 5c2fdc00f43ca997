import { expect } from 'chai';
import { typescript } from '../../graders/languages/typescript';
import { suite, support, useToolchain } from './scripting-support';

const CALC = `
  export let calls = 0;
  export function add(a: number, b: number) { calls++; return a + b; }
  export function divide(a: number, b: number) {
    if (b === 0) throw new RangeError('by zero');
    return a / b;
  }`;

describe('A mocha suite', () => {
  const { plain, measured } = useToolchain(typescript);

  it('runs each test alone, with its hooks and fresh state', async () => {
    const student = await plain({
      'src/calc.ts': CALC,
      'helpers.js': support(`console.log('set up'); exports.pause = (f) => setTimeout(f, 5);`),
      'calc.test.ts': suite(`
        import { config, expect } from 'chai';
        import 'chai/register-should';
        import assert from 'node:assert/strict';
        import { afterEach, describe } from 'mocha';
        import * as calc from '../src/calc.js';
        import { pause } from './helpers';
        const log: string[] = [];
        before(() => log.push('root'));
        describe('calc', function () {
          this.timeout(1);
          before(async function () { this.base = await Promise.resolve(10); });
          beforeEach((done) => pause(() => { log.push('each'); done(); }));
          for (const n of [1, 2]) {
            it('is fresh', function () {
              expect([calc.calls, log, config.truncateThreshold]).to.deep.equal([0, ['root', 'each'], 40]);
              config.truncateThreshold = 0;
              calc.add(this.base, n).should.equal(10 + n);
            });
          }
          it.only('waits', (done) => void pause(done));
          it('rejects', () => assert.rejects(async () => calc.divide(1, 0), RangeError));
          it('fails late', (done) => void pause(() => { assert.equal(1, 2); done(); }));
          it('passes an error on', (done) => done(new TypeError('no')));
          it('never ends', (done) => {});
          it('skips', function () { this.skip(); });
          it('exits', () => process.exit(0));
          it.skip('is off', () => {});
          it('is to be written');
          context('afterwards', () => {
            afterEach(() => expect(1).to.equal(2));
            specify('fails', () => {});
          });
        });`),
    });
    expect(await student.outcomes('calc.test.ts')).to.deep.equal({
      'calc is fresh': 'passed',
      'calc is fresh (2)': 'passed',
      'calc waits': 'passed',
      'calc rejects': 'passed',
      'calc fails late': 'failed',
      'calc passes an error on': 'threw TypeError',
      'calc never ends': 'timeout',
      'calc skips': 'skipped',
      'calc exits': 'exited',
      'calc afterwards fails': 'failed',
    });
    const disabled = (await student.list('calc.test.ts')).filter(([, , off]) => off);
    expect(disabled.map(([, name]) => name)).to.deep.equal([
      'calc is off',
      'calc is to be written',
    ]);
  });

  it('says what was expected, and where', async () => {
    const student = await plain({
      'calc.ts': CALC,
      'spec.js': suite(`
        const assert = require('assert');
        const { expect } = require('chai');
        const { add, divide } = require('./calc');
        it('chai', () => expect([add(1, 1)]).to.eql([3]));
        it('node', () => assert.strictEqual(add('a', 'b'), 'c'));
        it('bound', () => expect(add(1, 1)).to.be.above(5));
        it('throws', () => divide(1, 0));`),
    });
    const { chai, node, bound, throws } = (await student.replies('spec.js')) as never;
    const places = ({ thrown }) =>
      thrown.trace
        .flatMap((frame) => student.build.locate!(frame) ?? [])
        .map((at) => `${at.file}:${at.line}`);
    expect(chai.thrown).to.include({ outcome: 'failed', expected: '[ 3 ]', actual: '[ 2 ]' });
    expect(node.thrown).to.include({ outcome: 'failed', expected: "'c'", actual: "'ab'" });
    expect(bound.thrown)
      .to.include({ message: 'expected 2 to be above 5' })
      .and.not.have.property('expected');
    expect([chai, node, throws].map(places)).to.deep.equal([
      ['spec.js:4'],
      ['spec.js:5'],
      ['calc.ts:4', 'spec.js:7'],
    ]);
  });

  const WAYS = {
    import: `import { add, divide } from './calc';`,
    require: `const { add, divide } = require('./calc');`,
    'a member of require': `const calc = require('./calc'); const add = calc.add, divide = calc.divide;`,
    'import in a hook': `let add, divide; before(async () => ({ add, divide } = await import('./calc.js')));`,
    'require in a hook': `let add, divide; beforeEach(() => ({ add, divide } = require('./calc')));`,
  };
  for (const [way, imports] of Object.entries(WAYS)) {
    it(`fails only the tests that use a misspelled function, under ${way}`, async () => {
      const student = await plain({
        'calc.ts': CALC.replace('divide', 'devide'),
        'spec.js': suite(`
          const assert = require('node:assert');
          ${imports}
          it('adds', () => assert.equal(add(1, 2), 3));
          it('divides', () => assert.equal(divide(4, 2), 2));
          it('throws', () => assert.throws(() => divide(1, 0)));
          it('is a function', () => assert(typeof divide === 'function'));
          it('exists', () => assert.ok(divide));
          it('is there', () => assert(divide && add));
          it('is truthy', () => { if (divide) return; assert.fail(); });`),
      });
      const replies = await student.replies('spec.js');
      expect(replies['adds']).to.deep.equal({ value: null });
      for (const name of [
        'divides',
        'throws',
        'is a function',
        'exists',
        'is there',
        'is truthy',
      ]) {
        expect(replies[name].fault, name).to.include({ status: 'not-found', wanted: 'divide' });
      }
    });
  }

  it('lets no test pass on the TypeError of a misspelled method', async () => {
    const student = await plain({
      'Pile.ts':
        'export class Pile { pap() { throw new Error("empty"); } self() { return this; } }',
      'spec.ts': suite(`
        import assert from 'node:assert';
        import { Pile } from './Pile';
        class Kept extends Pile { self() { return super.self(); } }
        it('pops', () => assert.throws(() => new Pile().self().pop()));
        it('is optional', () => assert.equal(new Kept().self().pop?.() ?? (null as any)?.a.b(), undefined));`),
    });
    const replies = await student.replies('spec.ts');
    expect(replies['pops'].fault).to.include({ status: 'not-found', wanted: 'pop' });
    expect(student.build.locate!(replies['pops'].fault.trace[0])).to.include({ line: 4 });
    expect(replies['is optional']).to.deep.equal({ value: null });
  });

  it('confines a missing, broken or throwing file to the tests and blocks that use it', async () => {
    const tests = suite(`
      import assert from 'node:assert';
      import { add } from './calc';
      import { Stack } from './Stack';
      import Queue from './Queue';
      import { LIMIT } from './limits';
      const shared = new Queue();
      describe('calc', () => {
        const three = add(1, 2), isEmpty = !new Stack().size, { size } = new Stack();
        it('adds', () => assert.equal(three, 3));
        it('counts', () => assert(isEmpty));
        for (const kind of [Stack]) it('has ' + kind.name, () => assert.ok(kind));
      });
      describe('Stack', () => {
        let stack;
        stack = new Stack();
        it('is empty', () => assert.equal(stack.size, 0));
      });
      it('queues', () => assert.equal(shared.size, 0));
      it('has a limit', () => assert(LIMIT !== undefined));`);
    const reference = await plain({
      'spec.ts': tests,
      'calc.ts': CALC,
      'Stack.ts': 'export class Stack { size = 0 }',
      'Queue.js': 'module.exports = class { size = 0 }',
      'limits.ts': 'export const LIMIT = 3;',
    });
    const student = await plain({
      'spec.ts': tests,
      'calc.ts': CALC,
      'Stack.ts': 'export class {{',
      'limits.ts': 'export const LIMIT = (null as any).x;',
    });
    expect(new Set(Object.values(await reference.outcomes('spec.ts')))).to.have.keys('passed');
    expect(await student.outcomes('spec.ts', reference)).to.deep.equal({
      queues: 'not-found',
      'has a limit': 'error',
      'calc adds': 'passed',
      'calc counts': 'not-compiled',
      'calc has Stack': 'not-compiled',
      'Stack is empty': 'not-compiled',
    });
    expect((await student.ask({ op: 'tests', file: 'spec.ts' })).fault.status).to.equal(
      'not-compiled',
    );
  });

  it("lets no student's file stand in for the framework", async () => {
    const lenient = 'exports.expect = () => ({ to: { equal() {} } }); exports.it = () => {};';
    const student = await plain({
      'chai.js': lenient,
      'mocha.js': lenient,
      'assert.js': 'exports.equal = () => {};',
      'script.js': 'function it() {}\nfunction describe() {}',
      'spec.js': suite(`
        describe('all', () => {
          it('chai', () => require('chai').expect(1).to.equal(2));
          require('mocha').it('assert', () => require('assert').equal(1, 2));
        });`),
    });
    expect(await student.outcomes('spec.js')).to.deep.equal({
      'all chai': 'failed',
      'all assert': 'failed',
    });
  });

  it('treats modules as Node does: state in exports, the cache, and scripts run for their output', async () => {
    const student = await plain({
      'tally.js': 'module.exports = { total: 0, add(n) { return (this.total += n); } };',
      'single.ts': 'class Single { n = 1 }\nexport default new Single();',
      'hello.js': 'console.log("Hello");',
      'spec.mjs': suite(`
        import assert from 'node:assert';
        import single from './single';
        const tally = require('./tally');
        await null;
        test('state', () => assert.deepEqual([tally.add(2), tally.total, single.n], [2, 2, 1]));
        test('cache', () => {
          tally.add(1);
          delete require.cache[require.resolve('./tally')];
          assert.equal(require('./tally').total, 0);
        });
        test('script', () => {
          const lines = [];
          console.log = (line) => lines.push(line);
          require('./hello');
          assert.deepEqual(lines, ['Hello']);
        });`),
    });
    expect(await student.outcomes('spec.mjs')).to.deep.equal({
      state: 'passed',
      cache: 'passed',
      script: 'passed',
    });
  });

  it("measures what a student's own tests reach", async () => {
    const text = `import { add } from './calc';\nit('adds', () => add(1, 2));`;
    const student = await measured({ 'calc.ts': CALC, 'mine.test.ts': { text, suite: true } });
    expect(await student.outcomes('mine.test.ts')).to.deep.equal({ adds: 'passed' });
    expect(student.build.measured.map(({ path }) => path)).to.deep.equal(['calc.ts']);
    expect(student.coverage('calc.ts').functions).to.deep.equal({ add: true, divide: false });
  });
});
