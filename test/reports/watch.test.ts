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

  it("leaves out a failure's further parts before any row", () => {
    const rows = [1, 2, 3].map((n) =>
      part(`add(${n})`, { status: 'failed', call: `add(${n})`, expected: `${n}`, actual: `-${n}` }),
    );
    const failing = resultOf([passing[0], caseOf('Adding', rows)]);
    const within = (height) =>
      renderWatch(
        failing,
        { showHint: false, showAll: false, hasKeys: true, rows: height },
        { width: 80, color: false },
      );
    expect(within(60)).to.include('add(3)');
    expect(within(24).split('\n')).to.have.length.at.most(24);
    expect(within(24)).to.include('Step 0').and.include('add(1)').and.include('a: show all');
  });

  it('shows every row on request', () => {
    expect(draw(true)).to.include('Step 29');
  });
});
