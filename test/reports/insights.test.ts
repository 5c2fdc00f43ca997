import { expect } from 'chai';
import type { PartResult, Result } from '../../graders/model/result';
import { insightsOf } from '../../graders/reports/insights';
import { describeFailure, findingsOf } from '../../graders/reports/insights/findings';
import { renderClass } from '../../graders/reports/terminal/class';
import { caseOf, part, printed, resultOf, studentOf } from './samples';

const RIGHT = part('f(1)');
const gives = (actual: string, expected = 'false') =>
  part('f(1)', { status: 'failed', call: 'f(1)', expected, actual });

/** So many students, with this outcome in one part, who pass `others` of ten more. */
type Cohort = [count: number, outcome: PartResult, others: number];

function classOf(...cohorts: Cohort[]): Result[] {
  let id = 0;
  return cohorts.flatMap(([count, outcome, others]) =>
    Array.from({ length: count }, () => {
      id++;
      const rest = Array.from({ length: 10 }, (_, i) =>
        part(`g(${i})`, i < others ? {} : { status: 'failed', actual: `${id}` }),
      );
      const cases = [caseOf('One', [outcome]), caseOf('Rest', rest)];
      return resultOf(cases, { student: studentOf(id) });
    }),
  );
}

const suspectsIn = (results: Result[]) => insightsOf(results).suspects.length;
const failuresIn = (results: Result[]) => insightsOf(results).failures.map(describeFailure);

describe('a golden is doubted', () => {
  const cohorts: [string, number, Cohort[]][] = [
    ['when everyone contradicts it', 1, [[20, gives('true'), 10]]],
    [
      'when only the weak match it',
      1,
      [
        [10, gives('true'), 10],
        [20, RIGHT, 6],
      ],
    ],
    [
      'when a few of the strong share its mistake',
      1,
      [
        [15, gives('true'), 10],
        [5, RIGHT, 10],
      ],
    ],
    [
      'not for a bug of half the strong',
      0,
      [
        [10, gives('true'), 10],
        [10, RIGHT, 10],
      ],
    ],
    [
      'not for a bug of the weak',
      0,
      [
        [20, gives('true'), 6],
        [10, RIGHT, 10],
      ],
    ],
    [
      'not when the strong disagree',
      0,
      [
        [7, gives('1'), 10],
        [7, gives('2'), 10],
        [7, gives('3'), 10],
      ],
    ],
    ['not when nobody is strong', 0, [[20, gives('true'), 2]]],
    ['not on the word of two', 0, [[2, gives('true'), 10]]],
    ['not for timeouts', 0, [[20, part('f(1)', { status: 'timeout' }), 10]]],
    ['not for a rule', 0, [[20, part('f(1)', { status: 'failed', message: 'Use a stack.' }), 10]]],
    ['not once it is unscored', 0, [[20, { ...gives('true'), scored: false }, 10]]],
  ];
  for (const [title, count, each] of cohorts)
    it(title, () => expect(suspectsIn(classOf(...each))).to.equal(count));

  it('by its line, in what is printed', () => {
    const outcome = (end: string) => printed('Hello\nTotal: 41\n', `Hello\nTotal: 42${end}`);
    const results = classOf([3, outcome('\n'), 10], [3, outcome(' \nBye'), 10]);
    expect(findingsOf(insightsOf(results))[0].message).to.equal(
      'The golden of "output" in "One" is probably wrong. All 6 strongest students give "Total: 42" as line 2 for it, where it has "Total: 41".',
    );
  });

  it('where it is the only part', () => {
    const alone = classOf([5, gives('true'), 0]).map((each) => ({
      ...each,
      cases: [each.cases[0]],
    }));
    expect(suspectsIn(alone)).to.equal(1);
  });
});

describe('common failures', () => {
  it('are grouped by what the code did, across languages, largest first', () => {
    const threw = (detail: string) =>
      part('f(1)', { status: 'error', message: `Your code threw RangeError: ${detail}` });
    const results = classOf(
      [20, RIGHT, 10],
      [1, threw('7'), 10],
      [1, threw('8'), 10],
      [2, gives('[true, null]'), 10],
      [3, gives('[True, None]', 'False'), 10],
      [1, gives('"True"'), 10],
      [1, gives('"true"'), 10],
      [2, part('f(1)', { status: 'blocked' }), 10],
    );
    expect(failuresIn(results)).to.deep.equal([
      '5 students return [true, null] for f(1) in "One" (expected false).',
      '2 students throw RangeError in f(1) in "One".',
    ]);
  });

  it('tell one cause once, and nothing of ungraded work', () => {
    const results = classOf([6, RIGHT, 10], [4, gives('true'), 10]).map((result) => ({
      ...result,
      cases: [...result.cases, { ...result.cases[0], name: 'Again' }],
    }));
    results[9].earned = null;
    expect(failuresIn(results)).to.deep.equal([
      '3 students return true for f(1) in "One" (expected false). Most of them also fail 1 more part.',
    ]);
  });
});

