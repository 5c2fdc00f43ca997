import { runInNewContext } from 'node:vm';
import { expect } from 'chai';
import fc from 'fast-check';
import { compareValues } from '../../graders/compare/values';
import type { CompareOptions } from '../../graders/model/comparison';

/** Any use of it throws, as a use of a real handle would send a message. */
function handle(target: object = {}): object {
  return new Proxy(
    target,
    new Proxy({}, { get: (_, trap) => expect.fail(`${String(trap)} was used on a handle`) }),
  );
}

const map = (...entries: [unknown, unknown][]) => new Map(entries);
const set = (...items: unknown[]) => new Set(items);
const near = { tolerance: { absolute: 1 } };
const anyOrder = { order: 'any' } as const;

describe('compareValues', () => {
  const [rook, knight] = [handle(), handle(() => 0)];

  it('accepts equal values', () => {
    const rows: [unknown, unknown, CompareOptions?][] = [
      [null, undefined],
      [0, -0],
      [NaN, NaN, near],
      [2n, 2],
      [set(2 ** 70, -0, [NaN]), set([NaN], 0n, 2n ** 70n)],
      [map([[1], 'a'], [set(1, 2), 'b']), map([set(2, 1), 'b'], [[1n], 'a'])],
      [map([[1], 1], [[1], 2]), map([[1], 2], [[1], 1])],
      [runInNewContext('[new Map([[1, new Set([2])]])]'), [map([1, set(2)])]],
      [
        [rook, set(knight, rook)],
        [rook, set(rook, knight)],
      ],
      [[1, [2, 3], 1], [[2, 3], 1, 1], anyOrder],
      [[5, 0.5, 5n], [6, 1n, 4.5], near],
      [set(2, 1), set(1.5, 3), near],
      [[10n ** 400n, Infinity, NaN], [NaN, Infinity, 10n ** 400n], { ...near, ...anyOrder }],
      [set(map(['a', 1])), set(map(['a', 1.5])), near],
    ];
    rows.forEach(([a, b, options = {}], i) =>
      expect(compareValues(a, b, options), `row ${i}`).to.equal(undefined),
    );
  });

  const rows: [unknown, unknown, string, CompareOptions?][] = [
    [1, true, 'Expected the number 1 but got the boolean true.'],
    ['1', 1, 'Expected the string "1" but got the number 1.'],
    [null, rook, 'Expected no value but got an object.'],
    [[1, rook], set(1), 'Expected the list [1, an object] but got the set {1}.'],
    [map(['a', [[1]]]), 0, 'Expected the map {"a": [[…]]} but got the number 0.'],
    [true, false, 'Expected true but got false.'],
    [0.3, 0.1 + 0.2, 'Expected 0.3 but got 0.30000000000000004.'],
    [2n ** 53n + 1n, 2 ** 53, 'Expected 9007199254740993 but got 9007199254740992.'],
    [2n ** 60n, 2n ** 60n + 2n, `Expected ${2n ** 60n} but got ${2n ** 60n + 2n}.`, near],
    [NaN, 0, 'Expected NaN (within 1) but got 0.', near],
    [
      Infinity,
      1e308,
      'Expected Infinity (within 900%) but got 1e+308.',
      { tolerance: { relative: 9 } },
    ],
    [rook, knight, 'Expected one particular object but got another.'],
    [
      'a',
      'A',
      'Expected "a" but got "A", which differs only in upper and lower case.',
      { case: 'ignore' },
    ],
    ['a', 'a ', 'Expected "a" but got "a ", which differs only in spacing.'],
    [
      `${'a'.repeat(99)}b`,
      `${'a'.repeat(99)}c`,
      'Expected "…aaaaaaaaaab" but got "…aaaaaaaaaac" (they first differ at index 99).',
    ],
    [[0, 0, [1]], [0, 0, [2]], 'The values differ at [2][0]: expected 1 but got 2.'],
    [[1, 2], [1], 'Expected 2 items but got 1: the first one missing is 2.'],
    [[1], [1, 2], 'Expected 1 item but got 2: the first extra one is 2.'],
    [
      [1, 2],
      [2],
      'The values differ at [0]: expected 1 but got 2 (also expected 2 items but got 1).',
    ],
    [
      map(['a', [1]]),
      map(['a', ['1']]),
      'The values differ at ["a"][0]: expected the number 1 but got the string "1".',
    ],
    [map([1, 0]), map([2, 0]), 'The map is missing the key 1.', near],
    [map([1, 0]), map(['1', 0]), 'Expected the number 1 as a key but got the string "1".'],
    [map(), map([1, 0]), 'The map should not have the key 1.'],
    [set(1), set(true), 'The set is missing the number 1 and should not have the boolean true.'],
    [[1, 1, 2], [1, 2, 2], 'The list has too few of 1 and has too many of 2.', anyOrder],
    [[[1, 2]], [[2, 1]], 'The list is missing [1, 2] and should not have [2, 1].', anyOrder],
  ];
  for (const [expected, actual, sentence, options = {}] of rows) {
    it(sentence, () => expect(compareValues(expected, actual, options)).to.equal(sentence));
  }

  it('agrees with trying every order, on generated values', () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 2 },
        fc.constantFrom(0, 1, 2, 3, 1n, 1.5, NaN, true, '1', null),
        fc.array(tie('value'), { maxLength: 2 }),
        fc.array(tie('value'), { maxLength: 2 }).map((items) => new Set(items)),
      ),
    }));
    const numbers = fc.array(fc.tuple(fc.nat(3), fc.nat(3)), { minLength: 5, maxLength: 5 });
    const list = fc.array(value, { maxLength: 3 });
    const shuffled = list.chain((a) =>
      fc.tuple(fc.constant(a), fc.shuffledSubarray(structuredClone(a))),
    );
    const isNumber = (x) => typeof x === 'number' || typeof x === 'bigint';
    const pairs = (a, b, reach) =>
      a.length === 0
        ? b.length === 0
        : b.some(
            (item, i) => same(a[0], item, reach) && pairs(a.slice(1), b.toSpliced(i, 1), reach),
          );
    const same = (a, b, reach) => {
      if (isNumber(a) && isNumber(b))
        return Object.is(a, b) || Math.abs(Number(a) - Number(b)) <= reach;
      if (a instanceof Set && b instanceof Set) return pairs([...a], [...b], reach);
      if (!Array.isArray(a) || !Array.isArray(b)) return a === b;
      return a.length === b.length && a.every((item, i) => same(item, b[i], reach));
    };
    fc.assert(
      fc.property(
        fc.oneof(fc.tuple(list, list), fc.tuple(numbers, numbers), shuffled),
        fc.nat(1),
        ([a, b], reach) => {
          const options = reach ? near : {};
          expect(!compareValues(a, b, options)).to.equal(same(a, b, reach));
          expect(!compareValues(a, b, { ...options, ...anyOrder })).to.equal(pairs(a, b, reach));
        },
      ),
      { seed: 20, numRuns: 2000 },
    );
  });

  it('pairs 100,000 items without trying every pair', () => {
    const items = Array.from({ length: 100_000 }, (_, i) => i / 2);
    const shifted = items.map((item) => item + 0.75).reverse();
    expect(compareValues(items, shifted, { ...near, ...anyOrder })).to.equal(undefined);
    expect(compareValues(new Set(items), new Set(shifted), {})).to.include('is missing 0');
  });
});
