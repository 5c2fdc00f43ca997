import { expect } from 'chai';
import { renderWatch } from '../../graders/reports/terminal/watch';
import { caseOf, part, printed, resultOf } from './samples';

describe("watch mode's screen", () => {
  const passing = Array.from({ length: 30 }, (_, i) => caseOf(`Step ${i}`, [part('row')]));
  const result = resultOf([
    ...passing,
    caseOf('Secret', [printed('a\n', 'b\n')], { hidden: true }),
  ]);
  const draw = (showAll: boolean) =>
    renderWatch(
      result,
      { showHint: false, showAll, hasKeys: true, rows: 24 },
      { width: 80, color: false },
    );

  it('fits a short terminal by leaving out rows that pass, and keeps every sum whole', () => {
    const screen = draw(false);
    expect(screen.split('\n')).to.have.length(24);
    expect(screen).to.match(/│ Secret/);
    expect(screen).to.include('30 of 31 cases pass').and.include('30 / 31');
    expect(screen).to.include('Every visible case passed: 30 of 30');
  });

  it('shows every row on request', () => {
    expect(draw(true)).to.include('Step 29');
  });
});
