import { expect } from 'chai';
import { compareText } from '../../graders/compare/text';
import type { CompareOptions } from '../../graders/model/comparison';

const exact = { whitespace: 'exact' } as const;
const collapse = { whitespace: 'collapse' } as const;
const tolerance = { absolute: 0.01, relative: 0.001 };

describe('the explanation of two texts', () => {
  // ‸ stands where each text must be marked.
  const rows: [string, string, string, CompareOptions?][] = [
    ['‸a', '‸', 'Nothing was printed.'],
    ['‸a', '‸\n', 'Nothing was printed but blank space.'],
    ['‸', '‸a', 'Nothing should be printed here.'],
    ['a\nSum: ‸5', 'a\nSum: ‸6', 'Line 2 differs: expected "5" but found "6".'],
    ['a‸ b', 'a‸,b', 'Line 1 differs: expected "a" but found "a,b".'],
    ['a ‸b', 'a ‸ c', 'Line 1 differs: expected "b" but found a space.'],
    [
      'is ‸age: 3',
      'is ‸Age: 3',
      'Line 1 differs only in upper and lower case: expected "age:" but found "Age:".',
    ],
    ['a ‸b', 'a ‸  b', 'Line 1 differs only in spacing: it has 2 spaces too many.'],
    ['a:‸ b', 'a:‸b', 'Line 1 differs only in spacing: it has 1 space too few.'],
    ['a‸ b', 'a‸\tb', 'Line 1 has a tab where a space should be.'],
    ['a‸ b', 'a‸\u00a0b', 'Line 1 has a no-break space where a space should be.'],
    ['a‸b', 'a‸\u200bb', 'Line 1 has a zero-width space where "b" should be.'],
    ['a‸ b', 'a‸\u2003b', 'Line 1 has an unusual space (U+2003) where a space should be.'],
    ['a‸', 'a‸\u2060', 'Line 1 has an invisible character (U+2060) at its end.'],
    ['a‸\tb', 'a‸', 'Line 1 ends where a tab should be.'],
    ['a\n‸b\nc\nd', 'a\n‸c\nd\n', 'A line is missing: line 2 should be "b".'],
    ['a\n‸\nc', 'a\n‸c', 'A line is missing: line 2 should be an empty line.'],
    ['‸a\nb\nc', '‸c', '2 lines are missing: line 1 should be "a".'],
    ['a\n‸b', 'a\n‸\nb', 'Line 2 is an extra empty line.'],
    ['‸a', '‸x\ny\na', 'Lines 1 to 2 are extra.'],
    ['‸a\nb', '‸b\na', 'Lines 1 and 2 are in the wrong order.'],
    ['a\n‸b\n', 'a\n‸', 'The output ends early, after line 1: "b" should come next.'],
    ['a\n‸', 'a\n‸bye\n', 'The output should end sooner: there is extra text on line 2.'],
    ['ab‸c\nd', 'ab‸\nd', 'Line 1 ends early: "c" should come next.'],
    ['ab‸\nd', 'ab‸c\nd', 'Line 1 should end before "c".'],
    ['‸a\nb', '‸\nb', 'Line 1 is empty, but should be "a".'],
    ['‸\nb', '‸a\nb', 'Line 1 should be empty.'],
    ['a‸\n', 'a‸ \n', 'Line 1 differs only in spacing: it has 1 space too many at its end.', exact],
    ['a‸\n', 'a‸', 'The output should end with a line break after line 1.', exact],
    ['a‸', 'a‸\n', 'The output should not end with a line break after line 1.', exact],
    [
      'a\n‸',
      'a\n‸\n',
      'The output should end sooner: there is an extra empty line on line 2.',
      exact,
    ],
    ['a‸\n', 'a‸\r\n', 'Line 1 ends with \\r, but should end with \\n alone.', exact],
    ['a‸\r\n', 'a‸\n', 'Line 1 ends with \\n alone, but should have \\r there.', exact],
    ['‸a', '‸\ufeffa', 'Line 1 has a byte-order mark where "a" should be.', exact],
    [
      '‸é',
      '‸e\u0301',
      'Line 1 looks right, but an accented letter is made of other Unicode characters.',
      exact,
    ],
    [
      'a b ‸c',
      'A\n\n B  ‸d',
      'Line 3 differs: expected "c" but found "d".',
      { ...collapse, case: 'ignore' },
    ],
    ['a  ‸b', 'a‸', 'The output ends early, after line 1: "b" should come next.', collapse],
    [
      '1.0 ‸2.5',
      '1.001 ‸2.6',
      'On line 1, the number 2.6 should be within 0.01 or 0.1% of 2.5.',
      { tolerance },
    ],
    ['‸100', '‸101', 'On line 1, the number 101 should be exactly 100.', { tolerance }],
    ['αβ😀‸😀', 'αβ😀‸😁', 'Line 1 differs: expected "αβ😀😀" but found "αβ😀😁".'],
    ['‸👍', '‸👍🏽', 'Line 1 differs: expected "👍" but found "👍🏽".'],
    ['🇩🇪‸🇫🇷', '🇩🇪‸🇫🇮', 'Line 1 differs: expected "🇩🇪🇫🇷" but found "🇩🇪🇫🇮".'],
    [
      'a\n‸b',
      '‸c\na',
      'The output is missing the line "b". On line 1, the line "c" is not expected. The order does not matter.',
      { order: 'any' },
    ],
    [
      'a ‸a b',
      'b a ‸b',
      'The output has too few of the word "a". On line 1, the word "b" comes once too often. The order does not matter.',
      { ...collapse, order: 'any' },
    ],
    [
      'Total: ‸5',
      'n?\nTotal: ‸6',
      'The output does not contain "Total: 5". Line 2 differs: expected "5" but found "6".',
      { contains: true },
    ],
    [
      '‸3',
      '1‸3',
      'The output does not contain "3". Part of a longer number does not count.',
      { contains: true },
    ],
  ];
  const marked = (text: string, { offset }) => `${text.slice(0, offset)}‸${text.slice(offset)}`;

  for (const [golden, output, sentence, options = {}] of rows) {
    it(sentence, () => {
      const { message, expected, actual, difference } = compareText(
        [golden.replace('‸', '')],
        output.replace('‸', ''),
        options,
      );
      expect([
        message,
        marked(expected, difference.expected),
        marked(actual, difference.actual),
      ]).to.deep.equal([sentence, golden, output]);
    });
  }

  it('marks nothing when nothing resembles the text looked for', () => {
    expect(compareText(['You win'], 'Bye, You', { contains: true })).to.deep.equal({
      message: 'The output does not contain "You win".',
      expected: 'You win',
      actual: 'Bye, You',
    });
  });

  it('says when a search failed only by case or spacing', () => {
    expect(compareText(['Win'], 'You win', { contains: true }).message).to.include(
      'Only upper and lower case',
    );
    expect(compareText(['a b\nc'], 'c\nab', { order: 'any' }).message).to.include(
      'Only the spacing',
    );
  });

  it('shows a pattern beside the output, with no mark', () => {
    expect(compareText(['\\d'], 'x', { pattern: true })).to.deep.equal({
      message: 'The output does not match the expected pattern, which is a regular expression.',
      expected: '\\d',
      actual: 'x',
    });
  });

  it('shows the place of a difference at character 900,000', () => {
    const text = (middle: string) => `${'😀'.repeat(450_000)}${middle}${'😀'.repeat(5000)}`;
    const { actual, difference } = compareText([text('a')], text('b'), {});
    expect(actual).to.match(/^😀{50,300}b😀{50,300}$/u);
    expect(difference.actual).to.deep.equal({
      firstLine: 1,
      offset: actual.indexOf('b'),
      cutBefore: true,
      cutAfter: true,
    });
  });

  it('numbers the lines of an excerpt', () => {
    const golden = Array.from({ length: 9000 }, (_, i) => `line ${i + 1}\n`).join('');
    const { message, actual, difference } = compareText(
      [golden],
      golden.replace('5000', 'oops'),
      {},
    );
    expect(message).to.include('Line 5000');
    expect(actual).to.match(
      new RegExp(`^line ${difference.actual.firstLine}\n[^]*oops[^]*\\d{4}\n$`),
    );
  });
});
