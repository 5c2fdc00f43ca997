import { expect } from 'chai';
import * as outside from '../../graders/checks';
import { grade, statuses } from '../support/grade';

const Numbers = `
  export class Numbers {
    static calls = 0;
    static count() { return ++Numbers.calls; }
    static small(n: number) { return Math.min(n, 17); }
    static fail() { throw new Error('no'); }
  }`;

const HEAD = `
  import assert from 'node:assert';
  import { expect } from 'chai';
  import * as fc from 'fast-check';
  import { student, fresh, property, expectText, fixture } from 'katabook/checks';
  const { Numbers } = student;`;

const check = (
  body,
  { cases = '- { name: A, checks: { file: a.checks.ts } }', fixtures = {} } = {},
) =>
  grade(
    { 'Numbers.ts': Numbers },
    { cases, fixtures: { 'a.checks.ts': HEAD + body, ...fixtures } },
  );

describe('a checks case', () => {
  it('gives each test fresh state, on both sides, and its own run of the hooks', async () => {
    const result = await check(`
      let seen = 0;
      before(() => Numbers.count());
      for (const n of [1, 2]) it('test ' + n, () => { expect(++seen).to.equal(1); expect(Numbers.count()).to.equal(2); });
      it('resets', () => { fresh(); expect(Numbers.count()).to.equal(1); });
      it('ignores its own timeout', async function () { this.timeout(1); await new Promise((go) => setTimeout(go, 30)); });`);
    expect(statuses(result)).to.deep.equal(['passed', 'passed', 'passed', 'passed']);
  });

  it('earns nothing for a test that did not run or whose hook failed', async () => {
    const result = await check(`
      it('skips itself', function () { this.skip(); });
      describe('before', () => { before(() => Numbers.fail()); it('a', () => {}); });
      describe('after', () => { afterEach(() => expect(1).to.equal(2)); it('a', () => {}); });
      it('catches a missing member', () => { try { Numbers.absent(); } catch {} });
      it('stands alone', () => {});`);
    expect(statuses(result)).to.deep.equal(['failed', 'not-found', 'passed', 'error', 'failed']);
  });

  it('explains a failed assertion', async () => {
    const result = await check(
      `
      import { limit } from './limit';
      it('chai', () => { expect(Numbers.small(20), 'the small number').to.equal(limit); });
      it('node', () => assert.deepStrictEqual([Numbers.small(1)], [2]));
      it('other', () => { expect(Numbers.small(1)).to.be.above(5); });
      it('text', () => expectText('a b', fixture('golden.out'), {}, 'The listing'));`,
      { fixtures: { 'limit.ts': 'export const limit = 20;', 'golden.out': 'a c' } },
    );
    const [chai, node, other, text] = result.cases[0].parts;
    expect(chai).to.include({
      message: 'the small number.',
      call: 'Numbers.small(20)',
      expected: '20',
      actual: '17',
    });
    expect(node).to.include({ expected: '[2]', actual: '[1]' });
    expect(other)
      .to.include({ message: 'expected 1 to be above 5' })
      .and.not.have.property('expected');
    expect(text.message).to.match(/^The listing\. /);
    expect(text.difference.actual.offset).to.equal(2);
  });

  it('seeds chance, resets state for each run of a property, and shrinks a failure', async () => {
    const body = `
      it('fresh', () => property(fc.nat(), () => Numbers.count() === 1, { runs: 5 }));
      it('shrinks', () => property(fc.nat(1000), (n) => { expect(Numbers.small(n)).to.equal(n); }));
      it('false', () => property(fc.nat(1000), (n) => Numbers.small(n) === n));
      it('plain', () => fc.assert(fc.property(fc.nat(), (n) => { expect(Numbers.small(n)).to.equal(n); }), { endOnFailure: true }));
      it('random', () => { expect(Math.random()).to.equal(2); });`;
    const result = await check(body);
    expect(statuses(result)).to.deep.equal(['passed', 'failed', 'failed', 'failed', 'failed']);
    expect(result.cases[0].parts[1].call).to.equal('Numbers.small(18)');
    expect(result.cases[0].parts[2].message).to.include('18');
    expect((await check(body)).cases).to.deep.equal(result.cases);
  });

  it('lets cases share a file by its top-level blocks', async () => {
    const cases = '- { name: A, checks: { file: a.checks.ts, describe: Two } }';
    const result = await check(
      `describe('One', () => it('a', () => {})); describe('Two', () => it('b', () => {}));`,
      { cases },
    );
    expect(result.cases[0].parts).to.deep.equal([{ name: 'b', status: 'passed' }]);
  });

  for (const [body, message] of [
    [`it.only('a', () => {}); it('b', () => {});`, /\.only/],
    [`describe('x', () => { describe.only('y', () => it('a', () => {})); });`, /\.only/],
    [`it.skip('a', () => {});`, /skipped/],
    [`describe.skip('x', () => it('a', () => {}));`, /skipped/],
    [`it('a', () => {}); it('a', () => {});`, /Two tests are named "a"/],
    ['', /no test/],
    [`Numbers.count(); it('a', () => {});`, /only inside a test/],
  ]) {
    it(`refuses the file: ${body || 'an empty one'}`, async () => {
      const error = await check(body).catch((thrown) => thrown);
      expect(error.name).to.equal('CourseError');
      expect(error.message)
        .to.match(/^fixtures\/sample\/a.checks.ts: /)
        .and.match(message);
    });
  }

  for (const [body, reason] of [
    ['const n = new Numbers(); fresh(); String(n);', /from before fresh/],
    ['Numbers.small(new Date());', /Date cannot be passed/],
    ['fixture("absent.txt");', /no data file/],
    ['property(fc.nat(), async () => false);', /cannot be async/],
    ['process.exit(0);', /stopped/],
  ]) {
    it(`leaves the work ungraded when the check itself is at fault: ${body}`, async () => {
      const result = await check(`it('a', () => { try { ${body} } catch {} });`);
      expect(result).to.include({ status: 'ungraded', score: null });
      expect(result.reason).to.match(reason);
    });
  }

  it('says so when its entry is used outside the grader', () => {
    expect(() => outside.student.Numbers.count()).to.throw(/only inside a test/);
  });
});
