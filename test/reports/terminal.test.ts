import { expect } from 'chai';
import type { Result } from '../../graders/model/result';
import { renderResult, renderTable } from '../../graders/reports/terminal';
import { caseOf, part, printed, resultOf, ungraded } from './samples';

const render = (result: Result, options = {}) =>
  renderResult(result, { width: 80, color: false, ...options });
const rowsOf = (result: Result) =>
  render(result)
    .split('\n')
    .filter((line) => line.startsWith('│'))
    .slice(1)
    .map((line) =>
      line
        .split('│')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    );
const prose = (result: Result) => render(result).replace(/\s+/g, ' ');
const times = (text: string, piece: string) => text.split(piece).length - 1;

const passed = (name: string, rest = {}) => caseOf(name, [part(name)], rest);
const wrongRow = (column: number) => {
  const call = `rook.isValidMove(6, ${column})`;
  return part(call, {
    status: 'failed',
    message: 'Expected false but got true.',
    steps: ['Rook rook = new Rook("Black", 6, 4);', 'new Knight("Black", 6, 2);'],
    call,
    expected: 'false',
    actual: 'true',
  });
};

describe('the scored table', () => {
  it('is followed by notes and failures', () => {
    const rook = caseOf('Black rook', [part('a'), wrongRow(1), wrongRow(2)], {
      hint: 'Rooks cannot jump.',
    });
    const result = resultOf([passed('Knight'), rook], { notes: ['Read Rook-1.java as Rook.java'] });
    expect(render(result)).to.equal(`chess (java)
┌────────────┬──────────────────┬────────┐
│ Case       │ Result           │ Points │
├────────────┼──────────────────┼────────┤
│ Knight     │ passed           │  1 / 1 │
│ Black rook │ partial (1 of 3) │  1 / 3 │
├────────────┼──────────────────┼────────┤
│ Total      │                  │  2 / 4 │
└────────────┴──────────────────┴────────┘

Note: Read Rook-1.java as Rook.java

✗ Black rook (1/3)
  Steps     Rook rook = new Rook("Black", 6, 4);
            new Knight("Black", 6, 2);
  Call      rook.isValidMove(6, 1)
  Expected  false
  Actual    true

  Steps     (as above)
  Call      rook.isValidMove(6, 2)
  Expected  false
  Actual    true

  Hint: Rooks cannot jump.
`);
    expect(render(result, { failures: false, heading: 'Mine' })).to.match(/^Mine\n┌[^]*┘\n$/);
  });

  it('shows everything that leads to the total', () => {
    const failed = part('x', { status: 'failed' });
    const cases = [
      caseOf('A', [part('a'), { ...failed, scored: false }], { score: 10, max: 10 }),
      passed('B', { extra: true }),
      caseOf('C', [failed], { void: true }),
      caseOf('D', [failed], { score: -2, max: 0, penalty: 2 }),
      passed('E', { score: 0, max: 0 }),
      caseOf('F', [failed], { status: 'passed', score: 1 }),
    ];
    const overrides = [
      { case: 'F', points: 1, was: 0, by: 'Marker A', comment: 'Fair.' },
      { due: '2030-01-02' },
    ];
    const result = resultOf(cases, {
      compilePenalty: 3,
      earned: 7,
      late: { days: 2, penalty: 2.2 },
      score: 4.8,
      overrides,
    });
    expect(rowsOf(result)).to.deep.equal([
      ['A (1 part not scored)', 'passed', '10 / 10'],
      ['B (extra credit)', 'passed', '+1 / 1'],
      ['C (void)', 'failed', 'not counted'],
      ['D (penalty of 2)', 'failed', '-2'],
      ['E', 'passed', 'no points'],
      ['F (set by a marker)', 'passed', '1 / 1'],
      ['Penalty for code that does not compile', '', '-3'],
      ['Late by 2 days', '', '-2.2'],
      ['Total', '', '4.8 / 11'],
    ]);
    expect(prose(result))
      .to.include('F: set to 1 point instead of 0, by Marker A. "Fair."')
      .and.include('deadline moved to 2030-01-02')
      .and.include('not scored: this costs no points');
  });

  it('accounts for a floor of zero and for a total that a marker set', () => {
    const penalized = caseOf('A', [part('a', { status: 'failed' })], { score: -2, penalty: 2 });
    const result = resultOf([penalized], {
      late: { days: null, penalty: 0 },
      score: 1,
      overrides: [{ points: 1, was: 0 }],
    });
    expect(rowsOf(result).slice(1)).to.deep.equal([
      ['The total cannot go below 0', '', '+2'],
      ['Late', '', '0'],
      ['Total set by a marker', '', '= 1'],
      ['Total', '', '1 / 1'],
    ]);
  });

  it('gives no score to ungraded or missing work', () => {
    const result = { ...ungraded('Java is not installed.'), cases: [passed('A')] };
    expect(rowsOf(result)).to.deep.equal([['Total', 'ungraded', '? / 100']]);
    expect(render(result, { failures: false })).to.include('Java is not installed.');
    expect(render({ ...result, status: 'missing', reason: null })).to.include(
      'Nothing was handed in.',
    );
  });

  it('does not call an incomplete total final', () => {
    const result = resultOf(
      [passed('A'), caseOf('Style', [part('Style', { status: 'pending' })])],
      {
        status: 'incomplete',
        reason: 'Still to be marked: Style.',
        score: null,
        late: { days: 1, penalty: 0.2 },
      },
    );
    expect(rowsOf(result).slice(1)).to.deep.equal([
      ['Style', 'pending', '? / 1'],
      ['Late by 1 day', 'not yet counted', ''],
      ['Total so far', 'incomplete', '1 / 2'],
    ]);
    expect(render(result)).to.include('Still to be marked: Style.').and.not.include('✗');
  });

  it('says when only hidden work is left, with the points of each', () => {
    const hidden = (name, rest) => caseOf(name, [], { hidden: true, max: 4, ...rest });
    const lost = hidden('Ties', { status: 'partial', score: 0.1, hint: 'The latest wins.' });
    const cases = [
      passed('A'),
      lost,
      hidden('B', { score: 0.2, max: 0.2 }),
      hidden('C', { status: 'withheld' }),
    ];
    expect(prose(resultOf(cases)))
      .to.include(
        'Every visible case passed: 1 of 1 point. The hidden cases earned 0.3 of 4.2 points. Hidden cases worth 4 points are withheld',
      )
      .and.include('Ties (0.1/4): partial Hint: The latest wins.');

    const rows = caseOf('Rows', [
      part('a'),
      part('Hidden part 2', { status: 'timeout', hidden: true }),
    ]);
    expect(prose(resultOf([rows])))
      .to.include('1 hidden part of the same cases did not: 1 of 2 points')
      .and.include('Rows (1/2), 1 hidden part: timeout');
    expect(prose(resultOf([caseOf('A', [wrongRow(1)]), lost]))).to.not.include('visible');
  });

  it('never says that every visible case passed above one that did not', () => {
    const lost = caseOf('Ties', [], { hidden: true, max: 4, status: 'failed' });
    const beside = (parts, rest) =>
      prose(resultOf([passed('A'), caseOf('B', parts, { max: 10, ...rest }), lost]));
    const manual = [part('B', { status: 'pending' })];
    expect(beside(manual, { status: 'partial', score: 4 })).to.not.include('visible');
    expect(beside([part('b', { adjustment: -6 })], { score: 4 })).to.not.include('visible');
    expect(beside(manual, { status: 'passed', score: 10 })).to.include('Every visible case passed');
    expect(beside(manual, {})).to.include('Apart from what awaits a marker, every visible case');
    expect(beside([wrongRow(1)], { extra: true })).to.include('Apart from extra credit, every');
    expect(beside([wrongRow(1)], { void: true })).to.include('Apart from what is not counted');
  });

  it('lists no failure of a case that a marker raised to full marks', () => {
    const parts = [
      part('a', { status: 'failed', message: 'Too few.' }),
      part('b', { status: 'failed', hidden: true }),
    ];
    const raisedTo = (score, status) => prose(resultOf([caseOf('A', parts, { score, status })]));
    expect(raisedTo(2, 'passed')).to.not.match(/Too few|hidden part/);
    expect(raisedTo(1, 'partial')).to.include('Too few.').and.include('1 hidden part');
  });

  it('shows a status that it does not know', () => {
    const result = resultOf([caseOf('A', [part('A', { status: 'constructor' as never })])]);
    expect(render(result)).to.include('Status: constructor.');
  });
});

