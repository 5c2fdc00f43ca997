import { expect } from 'chai';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { renderGrades } from '../../graders/reports/grades-csv';

const GRADED = {
  student: { id: '007', name: 'Al' },
  status: 'graded',
  language: 'typescript',
  reason: null,
  earned: 3.33,
  late: { days: 2, penalty: 2 },
  score: 1.33,
  max: 10,
  cases: [
    { name: 'Small', status: 'partial', score: 4.33 },
    { name: 'Style', status: 'failed', score: -1 },
  ],
};
const render = (results: object[], cases: object[] = [{ name: 'Small' }, { name: 'Style' }]) =>
  renderGrades({ cases } as never, results.map((result) => ({ ...GRADED, ...result })) as never);
const named = (name: string) => ({ student: { id: '007', name } });

describe('grades.csv', () => {
  it('has the figures of each result, and no 0 where there is no mark', () => {
    const results = [
      {},
      {
        status: 'incomplete',
        reason: 'Wait.',
        score: null,
        earned: 0,
        late: { days: null, penalty: 0 },
        cases: [
          { name: 'Small', status: 'failed', score: 0 },
          { name: 'Style', status: 'pending', score: 0 },
        ],
      },
      {
        status: 'ungraded',
        reason: 'Look, please.',
        language: null,
        score: null,
        earned: null,
        late: null,
      },
    ];
    expect(render(results).split('\r\n')).to.deep.equal([
      '\uFEFFid,name,status,language,score,max,earned,late days,late penalty,Small,Style,reason',
      '007,Al,graded,typescript,1.33,10,3.33,2,2,4.33,-1,',
      '007,Al,incomplete,typescript,,10,0,unknown,0,0,,Wait.',
      '007,Al,ungraded,,,10,,,,,,"Look, please."',
      '',
    ]);
  });

  it('keeps awkward names', () => {
    const rows = parse(render(['A, B', 'C "D"', 'É', '=1+1', 'a\x1b[2J'].map(named)), {
      bom: true,
      columns: true,
    });
    expect(rows.map(({ name }) => name)).to.deep.equal([
      'A, B',
      'C "D"',
      'É',
      "'=1+1",
      'a<ESC>[2J',
    ]);
  });

  it('heads each case with a name of its own', () => {
    expect(render([], [{ name: 'Score' }, { name: '+1' }, { name: 'Old', void: true }])).to.include(
      `,Score (case),"'+1",Old (void),`,
    );
  });

  it('has no formula, whichever separator a spreadsheet takes', () => {
    const text = fc.string({ unit: fc.constantFrom(...'=+-@＝;,"\' \t\r\na') });
    fc.assert(
      fc.property(text, (name) => {
        const csv = render([{ ...named(name), reason: name, cases: [] }]);
        const cells = [
          ...parse(csv, { bom: true }).flat(),
          ...csv.split(/[;\n]/).map((cell) => cell.replace(/^"+/, '')),
        ];
        for (const cell of cells) expect(cell).not.to.match(/^ *[=+\-@＝\t]/);
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
