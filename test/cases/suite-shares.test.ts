import { expect } from 'chai';
import fc from 'fast-check';
import { matches, partsOf } from '../../graders/cases/suite/shares';
import type { TestRule } from '../../graders/cases/suite/spec';
import type { Exercise } from '../../graders/model/exercise';
import { computeScores } from '../../graders/model/scoring';

const rule = (pattern: string, points?: number, hidden = false): TestRule => ({
  patterns: [pattern],
  points,
  hidden,
  line: 1,
});

function plan(names: string[], rules: TestRule[], points: number) {
  const tests = names.map((name, id) => ({ file: 'DequeTest.java', id: String(id), name }));
  return partsOf(tests, { rules, points, file: 'cases.yaml', language: 'Java' });
}

function score(parts: ReturnType<typeof plan>, points: number, passes: (index: number) => boolean) {
  const exercise = { cases: [{ name: 'Suite', points, credit: 'each', penalty: 0 }] } as Exercise;
  const found = parts.map((part, index) => ({
    ...part,
    status: passes(index) ? ('passed' as const) : ('failed' as const),
  }));
  return computeScores(exercise, { parts: [found], compileFailed: false }).score!;
}

describe('the parts of a suite', () => {
  it('match a pattern as a regular expression for it would', () => {
    const text = (characters: string) =>
      fc.string({ unit: fc.constantFrom(...characters), maxLength: 6 });
    fc.assert(
      fc.property(text('ab*?['), text('aAb['), (pattern, name) => {
        const source = pattern.replaceAll('[', '\\[').replaceAll('?', '.').replaceAll('*', '.*');
        return matches(pattern, name) === new RegExp(`^${source}$`, 'i').test(name);
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it("are each worth their pattern's share, or a share of the rest", () => {
    const group = fc.record({
      points: fc.integer({ min: 1, max: 50 }),
      passes: fc.array(fc.boolean(), { minLength: 1, maxLength: 7 }),
    });
    fc.assert(
      fc.property(fc.array(group, { minLength: 1, maxLength: 5 }), (groups) => {
        const total = groups.reduce((sum, { points }) => sum + points, 0) / 10;
        const names = groups.flatMap(({ passes }, g) => passes.map((_, t) => `g${g}t${t}`));
        const rules = groups.slice(1).map(({ points }, g) => rule(`g${g + 1}t*`, points / 10));
        const passes = groups.flatMap((one) => one.passes);
        const parts = plan(names, rules, total);
        const due = groups.reduce(
          (sum, one) =>
            sum + (one.points / 10) * (one.passes.filter(Boolean).length / one.passes.length),
          0,
        );
        expect(score(parts, total, (index) => passes[index]!)).to.be.closeTo(due, 0.00501);
        expect(score(parts, total, () => true)).to.equal(total);
      }),
      { seed: 1 },
    );
  });

  it('take points from the first pattern that gives any, and are hidden by any', () => {
    const parts = plan(
      ['add', 'addAll', 'size'],
      [rule('addAll', 2), rule('add*', 1, true), rule('size', 0)],
      3,
    );
    expect(parts.map(({ share, hidden, scored }) => [share?.points, hidden, scored])).to.deep.equal(
      [
        [1, true, undefined],
        [2, true, undefined],
        [undefined, undefined, false],
      ],
    );
  });

  it('are matched by their file only when the pattern has a dot', () => {
    expect(plan(['add'], [rule('DequeTest.*', undefined, true)], 1)[0]!.hidden).to.equal(true);
    expect(() => plan(['add'], [rule('*deque*', undefined, true)], 1)).to.throw(
      'No Java test matches',
    );
  });

  it('have names of their own', () => {
    expect(plan(['a', 'a (2)', 'a'], [], 1).map(({ name }) => name)).to.deep.equal([
      'a',
      'a (2)',
      'a (3)',
    ]);
  });

  it('are refused where points would go to no test', () => {
    expect(() => plan(['a'], [rule('a', 1)], 2)).to.throw('leaves 1 of');
    expect(() => plan(['a'], [rule('*', 1), rule('a', 1)], 2)).to.throw('Move this one up');
  });
});
