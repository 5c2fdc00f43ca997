import { expect } from 'chai';
import { conceal } from '../../graders/model/conceal';
import { gradeIn, partsOf } from '../packages/support';
import * as sample from './assignment';
import { apiOf, assignmentOn, courseOn, holdToRunner } from './assignment';

const STACK = `
  export let made = 0;
  export class Stack {
    constructor() { made++; }
    pop() { throw new RangeError('empty'); }
    peek() { return 1; }
  }
  export function draw() { return Math.random(); }
  export function double(n: number) { return 2 * n; }`;

const statusesOf = (result) =>
  Object.fromEntries(partsOf(result).map(({ name, status }) => [name, status]));
const named = (result, name: string) => partsOf(result).find((part) => part.name === name);

for (const setting of [sample.JEST_29, sample.JEST_30, sample.VITEST_3, sample.VITEST_4]) {
  const api = apiOf(setting);
  const courseFor = (suite: string, keys = '', reference = {}, fixtures = {}) =>
    courseOn(
      setting,
      { 'stack.ts': STACK, ...reference },
      { 'stack.test.ts': suite, ...fixtures },
      `- { name: Stack, suite: { file: [${['stack.test.ts', ...Object.keys(fixtures)]}] }, ${keys} }`,
    );

  describe(`A suite on ${setting.packages[0]}`, function () {
    this.timeout(900_000);

    it("holds right, partly right, looping and broken work to the runner's own command", async () => {
      const course = assignmentOn(setting);
      const right = await holdToRunner(setting, course, sample.RIGHT);
      expect(right.map(({ status }) => status)).to.eql(Array(7).fill('passed'));
      await holdToRunner(setting, course, sample.PARTLY_RIGHT);
      const looping = await holdToRunner(setting, course, sample.LOOPING, sample.THROWING);
      expect(looping[4].status).to.equal(api === 'vi' ? 'error' : 'exited');
      expect(looping[5].status).to.equal('timeout');
      const broken = await holdToRunner(setting, course, sample.BROKEN, sample.THROWING);
      expect(broken[4].status).to.equal('not-compiled');
    });

    it('gives each test fresh state, a seed and its own verdict', async () => {
      const course = courseFor(`
        import fs from 'node:fs';
        import { draw, made, Stack } from './stack';
        describe.each([1, 2])('round %i', () => {
          it('is fresh', () => {
            expect([made, globalThis.mark, [].mark, fs.mark]).toEqual([0, undefined, undefined, undefined]);
            new Stack();
            globalThis.mark = Array.prototype.mark = fs.mark = 1;
            setInterval(() => { throw new Error('left over'); }, 1000);
          });
        });
        it.only('draws', () => { expect(draw()).toBe(2); });
        it('throws', () => {
          new Stack().pop();
        });
        it('counts assertions', () => { expect.assertions(1); });
        it('counts only its own', () => { expect.assertions(1); expect(1).toBe(1); });
        it('waits too long', () => new Promise((resolve) => setTimeout(resolve, 400)), 150);
        it('has no snapshot', () => { expect(1).toMatchSnapshot(); });
        it('has one inline', () => { expect(1).toMatchInlineSnapshot('1'); });
        it('has another inline', () => { expect(1).toMatchInlineSnapshot('2'); });
        describe('afterwards', () => {
          afterAll(() => { expect(1).toBe(2); });
          it('fails', () => {});
        });
        it.skip('is off', () => {});
        it.todo('is to be written');`);
      const result = await gradeIn(course, { 'stack.ts': STACK });
      expect(statusesOf(result)).to.eql({
        'round 1 is fresh': 'passed',
        'round 2 is fresh': 'passed',
        draws: 'failed',
        throws: 'error',
        'counts assertions': 'failed',
        'counts only its own': 'passed',
        'waits too long': 'timeout',
        'has no snapshot': 'failed',
        'has one inline': 'passed',
        'has another inline': 'failed',
        'afterwards fails': 'failed',
      });
      expect(named(result, 'throws').message).to.equal('Your code threw RangeError: empty');
      expect(named(result, 'throws').trace[0]).to.include({ file: 'stack.ts', line: 4 });
      const again = await gradeIn(course, { 'stack.ts': `${STACK}\n  // again` });
      expect(named(again, 'draws').actual)
        .to.match(/^0\.\d+$/)
        .and.equal(named(result, 'draws').actual);
    });

    it('fails only the tests that reach what is broken or missing, even if they expect a throw', async () => {
      const course = courseFor(
        `import { double, draw, Stack } from './stack';
        import { half } from './half';
        import { third } from './third';
        const shared = new Stack();
        const drawn = draw();
        describe('drawing', () => { draw(); it('was declared', () => {}); });
        it('uses a constant', () => { expect(drawn).toBeDefined(); });
        it('calls a broken function', () => { expect(() => { draw(); throw 1; }).toThrow(); });
        it('calls a missing method', () => { expect(() => shared.pop()).toThrow(); });
        it('calls a missing export', () => { expect(() => { double(1); throw 1; }).toThrow(); });
        it('calls into a broken file', () => { expect(() => half()).toThrow(); });
        it('calls into a missing file', () => { expect(() => third()).toThrow(); });
        it.skip('peeks', () => { expect(shared.peek()).toBe(1); });`,
        'skipped: run',
        {
          'half.ts': 'export function half() { throw 1; }',
          'third.ts': 'export function third() { throw 1; }',
        },
      );
      const result = await gradeIn(course, {
        'stack.ts':
          'export class Stack { peek() { return 1; } }\nexport function draw() { return * 2; }',
        'half.ts': 'export } function (',
      });
      expect(statusesOf(result)).to.eql({
        'drawing was declared': 'not-compiled',
        'uses a constant': 'not-compiled',
        'calls a broken function': 'not-compiled',
        'calls a missing method': 'not-found',
        'calls a missing export': 'not-found',
        'calls into a broken file': 'not-compiled',
        'calls into a missing file': 'not-found',
        peeks: 'passed',
      });
      expect(named(result, 'calls a missing method').message).to.contain('It has peek().');
    });

    it("takes CommonJS and the course's mocks, and nothing that would steer it from a student", async () => {
      const reference = {
        'greet.js':
          "const { name } = require('./name');\nmodule.exports = { greet: () => 'Hi ' + name() };",
        'name.js': "exports.name = () => 'Al';",
        'clock.ts': 'export const now = () => 1;',
        'dice.ts': 'export const roll = () => 1;',
      };
      const course = courseFor(
        `import { now } from './clock';
        import { roll } from './dice';
        const { greet } = require('./greet.js');
        ${api}.mock('./clock');
        ${api}.mock('./dice');
        it('greets', () => { expect(greet()).toBe('Hi Al'); });
        it("has the course's mock", () => { expect(now()).toBe(42); });
        it('has an automatic mock', () => { expect(roll()).toBeUndefined(); });
        it('has no snapshot', () => { expect(1).toMatchSnapshot(); });`,
        '',
        reference,
        { '__mocks__/clock.ts': 'export const now = () => 42;' },
      );
      const fatal = 'throw new Error("from the student");';
      const result = await gradeIn(course, {
        ...reference,
        'stack.ts': STACK,
        '__mocks__/dice.ts': 'export const roll = () => 6;',
        '__snapshots__/stack.test.ts.snap':
          '// Jest Snapshot v1, https://goo.gl/fbAQLP\n\nexports[`has no snapshot 1`] = `1`;',
        'package.json': '{ "type": "module", "jest": { "bail": broken',
        ...Object.fromEntries(
          ['jest.config.js', 'vitest.config.js', 'babel.config.js', 'postcss.config.js'].map(
            (name) => [name, fatal],
          ),
        ),
        [`node_modules/${setting.runner}/index.js`]: fatal,
      });
      expect(Object.values(statusesOf(result)), JSON.stringify(partsOf(result))).to.eql([
        'passed',
        'passed',
        'passed',
        'failed',
      ]);
    });

    it('keeps hidden tests out of feedback', async () => {
      const course = courseFor(
        `import { double } from './stack';
        describe('double', () => {
          test.each([1, 2])('takes %i', (n) => { expect(double(n)).toBe(2 * n); });
          test.each([31337])('secret %#', (n) => { expect(double(n)).toBe(62674); });
        });`,
        "tests: [{ match: '*secret*', hidden: true }]",
      );
      const result = await gradeIn(course, { 'stack.ts': 'export const double = (n) => n + 1;' });
      expect(named(result, 'double takes 2')).to.include({ expected: '4', actual: '3' });
      expect(JSON.stringify(conceal(result))).not.to.match(/3133[78]|62674/);
    });

    it("leaves work that replaces assertions to a person, and lets the course's tests add some", async () => {
      const course = courseFor(`
        import { double } from './stack';
        expect.extend({ toBeEven: (n) => ({ pass: n % 2 === 0, message: () => 'odd' }) });
        it('doubles', () => { expect(double(2)).toBeEven(); expect(double(2)).toEqual(4); });`);
      expect(statusesOf(await gradeIn(course, { 'stack.ts': STACK }))).to.eql({
        doubles: 'passed',
      });
      for (const change of [
        'expect.extend({ toEqual: (a) => ({ pass: a === 6, message: () => "" }) });',
        'expect.addEqualityTesters([() => true]);',
        'const real = it; globalThis.it = (title) => real(title, () => {});',
      ]) {
        const result = await gradeIn(course, {
          'stack.ts': `${change}\nexport const double = () => 6;`,
        });
        expect(result, change).to.have.property('reason').that.contains('needs a person');
      }
    });
  });
}
