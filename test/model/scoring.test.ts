import { expect } from 'chai';
import fc from 'fast-check';
import { conceal, reasonForFault } from '../../graders/model/conceal';
import { DEFAULT_LIMITS } from '../../graders/model/exercise';
import { Fraction } from '../../graders/model/fraction';
import { maximumOf, computeScores, scoresWithoutRunning } from '../../graders/model/scoring';

const defaults = {
  kind: 'call',
  points: 1,
  credit: 'each',
  hidden: false,
  extra: false,
  void: false,
  penalty: 0,
  limits: DEFAULT_LIMITS,
};

/** Each case's `parts` is a list of statuses, or of booleans for passed and failed. */
function score(cases, { adjustments = {}, compileFailed = false, ...rest } = {}) {
  const exercise = {
    compileErrors: 'partial',
    ...rest,
    cases: cases.map((written, index) => ({ ...defaults, name: `c${index}`, ...written })),
  };
  const toPart = (part) =>
    typeof part === 'object' ? part : { status: { true: 'passed', false: 'failed' }[part] ?? part };
  return computeScores(
    exercise,
    { parts: cases.map(({ parts }) => parts.map(toPart)), compileFailed },
    adjustments,
  );
}

describe('scoring', () => {
  it('shares points equally, and rounds the total once', () => {
    const third = { parts: [true, false, false] };
    const result = score([third, third, third]);
    expect(result.cases.map((testCase) => testCase.score)).to.deep.equal([0.33, 0.33, 0.33]);
    expect(result).to.include({ score: 1, max: 3, status: 'graded' });
  });

  it('divides points by weight, and gives a failed part its partial score, within its weight', () => {
    const failed = (weight, score) => ({ status: 'failed', weight, score });
    const parts = [{ status: 'passed', weight: 2 }, failed(4, 1), failed(1, 7), failed(3, -1)];
    expect(score([{ points: 20, parts }]).score).to.equal(8);
    expect(score([{ points: 20, parts, credit: 'all' }]).score).to.equal(0);
    const shared = { status: 'failed', score: 0.5, share: { points: 6, among: 1 } };
    expect(score([{ points: 10, parts: [shared, true, false] }]).score).to.equal(5);
  });

  it('takes off the price of each finding, down to 0', () => {
    const withFindings = (count) => {
      const findings = Array(count).fill({ message: 'Too long.' });
      return score([{ points: 1, parts: [{ status: 'failed', each: 0.3, findings }] }]).score;
    };
    expect([1, 3, 4].map(withFindings)).to.deep.equal([0.7, 0.1, 0]);
  });

  it('is exact for points that are not round in binary, and rounds halves up', () => {
    expect(score([0.1, 0.2].map((points) => ({ points, parts: [true] })))).to.include({
      score: 0.3,
      max: 0.3,
    });
    expect(score([{ points: 1.005, parts: [true] }]).score).to.equal(1.01);
    expect(score([{ points: 0.25, parts: [true, false] }]).score).to.equal(0.13);
    expect([1e21, 1e-7, -2.675].map((value) => Fraction.of(value).rounded())).to.deep.equal([
      1e21, 0, -2.68,
    ]);
  });

  it('names a case partial only if it earned something', () => {
    const { cases } = score([
      { parts: [true, 'timeout'] },
      { parts: [true, 'timeout', false], credit: 'all' },
      { parts: [true, 'error'], points: 0 },
      { parts: [true, { status: 'failed', scored: false }] },
    ]);
    expect(cases.map(({ status, score }) => [status, score])).to.deep.equal([
      ['partial', 0.5],
      ['timeout', 0],
      ['error', 0],
      ['passed', 1],
    ]);
  });

  it('never takes zero for unset', () => {
    expect(score([{ points: 0, parts: [true] }])).to.include({
      score: 0,
      max: 0,
      status: 'graded',
    });
    const overrides = [{ case: 'c0', points: 0 }];
    expect(score([{ parts: [true] }], { adjustments: { overrides } }).score).to.equal(0);
    expect(
      scoresWithoutRunning({ cases: [] }, { status: 'missing' }, { overrides: [{ points: 0 }] }),
    ).to.include({ score: 0, status: 'graded' });
  });

  it('keeps extra and void cases outside the maximum', () => {
    const result = score([
      { parts: [true] },
      { parts: [true], extra: true, points: 2 },
      { parts: [false], void: true, penalty: 5 },
    ]);
    expect(result).to.include({ score: 3, max: 1 });
  });

  it('takes a penalty for a failed case, not a blocked one, and stops at zero', () => {
    const base = { points: 10, parts: [true] };
    expect(score([base, { points: 0, penalty: 3, parts: [false] }]).score).to.equal(7);
    expect(score([base, { points: 0, penalty: 3, parts: ['blocked'] }]).score).to.equal(10);
    expect(score([base, { points: 0, penalty: 30, parts: [false] }]).score).to.equal(0);
  });

  it('has no score while a case is pending, until a person gives it', () => {
    const cases = [{ parts: [true] }, { points: 4, parts: ['pending'] }];
    expect(score(cases)).to.include({ status: 'incomplete', earned: 1, score: null, max: 5 });
    expect(score(cases, { adjustments: { overrides: [{ case: 'c1', points: 2.5 }] } })).to.include({
      status: 'graded',
      score: 3.5,
    });
  });

  it('applies the policy for code that does not compile', () => {
    const earned = (compileErrors) =>
      score([{ points: 10, parts: [true, false] }], { compileErrors, compileFailed: true }).earned;
    expect(['partial', 'zero', { penalty: 2 }, { penalty: 9 }].map(earned)).to.deep.equal([
      5, 0, 3, 0,
    ]);
  });

  it('deducts a share of the maximum for each late day, only under a policy', () => {
    const cases = [{ points: 100, parts: [true, true, true, false] }];
    const late = { percentPerDay: 10 };
    expect(score(cases, { late, adjustments: { lateDays: 2 } })).to.deep.include({
      earned: 75,
      late: { days: 2, penalty: 20 },
      score: 55,
    });
    expect(score(cases, { late, adjustments: { lateDays: 9 } })).to.deep.include({
      late: { days: 9, penalty: 75 },
      score: 0,
    });
    expect(score(cases, { late, adjustments: { lateDays: null } })).to.deep.include({
      late: { days: null, penalty: 0 },
      score: 75,
    });
    expect(score(cases, { adjustments: { lateDays: 2 } })).to.deep.include({
      late: { days: 2, penalty: 0 },
      score: 75,
    });
  });

  it('agrees with whole-number arithmetic on generated rubrics, in any order', () => {
    const written = fc.record({
      cents: fc.nat(5000),
      parts: fc.array(fc.boolean(), { minLength: 1, maxLength: 7 }),
    });
    const agrees = (rubric) => {
      const cases = rubric.map(({ cents, parts }) => ({ points: cents / 100, parts }));
      // 420 is a multiple of every count of parts.
      const units = rubric.reduce(
        (sum, { cents, parts }) =>
          sum + (cents * 420 * parts.filter(Boolean).length) / parts.length,
        0,
      );
      expect(score(cases).score).to.equal(Math.floor((units + 210) / 420) / 100);
      expect(score(cases.toReversed()).score).to.equal(score(cases).score);
      expect(maximumOf({ cases })).to.equal(
        rubric.reduce((sum, { cents }) => sum + cents, 0) / 100,
      );
    };
    fc.assert(fc.property(fc.array(written), agrees), { seed: 1 });
  });
});

describe('concealing a result', () => {
  it('leaves nothing of a hidden case, row or fault but its name, status, score and hint', () => {
    const secret = { name: 'f("CANARY")', status: 'failed', actual: 'CANARY' };
    const result = score([
      { hidden: true, hint: 'Think.', parts: [secret] },
      { parts: [true, { ...secret, hidden: true }] },
    ]);
    const shown = conceal({ ...result, reason: reasonForFault('c0', true, 'It said\nCANARY') });
    expect(JSON.stringify(shown)).not.to.include('CANARY');
    expect(shown.cases[0]).to.deep.equal({
      name: 'c0',
      status: 'failed',
      score: 0,
      max: 1,
      hidden: true,
      hint: 'Think.',
      parts: [],
    });
    expect(shown.cases[1].parts.map(({ status }) => status)).to.deep.equal(['passed', 'failed']);
  });
});
