import { expect } from 'chai';
import fc from 'fast-check';
import { compareText, findText } from '../../graders/compare/text';
import type { CompareOptions } from '../../graders/model/comparison';

const runs = { seed: 20, numRuns: 1000 };
const passes = (golden: string, actual: string, options: CompareOptions) =>
  compareText([golden], actual, options) === undefined;

const pieces = [
  'a',
  'A',
  'ß',
  ' ',
  ' ',
  '\t',
  '\n',
  '\n',
  '\r\n',
  '1',
  '2.5',
  '-',
  '.',
  'é',
  'e\u0301',
  '😀',
  '🏽',
  '\u00a0',
  '\ufffc',
];
const text = fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((each) => each.join(''));
/** Two texts that share their ends, so that many pairs match or nearly do. */
const pair = fc
  .tuple(text, fc.constantFrom('', ...pieces), fc.constantFrom('', ...pieces), text)
  .map(([start, a, b, end]) => [start + a + end, start + b + end]);
const whitespace = fc.constantFrom('exact', 'trailing', 'collapse', 'ignore');
const anyOptions = fc.record(
  {
    whitespace,
    case: fc.constant('ignore'),
    order: fc.constant('any'),
    contains: fc.constant(true),
    tolerance: fc.constant({ absolute: 0.2 }),
  },
  { requiredKeys: [] },
) as fc.Arbitrary<CompareOptions>;

/** The whitespace rules, written the slow and obvious way. */
function normal(raw: string, mode: string): string {
  if (mode === 'exact') return raw;
  const plain = raw.replaceAll('\r\n', '\n').normalize();
  if (mode === 'trailing') return plain.replace(/[ \t]+$/gm, '').replace(/\n+$/, '');
  return plain
    .split(/[ \t\n]/)
    .filter(Boolean)
    .join(mode === 'collapse' ? ' ' : '');
}

function canPair<Item>(
  wanted: Item[],
  found: Item[],
  fits: (a: Item, b: Item) => boolean,
): boolean {
  if (wanted.length === 0) return true;
  return found.some(
    (item, i) => fits(wanted[0], item) && canPair(wanted.slice(1), found.toSpliced(i, 1), fits),
  );
}

describe('compareText on generated texts', () => {
  it('agrees with a plain reading of the whitespace rules', () => {
    fc.assert(
      fc.property(
        pair,
        whitespace,
        ([a, b], mode) =>
          passes(a, b, { whitespace: mode }) === (normal(a, mode) === normal(b, mode)),
      ),
      runs,
    );
  });

  it('never fails an output because an option was loosened', () => {
    const looser = fc.constantFrom<CompareOptions>(
      { case: 'ignore' },
      { order: 'any' },
      { contains: true },
      { tolerance: { absolute: 0.3 } },
    );
    fc.assert(
      fc.property(
        pair,
        anyOptions,
        looser,
        ([a, b], options, more) => !passes(a, b, options) || passes(a, b, { ...options, ...more }),
      ),
      runs,
    );
  });

  it('always explains a failure, with marks between characters', () => {
    const segmenter = new Intl.Segmenter('en');
    fc.assert(
      fc.property(fc.oneof(pair, fc.tuple(text, text)), anyOptions, ([a, b], options) => {
        const explanation = compareText([a], b, options);
        if (!explanation) return;
        expect(explanation.message)
          .to.match(/^[A-Z\d].*\.$/s)
          .and.not.match(/undefined|NaN| 0 spaces/);
        if (!explanation.difference) return void expect(options.contains).to.equal(true);
        for (const side of ['expected', 'actual']) {
          const starts = [...segmenter.segment(explanation[side])].map(({ index }) => index);
          expect(explanation.difference[side].offset).to.be.oneOf([
            ...starts,
            explanation[side].length,
          ]);
        }
      }),
      runs,
    );
  });

  it('finds a text exactly when the output contains it, and within what it consumed', () => {
    fc.assert(
      fc.property(pair, text, anyOptions, ([golden, middle], before, options) => {
        const output = `${before}\n${middle}\nend`;
        const end = findText(golden, output, options);
        const containing = { ...options, contains: true };
        expect(end !== undefined).to.equal(passes(golden, output, containing));
        if (end && options.order !== 'any')
          expect(passes(golden, output.slice(0, end), containing)).to.equal(true);
      }),
      runs,
    );
  });

  describe('of numbers', () => {
    const tolerance = { absolute: 0.1 };
    const number = fc.integer({ min: 8, max: 12 }).map((tenths) => String(tenths / 10));
    const fits = (a: string, b: string) =>
      a === b || (a.includes('.') && Math.abs(Number(a) - Number(b)) < 0.15);

    it('pairs lines exactly when some order would pass', () => {
      const lines = (count: number) =>
        fc.array(fc.tuple(number, number), { minLength: count, maxLength: count });
      const tables = fc
        .integer({ min: 1, max: 6 })
        .chain((count) => fc.tuple(lines(count), lines(count)));
      const write = (rows: string[][]) => rows.map((row) => row.join(' ')).join('\n');
      fc.assert(
        fc.property(
          tables,
          ([a, b]) =>
            passes(write(a), write(b), { order: 'any', tolerance }) ===
            canPair(a, b, (x, y) => fits(x[0], y[0]) && fits(x[1], y[1])),
        ),
        runs,
      );
    });

    it('contains them exactly when they stand in a row', () => {
      fc.assert(
        fc.property(
          fc.array(number, { minLength: 1, maxLength: 3 }),
          fc.array(number),
          fc.boolean(),
          (a, b, near) =>
            passes(a.join(' '), b.join(' '), {
              contains: true,
              tolerance: near ? tolerance : undefined,
            }) ===
            b.some((_, at) =>
              a.every((each, i) => (near ? fits(each, b[at + i]) : each === b[at + i])),
            ),
        ),
        runs,
      );
    });
  });
});

// A quadratic step would take hours on these, and so meet mocha's limit.
describe('compareText on megabytes', () => {
  const lines = (line: (i: number) => string) =>
    Array.from({ length: 100_000 }, (_, i) => line(i)).join('\n');
  const tolerance = { absolute: 0.01 };

  it('takes long runs of blanks, digits, points and accents', () => {
    for (const unit of [' ', '\n', '1', '1.', '\u0301\u0323']) {
      const run = unit.repeat(1_000_000);
      expect(passes(`a${run}b`, `a${run}c`, { tolerance }), JSON.stringify(unit)).to.equal(false);
    }
  });

  it('turns down overlapping matches', () => {
    expect(passes('1'.repeat(500_000), '1'.repeat(2_000_000), { contains: true })).to.equal(false);
    const halves = '0.5 '.repeat(100_000);
    expect(passes(`${halves}0.7`, halves.repeat(3), { contains: true, tolerance })).to.equal(false);
  });

  it('gives up on looking for lines that are all absent', () => {
    expect(
      passes(
        lines((i) => `a${i}`),
        lines((i) => `b${i}`),
        { contains: true, order: 'any' },
      ),
    ).to.equal(false);
  });

  it('pairs lines that are all near their neighbours', () => {
    const golden = lines((i) => `at 1.0, ${(i / 1000).toFixed(3)}`);
    const output = lines((i) => `at 1.001, ${((99_999 - i) / 1000 + 0.005).toFixed(4)}`);
    expect(passes(golden, output, { order: 'any', tolerance })).to.equal(true);
    expect(
      passes(golden, output.replace('100.0040', '200.0'), { order: 'any', tolerance }),
    ).to.equal(false);
  });
});
