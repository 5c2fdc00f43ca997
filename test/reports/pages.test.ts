import { createHash } from 'node:crypto';
import { expect } from 'chai';
import fc from 'fast-check';
import type { Concern } from '../../graders/model/class';
import type { Result } from '../../graders/model/result';
import { renderClassPage, renderFeedbackPage } from '../../graders/reports/html';
import { insightsOf } from '../../graders/reports/insights';
import { findingsOf } from '../../graders/reports/insights/findings';
import {
  caseOf,
  expectHarmless,
  hostile,
  part,
  printed,
  resultFullOf,
  resultOf,
  scored,
  studentOf,
  ungraded,
} from './samples';

/** What a reader sees, with a space for each tag. */
function wordsOf(page: string) {
  return page
    .slice(page.indexOf('<body>'), page.indexOf('</main>'))
    .replace(/<[^>]*>/g, ' ')
    .replaceAll('&quot;', '"')
    .replaceAll('&lt;', '<')
    .replace(/\s+/g, ' ');
}

function classPageOf(results: Result[], concerns: Concern[] = []) {
  const page = { title: 'Chess', insights: insightsOf(results), concerns, sourcesOf: () => [] };
  return [...renderClassPage(page)].join('');
}

function bothPagesOf(text: string) {
  const result = resultFullOf(text);
  const concerns = [{ student: result.student, message: text, command: text }];
  // Three who agree make a doubt about the golden, and common failures.
  const others = [1, 2].map((id) => ({ ...result, student: studentOf(id) }));
  const passage = { file: text, line: 1, endLine: 1 };
  const pairs = [{ sides: [[text], ['1']], share: 1, passages: [[passage, passage]] }];
  const insights = insightsOf([result, ...others], { compared: 3, pairs, crowds: [[text]] });
  const sourcesOf = () => [{ file: text, text }];
  return [
    renderFeedbackPage(result, text, { sources: sourcesOf() }),
    [...renderClassPage({ title: text, insights, concerns, sourcesOf })].join(''),
  ];
}

