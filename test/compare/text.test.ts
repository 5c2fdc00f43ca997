import { expect } from 'chai';
import { compareText, findText, problemWith } from '../../graders/compare/text';
import type { CompareOptions } from '../../graders/model/comparison';

type Row = [golden: string, passes: string[], fails: string[]];

function verdicts(title: string, options: CompareOptions, rows: Row[]) {
  it(title, () => {
    for (const [golden, passes, fails] of rows) {
      for (const actual of [...passes, ...fails]) {
        const explanation = compareText([golden], actual, options);
        const label = JSON.stringify({ golden, actual, explanation });
        expect(explanation === undefined, label).to.equal(passes.includes(actual));
      }
    }
  });
}

const tolerance = { absolute: 0.1 };

describe('compareText', () => {
  verdicts('ignores trailing blanks, line endings, a BOM and composition by default', {}, [
    [
      'a\nb\n',
      ['a\nb', 'a \t\nb\n\n \n', '\ufeffa\r\nb\r\n', 'a\rb'],
      ['a\n\nb', ' a\nb', '\na\nb', 'a\u00a0\nb', 'A\nb', 'a b', 'a\nb\0'],
    ],
    ['é 한', ['e\u0301 \u1112\u1161\u11ab'], ['e 한']],
    ['', ['', '\n \n'], ['0']],
  ]);
  verdicts('ignores nothing under exact', { whitespace: 'exact' }, [
    ['é\n', ['é\n'], ['é', 'é\r\n', 'é \n', '\ufeffé\n', 'e\u0301\n', 'é\n\n']],
  ]);
  verdicts('compares tokens under collapse', { whitespace: 'collapse' }, [
    ['a b\nc', ['  a\n\nb\tc '], ['ab c', 'a\u00a0b c', 'a b']],
  ]);
  verdicts('drops all whitespace under ignore', { whitespace: 'ignore' }, [
    ['a b\n1 2', ['ab12', 'a\tb 12\n'], ['ab1', 'a\u200bb12']],
  ]);
  verdicts('ignores case in any script', { case: 'ignore' }, [
    ['Straße ΟΔΟΣ É', ['STRASSE οδος é', 'straße οδοσ e\u0301'], ['strase οδος é']],
  ]);

  describe('tolerance', () => {
    verdicts('applies only to fractions and exponents in the golden', { tolerance }, [
      [
        '1000000 0.5',
        ['1000000 0.55', '1000000 .5', '1000000 5e-1'],
        ['1000001 0.5', '1000000.0 0.5', '1000000 0.7', '1000000  0.5'],
      ],
      ['x=2.0kg.', ['x=2kg.', 'x=1.95kg.'], ['x=-2.0kg.', 'x=kg.', 'y=2.0kg.', 'x=\ufffckg.']],
      ['1e3', ['1000', '1.0E+3'], ['1001']],
      ['0.0', ['-0.0', '-0.05'], ['NaN', '']],
      ['0.3', ['0.4', '0.2'], ['0.4000001']],
      ['v1.2.3', ['v1.2.3'], ['v1.21.3']],
      ['9007199254740993', [], ['9007199254740992']],
    ]);
    verdicts('matches special values only with themselves', { tolerance: { relative: 1e300 } }, [
      ['NaN 1.0', ['NaN 2'], ['0 1.0', 'nan 1.0', 'NaN Infinity', 'NaN 1e999']],
      ['-Infinity', ['-Infinity'], ['Infinity', '-1e308']],
      ['1e999', ['1e999'], ['2e999', '1']],
    ]);
    verdicts(
      'takes either bound, relative to the golden',
      { tolerance: { absolute: 0.1, relative: 0.5 } },
      [['100.0 0.0', ['150 0.1', '50 0'], ['200 0', '100 0.2']]],
    );
    verdicts('keeps numbers apart under ignore', { tolerance, whitespace: 'ignore' }, [
      ['1.5 2.5', ['1.51\n2.49'], ['1.5 2.7']],
      ['1 000', ['1000'], ['1001']],
    ]);
  });

  describe('order: any', () => {
    verdicts('is a multiset of lines', { order: 'any' }, [
      ['a b\nc\nc\n', ['c\na b \nc'], ['a b\nc', 'a b\na b\nc', 'b a\nc\nc', 'c\n\nc\na b']],
    ]);
    verdicts('is by tokens under collapse', { order: 'any', whitespace: 'collapse' }, [
      ['a b\nc', ['c b a'], ['c b', 'a b c c']],
    ]);
    verdicts('is by lines under ignore', { order: 'any', whitespace: 'ignore' }, [
      ['a b\nc', ['c\n\nab', 'abc'], ['c\nba']],
    ]);
    verdicts('minds the last line break under exact', { order: 'any', whitespace: 'exact' }, [
      ['a\nb\n', ['b\na\n'], ['b\na', '\na\nb', 'b \na\n']],
    ]);
    verdicts('finds a true matching under a tolerance', { order: 'any', tolerance }, [
      ['1.1\n1.0', ['1.05\n1.2'], ['1.15\n1.2']],
      ['1.0 1.1\n1.05 1.0', ['1.0 1.05\n1.05 1.2'], ['1.0 1.15\n1.05 1.2']],
      ['1\n1.0', ['1\n1.05', '1.05\n1'], ['1.0\n1.05']],
    ]);
  });

  describe('contains', () => {
    for (const more of [{}, { tolerance }, { order: 'any' }, { whitespace: 'ignore' }] as const) {
      verdicts(
        `never takes part of a number, with ${JSON.stringify(more)}`,
        { contains: true, ...more },
        [
          [
            '3',
            ['It is 3.', '13 3', '1 3', '5-3', '+3', 'x3y', '...3', '1,3'],
            ['13', '31', '3.5', '-3', '0.3', ' .3', '3e5', '1e3', '1.2.3', ''],
          ],
          ['Sum: 3.', ['? Sum: 3. Bye'], ['Sum: 3.5']],
          ['Infinity', ['is Infinity'], ['is -Infinity']],
        ],
      );
    }
    verdicts(
      'takes any other part of the output',
      { contains: true, case: 'ignore', whitespace: 'collapse' },
      [['you win\n', ['Guess? YOU\n WIN!'], ['you lose', 'youwin']]],
    );
    verdicts('tries every place under a tolerance', { contains: true, tolerance }, [
      ['1.0 2.0', ['1 1 1.05 2.05 7'], ['1 1 3 2', '11.0 2.0']],
    ]);
    verdicts(
      'gives each line a line of its own under any order',
      { contains: true, order: 'any' },
      [
        ['5\n3\n2', ['n? 2\n3\nand\n5\nbye'], ['2\n3', '2\n3\n15']],
        ['a\nab', ['xab\nxa'], ['xab\nb']],
        ['a\na', ['a\nb\na'], ['a\nb']],
      ],
    );
  });

  describe('pattern', () => {
    verdicts('must match the whole text', { pattern: true }, [
      [
        'Took \\d+ ms\n',
        ['Took 12 ms', 'Took 1 ms \r\n\n'],
        ['Took 12 ms!', 'x\nTook 1 ms', 'Took 1 ms\nx', ''],
      ],
      ['[^]+', ['a'], ['']],
      ['a|b', ['a', 'b\n'], ['ab']],
      ['^a$', ['a\n'], ['a\na']],
      ['(\\d\\n)+', ['1\n2\n', '1\n2'], ['12']],
      ['a  \nb', ['a\nb'], ['ab']],
      ['.', ['😀'], ['ab']],
      ['a\\:', ['a:'], ['a']],
    ]);
    verdicts('follows exact', { pattern: true, whitespace: 'exact' }, [
      ['a\n', ['a\n'], ['a', 'a\r\n']],
    ]);
    verdicts('follows collapse', { pattern: true, whitespace: 'collapse' }, [
      [' a\n  \\d +c\n', ['a 1\n\nc'], ['a1 c']],
    ]);
    verdicts('follows ignore', { pattern: true, whitespace: 'ignore' }, [
      ['a +b [ c]', ['ab c', 'a b\nc'], ['aab c']],
    ]);
    verdicts('follows case and contains', { pattern: true, case: 'ignore', contains: true }, [
      ['^\\D+ won$', ['1\nJo WON\n2'], ['1 won']],
    ]);
  });

  it('passes on any golden, and explains against the closest', () => {
    const goldens = ['Hello\nage -1\nBye', 'Hello\nage 0\nBye'];
    expect(compareText(goldens, goldens[1], {})).to.equal(undefined);
    expect(compareText(goldens, 'Helo\nage 0\nBye', {}).expected).to.equal(goldens[1]);
    expect(compareText(['abx', 'abcx'], 'abcd', {}).expected).to.equal('abcx');
    expect(compareText(['a', '\\d'], '1', { pattern: true })).to.equal(undefined);
  });

  it('refuses to give a verdict with no golden', () => {
    expect(() => compareText([], '', {})).to.throw('no expected text');
  });
});

