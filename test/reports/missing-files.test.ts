import { expect } from 'chai';
import type { Result } from '../../graders/model/result';
import { feedbackComment, renderFeedbackText } from '../../graders/reports/feedback';
import { renderFeedbackPage } from '../../graders/reports/html';
import { renderResultHtml } from '../../graders/reports/html/fragments';
import { renderJUnit } from '../../graders/reports/junit';
import { PLAIN } from '../../graders/reports/platforms/details';
import { renderExercism } from '../../graders/reports/platforms/exercism';
import { renderGradescope } from '../../graders/reports/platforms/gradescope';
import { renderMarkdown } from '../../graders/reports/platforms/markdown';
import { renderPrairieLearn } from '../../graders/reports/platforms/prairielearn';
import { renderTap } from '../../graders/reports/tap';
import { renderResult } from '../../graders/reports/terminal';
import { renderWatch } from '../../graders/reports/terminal/watch';
import { grade } from '../support/grade';

const NOTICE = 'These files were not handed in';
const exercise = 'languages: { python: { files: [main.py, other.py, report.pdf] } }';
const cases = `
  - { name: First case, run: main, stdout: ok }
  - { name: Second case, run: other, stdout: ok }`;

describe('a missing file', () => {
  let result: Result;
  before(async () => {
    result = await grade({ 'main-1.py': 'print("ok")' }, { exercise, cases });
  });

  it('is in the result and in the comment for a gradebook', () => {
    expect(result.missingFiles).to.eql(['other.py', 'report.pdf']);
    expect(feedbackComment(result)).to.match(
      /^Score: 1\/2\. Not handed in: other\.py, report\.pdf\./,
    );
  });

  const reports: Record<string, (result: Result) => string> = {
    terminal: (one) => renderResult(one, PLAIN),
    watch: (one) => renderWatch(one, { showHint: false, showAll: false, hasKeys: true }, PLAIN),
    'feedback file': (one) => renderFeedbackText(one, 'Sample'),
    'feedback page': (one) => renderFeedbackPage(one, 'Sample'),
    editor: renderResultHtml,
    Markdown: renderMarkdown,
    Gradescope: (one) => renderGradescope(one, 'visible'),
    PrairieLearn: renderPrairieLearn,
    Exercism: renderExercism,
    JUnit: renderJUnit,
    TAP: renderTap,
  };
  for (const [name, render] of Object.entries(reports)) {
    it(`comes before the cases and notes: ${name}`, () => {
      const [before, after, ...again] = render(result).split(NOTICE);
      expect(before).not.to.match(/First case|Second case|main-1/);
      expect([after, ...again].join())
        .to.include('other.py, report.pdf')
        .and.include('First case');
    });
  }

  it('that no case needs costs nothing, and fails no test', async () => {
    const whole = await grade(
      { 'main.py': 'print("ok")', 'other.py': 'print("ok")' },
      { exercise, cases },
    );
    expect(whole.score).to.equal(2);
    expect(renderTap(whole)).to.include('report.pdf was not handed in').and.not.include('not ok');
  });
});
