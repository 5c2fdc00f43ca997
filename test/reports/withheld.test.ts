import { expect } from 'chai';
import { renderResult } from '../../graders/reports/terminal';
import { caseOf, part, resultOf } from './samples';

describe('a visible case with withheld rows', () => {
  it('shows its points so far, and is never told as a failure', () => {
    const rows = [part('a'), part('b', { status: 'withheld', hidden: true })];
    const cases = [
      caseOf('Rows', rows, { status: 'withheld' }),
      caseOf('Secret', [], { hidden: true, status: 'withheld', max: 2 }),
    ];
    const result = resultOf(cases, { status: 'incomplete', score: null });
    expect(renderResult(result, { width: 200, color: false }))
      .to.include('1 + ? / 2')
      .and.include('Every visible part passed: 1 point. Hidden cases and parts worth 3 points are')
      .and.not.include('did not');
  });
});