describe('the list of failures', () => {
  const thrown = (index: number, line: number) =>
    part(`get(${index})`, {
      status: 'error',
      message: `Your code threw IndexError: no index ${index}`,
      trace: [{ file: 'club.py', line, name: 'get' }],
    });

  it('tells one fault at one place once, across cases', () => {
    const text = prose(
      resultOf([
        caseOf('A', [thrown(1, 7), thrown(2, 7), thrown(3, 9)]),
        caseOf('B', [thrown(4, 7)]),
      ]),
    );
    expect(times(text, 'club.py:7, in get')).to.equal(1);
    expect(times(text, 'club.py:9, in get')).to.equal(1);
    expect(text).to.include('A (2 of 3 parts); B.');
  });

  it('keeps apart the timeouts and exits that have no place in common', () => {
    for (const status of ['timeout', 'exited'] as const) {
      const stopped = part('x', { status, message: 'Stopped.' });
      const text = prose(
        resultOf([caseOf('A', [stopped, { ...stopped }]), caseOf('B', [stopped])]),
      );
      expect(times(text, 'Stopped.')).to.equal(2);
      expect(text).to.include('A (both parts)');
      const calls = ['A', 'B'].map((name) =>
        caseOf(name, [{ ...stopped, call: `club.add(${name})` }]),
      );
      expect(times(prose(resultOf(calls)), 'Stopped.')).to.equal(1);
    }
  });

  it('tells a compile error once, with its line and what it cost', () => {
    const error = {
      file: 'Club.java',
      line: 12,
      column: 9,
      message: "';' expected",
      source: '\t\tadd(p)',
    };
    const byPlace = part('x', { status: 'not-compiled', message: error.message, trace: [error] });
    const byMessage = part('x', {
      status: 'not-compiled',
      message: `Club.java:12: ${error.message}`,
    });
    const others = Array.from({ length: 10 }, (_, line) => ({
      file: 'B.java',
      line,
      message: 'other',
    }));
    const text = render(
      resultOf([caseOf('A', [byPlace]), caseOf('B', [byMessage])], {
        compileErrors: [...others, error],
      }),
    );
    expect(times(text, error.message)).to.equal(1);
    expect(text).to.include(`✗ Compile error in Club.java:12
  ';' expected
    12 │ add(p)
       │       ^
  Because of it, these could not run: A; B.`);
    expect(text).to.include('2 more compile errors');
  });

  it('charges hidden cases to the only compile error, without their hints', () => {
    const hidden = { hidden: true, status: 'not-compiled', max: 1, hint: 'Mind ties.' } as const;
    const cases = ['A', 'B'].map((name) => caseOf(name.repeat(30), [], hidden));
    const compileErrors = [{ file: 'A.java', line: 1, message: 'bad' }];
    expect(render(resultOf(cases, { compileErrors })))
      .to.match(/could not run:\n {2}- A+\n {2}- B+\n$/)
      .and.not.include('Mind ties.');
  });

  it('shows a few of 50 wrong rows and counts the rest', () => {
    const text = render(
      resultOf([
        caseOf(
          'Rook',
          Array.from({ length: 50 }, (_, i) => wrongRow(i)),
        ),
      ]),
    );
    expect(times(text, 'Actual')).to.equal(3);
    expect(text).to.include('47 more parts failed');
  });

  it('folds a long trace, and shows a revealed part whole', () => {
    const trace = Array.from({ length: 9 }, (_, line) => ({
      file: 'A.java',
      line,
      repeats: line ? undefined : 500,
    }));
    const text = render(
      resultOf([
        caseOf(
          'A',
          [
            part('x', {
              status: 'error',
              hidden: true,
              message: 'Overflow.',
              input: '2 3\n',
              trace,
            }),
          ],
          { hidden: true },
        ),
      ]),
    );
    expect(text)
      .to.include('A.java:0 (500 times)')
      .and.include('and 4 earlier calls')
      .and.include('Input     2 3');
  });
});