describe('every page', () => {
  it('allows its own style and script, and nothing else', () => {
    for (const page of bothPagesOf('x')) {
      const style = /<style>([^]*)<\/style>/.exec(page)![1]!;
      const hash = createHash('sha256').update(style).digest('base64');
      expect(page).to.include(`content="default-src 'none'; style-src 'sha256-${hash}';`);
      const markup = page.replace(/<script>[^]*<\/script>/, '');
      expect(markup).to.not.match(/<link| src=| style=|href="[^#]|url\(|@import|\r/);
    }
    const [feedback, report] = bothPagesOf('x');
    const script = /<script>([^]*)<\/script>/.exec(report)![1]!;
    const hash = createHash('sha256').update(script).digest('base64');
    expect(report).to.include(`; script-src 'sha256-${hash}';`);
    expect(feedback).to.not.match(/<script|script-src/);
  });

  it('keeps HTML as text', () => {
    const markup = `</title></style></script><xmp onx="1">'" ony="2"><!--&copy;`;
    for (const page of bothPagesOf(markup)) {
      expect(page).to.not.match(/<xmp|<!--/);
      const markupOnly = page.replace(/<script type="application\/json"[^<]*<\/script>/g, '');
      expect(markupOnly).to.not.match(/" on[xy]=|&copy;/);
      expect(page.match(/<\/(title|style)>/g)).to.have.length(2);
      expect(wordsOf(page)).to.include('<xmp onx="1">');
    }
  });

  it('spells out escapes and defuses CI commands', () => {
    fc.assert(
      fc.property(hostile, (text) => bothPagesOf(text).forEach(expectHarmless)),
      { seed: 4, numRuns: 100 },
    );
  });
});

describe("a student's page", () => {
  it('keeps whatever a recording holds as text', () => {
    const pageWith = (text: string) => {
      const place = { file: text, line: 1, function: text, depth: 1 };
      const steps = [{ ...place, variables: { [text]: text }, printed: text, returned: text }];
      const trace = { case: text, part: text, cut: false, steps };
      const page = renderFeedbackPage(resultFullOf(text), text, {
        sources: [{ file: text, text }],
        trace,
      });
      expect(page).to.include('Step by step');
      return page;
    };
    expect(pageWith('</script><xmp><!--')).to.not.match(/<xmp|<!--/);
    fc.assert(
      fc.property(hostile, (text) => expectHarmless(pageWith(text))),
      { seed: 4, numRuns: 30 },
    );
  });

  const pageOf = (...parts: ReturnType<typeof part>[]) =>
    renderFeedbackPage(resultOf([caseOf('Case', parts)]), 'Chess');

  it('tells all that the result holds', () => {
    const trace = [{ file: 'Rook.java', line: 9, name: 'isValidMove' }];
    const wrong = {
      status: 'failed' as const,
      steps: ['setUp()'],
      call: 'move()',
      input: '2 3',
      expected: 'false',
      actual: 'true',
      trace,
    };
    const error = {
      file: 'Knight.java',
      line: 4,
      column: 3,
      message: 'No such name.',
      source: 'a b',
    };
    const cases = [
      caseOf('Rook', [part('ok'), ...[...'abcd'].map((name) => part(name, wrong))], {
        hint: 'No jumps.',
      }),
      caseOf('Knight', [part('k', { status: 'not-compiled', trace: [error] })]),
      caseOf('Secret', [], { hidden: true, status: 'failed', max: 2, hint: 'Mind ties.' }),
    ];
    const result = resultOf(cases, {
      score: 0.5,
      late: { days: 1, penalty: 0.5 },
      compileErrors: [error],
      notes: ['Read Rook-1.java as Rook.java'],
      overrides: [{ case: 'Rook', comment: 'Nearly.', by: 'Marker' }],
    });
    const words = wordsOf(renderFeedbackPage(result, 'Chess'));
    for (const told of [
      'Chess Feedback for Student, Sample (1042)',
      'Rook ◐ partial (1 of 5) 1 / 5',
      'Late by 1 day -0.5 Total 0.5 / 8',
      'Rook: "Nearly." (Marker)',
      'Read Rook-1.java as Rook.java',
      'Compile error in Knight.java:4 No such name. 4 a b Because of it, these could not run: Knight',
      'Part: a Steps setUp() Call move() Input 2 3 Expected false Actual true At Rook.java:9, in isValidMove',
      '1 more part failed: d Hint: No jumps.',
      'Secret (0/2): failed Hint: Mind ties.',
    ])
      expect(words).to.include(told);
  });

  it('marks the first difference, and shows what cannot be seen', () => {
    expect(pageOf(printed('😀 cat\n', '😀 cut\n')))
      .to.include('😀 c<mark>a</mark>t')
      .and.include('😀 c<mark>u</mark>t');
    expect(pageOf(printed('a b', 'a\u00a0b')))
      .to.include('<mark><span class="sign">&lt;U+00A0></span></mark>')
      .and.include('· is a space');
    expect(pageOf(printed('a\n', ''))).to.include('(nothing)');
    expect(pageOf(printed('abc', 'ab'))).to.match(/ab<mark>/);
    expect(pageOf(part('s', { status: 'failed', expected: '"ab"', actual: '"ax"' }))).to.include(
      'a<mark>x</mark>',
    );
  });

  it('shows only the neighbourhood of a distant difference', () => {
    const long = 'x'.repeat(900_000);
    const page = pageOf(printed(`${long}a${long}`, `${long}b${long}`));
    expect(page).to.include('x<mark>b</mark>x').and.include('…').and.have.length.below(20_000);
  });

  it('lists no failure for full marks, and no points for ungraded work', () => {
    expect(pageOf(part('a'))).to.not.include('What went wrong');
    const page = renderFeedbackPage(ungraded('No file was found.'), 'Chess');
    expect(wordsOf(page)).to.include('No score').and.include('not a zero. No file was found.');
    expect(page).to.not.include('<table');
  });
});

describe("the class's page", () => {
  const failed = part('a', { status: 'failed' });
  const pending = caseOf('Style', [part('s', { status: 'pending' })]);
  const results = [
    scored(2, 5, { cases: [caseOf('Rook', [part('a'), failed]), pending] }),
    scored(1, 10, { cases: [caseOf('Rook', [part('a'), part('b')]), pending] }),
    scored(3, null, { cases: [caseOf('Rook', [failed, failed])] }),
  ];
  const pageOf = (command = 'katabook override --out here') =>
    classPageOf(
      results,
      [3, 2].map((id) => ({ student: studentOf(id), message: 'Look.', command })),
    );

  it('tells the concerns, scores, cases and students, and counts nothing of ungraded work', () => {
    const words = wordsOf(pageOf());
    for (const told of [
      'Sample 3 (3) ; Sample 2 (2) Look.',
      'Scores of 2 students, out of 10: mean 7.5, median 7.5.',
      '100% 1 90-99% 0',
      'Rook 1.5 / 2 50% 1 of 2 – Style ? / 1 not marked',
      'Sample 1 1 10 / 10 java ✓ 2 ? Sample 2 2 5 / 10 java ◐ 1 ? Sample 3 3 none java ungraded',
    ])
      expect(words).to.include(told);
    expect(words).to.match(/ungraded Coverage Not measured/);
  });

  it('says that nothing stands out only when nothing does', () => {
    const compileErrors = [{ file: 'A.java', line: 1, message: 'No.' }];
    const topOf = (...all: Result[]) => wordsOf(classPageOf(all)).split(' Scores of ')[0];
    expect(topOf(scored(1, 10), scored(2, 10))).to.include('Nothing stands out');
    for (const [result, told] of [
      [scored(2, 4, { compileErrors }), 'Compile error 1 Sample 2 (2)'],
      [scored(2, null), 'Ungraded 1 Sample 2 (2)'],
      [scored(2, null, { status: 'missing' }), 'Missing 1 Sample 2 (2)'],
      [scored(2, 9, { late: { days: 2, penalty: 1 } }), 'Late 1 Sample 2 (2) 2 days'],
    ] as const)
      expect(topOf(scored(1, 10), result))
        .to.include(told)
        .and.not.include('Nothing stands out');
  });

  it('gives the ids in a message their names and links, and leaves counts alone', () => {
    const message = '3 students (1, 2, 9): mark 1 case for student 3. 2 students are late.';
    const page = classPageOf(results, [{ message }]);
    expect(wordsOf(page)).to.include(
      '3 students ( Sample 1 (1) ; Sample 2 (2) , 9): mark 1 case for student Sample 3 (3) . 2 students are',
    );
    expect(page).to.include('for student <a href="#student=3">');
  });

  it('charts everyone while marks are pending, and remarks on a total that a marker set', () => {
    const waiting = [2, 3].map((id) => scored(id, null, { status: 'incomplete', earned: 4 }));
    expect(wordsOf(classPageOf([scored(1, 7, { overrides: [{ points: 7 }] }), ...waiting])))
      .to.include('Points so far of 3 students, out of 10: mean 5, median 4')
      .and.include('7 / 10 java total set by a marker Sample 2 2 4 / 10 so far');
  });

  it('names a group of copies among the first findings', () => {
    const passage = { file: 'a', line: 1, endLine: 2 };
    const pairs = ['2', '3'].map((id) => ({
      sides: [['1'], [id]],
      share: 1,
      passages: [[passage, passage]],
    }));
    const insights = insightsOf(results, { compared: 3, pairs, crowds: [['1', '2', '3']] });
    const page = { title: 'Chess', insights, concerns: [], sourcesOf: () => [] };
    expect(wordsOf([...renderClassPage(page)].join(''))).to.include(
      'Take a look 3 students have nearly the same code: Sample 1 (1); Sample 2 (2); Sample 3 (3). Ungraded',
    );
  });

  it('counts only the pairs that a finding does not name', () => {
    const pairOf = (a: string, b: string) => ({ sides: [[a], [b]], share: 0.9, passages: [] });
    const findingOn = (...others: [string, string][]) => {
      const pairs = [['1', '2'], ['1', '3'], ...others].map(([a, b]) => pairOf(a, b));
      const everyone = [1, 2, 3, 4, 5, 6, 7].map((id) => scored(id, 5));
      const insights = insightsOf(everyone, { compared: 7, pairs, crowds: [['1', '2', '3']] });
      return findingsOf(insights).find(({ kind }) => kind === 'similarity').message;
    };
    expect(findingOn(['4', '5'])).to.match(/\(5\) have similar code .* worth a look\.$/);
    expect(findingOn(['4', '5'], ['6', '7'])).to.match(/worth a look\. There is 1 more pair\.$/);
  });

  it('has the same bytes whatever folder the run wrote to', () => {
    expect(pageOf('katabook override --out there')).to.equal(pageOf());
  });

  it('never rounds a pass rate to 100% while someone failed', () => {
    const crowd = Array.from({ length: 300 }, (_, i) =>
      scored(i, 1, { cases: [caseOf('Rook', [i ? part('a') : failed])] }),
    );
    expect(wordsOf(classPageOf(crowd))).to.include('99% 299 of 300');
  });
});