describe('findText', () => {
  const rest = (expected: string, actual: string, options: CompareOptions = {}) => {
    const end = findText(expected, actual, options);
    return end === undefined ? undefined : actual.slice(end);
  };

  it('ends just after the first match, in the text as printed', () => {
    expect(rest('Name?', 'Hi\r\nName? Name?')).to.equal(' Name?');
    expect(rest('café', '\ufeffa  \r\ncafe\u0301!')).to.equal('!');
    expect(rest('SS b', 'ßß ß \n B.', { case: 'ignore', whitespace: 'collapse' })).to.equal('.');
    expect(rest('', 'abc')).to.equal('abc');
    expect(rest('Age?', 'Name?')).to.equal(undefined);
  });

  it('follows every option', () => {
    expect(rest('3', '13 3.5 -3 3 end')).to.equal(' end');
    expect(rest('0.5', '7.25, 0.5125, 0.5', { tolerance })).to.equal(', 0.5');
    expect(rest('\\d+\\?', 'a \r\nIs it 50? ', { pattern: true })).to.equal(' ');
    expect(rest('b\na', '> a\n> b!\nc', { order: 'any' })).to.equal('!\nc');
    expect(rest('b\na', 'a\nc', { order: 'any' })).to.equal(undefined);
  });
});

describe('problemWith', () => {
  it('accepts what can be combined', () => {
    expect(problemWith({ contains: true, order: 'any', tolerance, case: 'ignore' }, '(')).to.equal(
      undefined,
    );
    expect(problemWith({ pattern: true, contains: true })).to.equal(undefined);
    expect(problemWith({ tolerance: { absolute: 0 } }, '')).to.equal(undefined);
  });

  it('names what cannot', () => {
    expect(problemWith({ pattern: true }, '(a')).to.include('unterminated group');
    expect(problemWith({ pattern: true }, 'a)(b')).to.include('not a valid regular expression');
    expect(problemWith({ pattern: true, tolerance })).to.include('`tolerance`');
    expect(problemWith({ pattern: true, order: 'any' })).to.include('`order: any`');
    expect(problemWith({ tolerance: {} })).to.include('needs');
    expect(problemWith({ tolerance: { relative: -1 } })).to.include('0 or more');
    expect(problemWith({ contains: true }, ' \n')).to.include('empty');
  });
});