describe('a drawn difference', () => {
  const drawn = (failure) => render(resultOf([caseOf('output', [failure])])).split('✗')[1];

  it('stands side by side, marked past wide characters', () => {
    expect(drawn(printed('αβ😀日本 a b\nend', 'αβ😀日本 a\u00a0b\nend'))).to.include(`
  Expected              Actual
    1 │ αβ😀日本 a·b      1 │ αβ😀日本 a<U+00A0>b
      │           ^         │           ^^^^^^^^
    2 │ end               2 │ end
  (· is a space)`);
  });

  it('makes trailing blanks, tabs and line ends visible', () => {
    const exact = { whitespace: 'exact' } as const;
    expect(drawn(printed('a\n', 'a  \n', exact)))
      .to.include('a↵')
      .and.include('a··');
    expect(drawn(printed('a b', 'a\tb'))).to.include('a<TAB>b');
    expect(drawn(printed('a\n', 'a\r\n', exact))).to.include('a<CR>');
    expect(drawn(printed('a\nb\n', 'a\n'))).to.include('(the end)');
    expect(drawn(printed('a', ''))).to.include('(nothing)');
  });

  it('scrolls to character 900,000', () => {
    const lines = drawn(
      printed(`${'a'.repeat(9e5)}X${'b'.repeat(999)}`, `${'a'.repeat(9e5)}Y${'b'.repeat(999)}`),
    ).split('\n');
    const at = lines.findIndex((line) => /│ …a+Yb+…$/.test(line));
    expect(lines[at + 1].indexOf('^')).to.equal(lines[at].indexOf('Y'));
  });

  it('keeps the mark in place when a CI command is escaped', () => {
    const lines = drawn(printed('##[error]X', '##[error]Y')).split('\n');
    const at = lines.findIndex((line) => line.includes('│ ##\\[error]Y'));
    expect(lines[at + 1].lastIndexOf('^')).to.equal(lines[at].indexOf('Y'));
  });

  it('marks strings, but not other values', () => {
    const values = (expected, actual) =>
      drawn(part('output', { status: 'failed', expected, actual }));
    expect(values('"tpo"', '"top"')).to.include(
      '  Expected  "tpo"\n  Actual    "top"\n              ^',
    );
    expect(values('[1.0, 2]', '[1.01, 3]')).to.not.include('^');
  });
});

describe('renderTable', () => {
  it('aligns, wraps to the width, and fills short rows', () => {
    const rows = [['日本語 🥲 and more words', '7'], ['x']];
    expect(
      renderTable(['Name', 'Points'], rows, { width: 26, color: false, align: ['left', 'right'] }),
    ).to.equal(`┌───────────────┬────────┐
│ Name          │ Points │
├───────────────┼────────┤
│ 日本語 🥲 and │      7 │
│ more words    │        │
│ x             │        │
└───────────────┴────────┘
`);
  });

  it('draws a head with no rows', () => {
    expect(renderTable(['A'], [], { width: 80, color: false })).to.equal('┌───┐\n│ A │\n└───┘\n');
  });
});