describe('discrimination', () => {
  const of = (...cohorts: Cohort[]) => insightsOf(classOf(...cohorts)).cases[0].discrimination;

  it('is the correlation with the other cases', () => {
    expect(of([3, RIGHT, 10], [3, gives('1'), 4])).to.be.closeTo(1, 1e-9);
    expect(of([3, RIGHT, 4], [3, gives('1'), 10])).to.be.closeTo(-1, 1e-9);
    // A two-by-two table of 3, 1, 1 and 3 has a phi of (9 - 1) / 16.
    expect(
      of([3, RIGHT, 10], [1, RIGHT, 5], [1, gives('1'), 10], [3, gives('1'), 5]),
    ).to.be.closeTo(0.5, 1e-9);
  });

  it('is not swayed by work that does not compile', () => {
    const broken: Cohort = [1, part('f(1)', { status: 'not-compiled' }), 0];
    expect(of([3, RIGHT, 9], [3, gives('1'), 10], broken)).to.be.closeTo(-1, 1e-9);
    expect(of([6, RIGHT, 10], broken)).to.equal(undefined);
  });

  it('is not swayed by a starter that was handed in untouched', () => {
    const results = classOf([3, RIGHT, 9], [3, gives('1'), 10], [1, gives('0'), 1]);
    const untouched = [results[6].student.id];
    const [one] = insightsOf(results, { compared: 7, pairs: [], crowds: [], untouched }).cases;
    expect(one.discrimination).to.be.closeTo(-1, 1e-9);
    expect(one.decided).to.equal(7);
  });

  it('is absent for too few students, or where nothing varies', () => {
    expect(of([2, RIGHT, 10], [2, gives('1'), 4])).to.equal(undefined);
    expect(of([3, RIGHT, 10], [3, RIGHT, 4])).to.equal(undefined);
  });
});

describe('a case', () => {
  const messagesOf = (...cohorts: Cohort[]) => {
    // With an answer each, no group of failures explains it.
    const results = classOf(...cohorts).map(({ cases: [one, rest], ...result }, id) => {
      const parts = one.parts.map((each) => ({ ...each, actual: `${id}` }));
      return { ...result, cases: [{ ...one, parts }, rest] };
    });
    return findingsOf(insightsOf(results)).map(({ message }) => message);
  };

  it('is told when it favours the weaker students, or when few pass it', () => {
    expect(messagesOf([6, RIGHT, 4], [6, gives('1'), 10])[0]).to.include('do worse in "One"');
    expect(messagesOf([2, RIGHT, 10], [6, gives('1'), 10])).to.deep.equal([
      '"One" is passed by 2 of 8 students.',
    ]);
  });

  it('is not called hard when it is marked by hand, and few have full marks', () => {
    const style = caseOf('Style', [part('Style', { status: 'pending' })], {
      status: 'partial',
      score: 9,
      max: 10,
    });
    const results = classOf([8, RIGHT, 10]).map((one) => ({
      ...one,
      cases: [...one.cases, style],
    }));
    expect(findingsOf(insightsOf(results))).to.eql([]);
  });
});

describe('unreached code', () => {
  it('is told only for full marks, much of it, and a whole run', () => {
    const covering = (result: Result, covered: number, total: number, rest = {}) => {
      const count = { covered, total };
      const coverage = { lines: count, branches: count, functions: count, files: [], ...rest };
      return { ...result, coverage };
    };
    const [a, b, c, d, e] = classOf([4, RIGHT, 10], [1, RIGHT, 9]);
    const results = [
      covering(a, 30, 50),
      covering(b, 45, 50),
      covering(c, 2, 4),
      covering(d, 30, 50, { partial: true }),
      covering(e, 30, 50),
    ];
    const { unreached, summary } = insightsOf(results).coverage;
    expect(unreached).to.deep.equal([results[0]]);
    expect(summary).to.include('the median is 60% of lines');
  });
});

describe("the terminal's findings", () => {
  it('are the first three, as harmless text', () => {
    const findings = [...'abcd'].map((each) => ({
      kind: 'case' as const,
      message: `${each}\x1b[2J\n!`,
    }));
    const report = { title: 'Chess', results: [], changes: [], concerns: [], findings };
    expect(renderClass(report, { width: 80, color: false }))
      .to.include('3. c<ESC>[2J\\n!')
      .and.not.include('4. ');
  });
});
