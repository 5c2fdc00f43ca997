import { stripVTControlCharacters } from 'node:util';
import { expect } from 'chai';
import fc from 'fast-check';
import { distributionOf } from '../../graders/reports/statistics';
import { renderClass, type ClassSummary } from '../../graders/reports/terminal/class';
import { widthOf } from '../../graders/reports/terminal/layout';
import { expectHarmless, hostile, resultFullOf, scored, studentOf } from './samples';

function render(report: Partial<ClassSummary>, color = false) {
  const whole = { title: 'chess', results: [], changes: [], concerns: [], ...report };
  return renderClass(whole, { width: 80, color });
}

const many = <T>(count: number, make: (id: number) => T) =>
  Array.from({ length: count }, (_, i) => make(1000 + i));

describe('a class in the terminal', () => {
  const compileErrors = [{ file: 'Rook.java', line: 1, message: 'No.' }];
  const report = {
    results: [
      scored(10, 7.5, { late: { days: 1, penalty: 1 } }),
      scored(2, 10, { overrides: [{ points: 10, was: 9 }] }),
      scored(3, 0, { compileErrors }),
      scored(4, null),
      scored(5, null, { status: 'incomplete', earned: 6, late: { days: null, penalty: 0 } }),
    ],
    changes: [
      { student: studentOf(10), before: 7.2, after: 7.5 },
      { student: studentOf(2), before: 10, after: 10, wouldBe: 9 },
      { student: studentOf(3), before: null, after: 0 },
    ],
    concerns: [
      { student: studentOf(4), message: 'Which file?', command: 'katabook override chess 4' },
      { message: 'A stray file.' },
      { student: studentOf(5), message: 'Which file?', command: 'katabook override chess 5' },
    ],
  };

  it('has a table, a histogram, the changes, and last what needs a person', () => {
    expect(render(report)).to.equal(`chess, 5 students: 3 graded, 1 incomplete, 1 ungraded
┌────┬───────────┬──────────┬───────┬────────────────────────────┐
│ Id │ Name      │ Language │ Score │ Remark                     │
├────┼───────────┼──────────┼───────┼────────────────────────────┤
│ 2  │ Sample 2  │ java     │    10 │ total set by a marker      │
│ 3  │ Sample 3  │ java     │     0 │ does not compile           │
│ 4  │ Sample 4  │ java     │     - │ ungraded                   │
│ 5  │ Sample 5  │ java     │     - │ incomplete, 6 so far, late │
│ 10 │ Sample 10 │ java     │   7.5 │ 1 day late                 │
└────┴───────────┴──────────┴───────┴────────────────────────────┘

Points so far of 4 students, out of 10: mean 5.88, median 6.75
    100% │█████ 1
  90-99% │
  80-89% │
  70-79% │█████ 1
  60-69% │█████ 1
  50-59% │
  40-49% │
  30-39% │
  20-29% │
  10-19% │
    0-9% │█████ 1

Old and new scores of 3 students
┌────┬───────────┬──────┬─────┬──────────────────┐
│ Id │ Name      │  Old │ New │ Change           │
├────┼───────────┼──────┼─────┼──────────────────┤
│ 2  │ Sample 2  │   10 │  10 │ kept; would be 9 │
│ 3  │ Sample 3  │ none │   0 │                  │
│ 10 │ Sample 10 │  7.2 │ 7.5 │ +0.3             │
└────┴───────────┴──────┴─────┴──────────────────┘

What needs a person
1. Sample 4 (4), Sample 5 (5)
   Which file?
   katabook override chess 4
   katabook override chess 5

2. A stray file.
`);
  });

  it('says the same in colour', () => {
    expect(render(report, true)).to.include('\x1b[');
    expect(stripVTControlCharacters(render(report, true))).to.equal(render(report));
  });

  it('copes with nobody', () => {
    expect(render({})).to.equal('chess, 0 students\n');
  });

  it('keeps a long id and a long command whole', () => {
    const student = { id: 'placeholder.a@example.edu', name: 'Placeholder '.repeat(3) };
    const command = `katabook override chess 1 --file '${'a  b/'.repeat(30)}'`;
    const lines = render({
      results: [scored(1, 0, { student, compileErrors })],
      concerns: [{ message: 'Look.', command }],
    }).split('\n');
    expect(lines[4]).to.include(student.id);
    expect(lines.filter((line) => widthOf(line) > 80)).to.deep.equal([`   ${command}`]);
  });

  it('leaves out names that repeat the ids, and shows a maximum that differs', () => {
    const results = [10, 10, 20].map((max, i) =>
      scored(i, 5, { max, student: { id: `s${i}`, name: `s${i}` } }),
    );
    expect(render({ results })).to.include('5 / 20').and.not.include('Name');
  });

  it('shows the lowest of a large class, and everyone without a score', () => {
    const text = render({
      results: many(600, (id) => scored(id, id % 100 ? (id % 20) / 2 : null)),
    });
    expect(text.split('\n')).to.have.length.below(50);
    expect(text).to.include('Sample 1020').and.not.include('Sample 1019');
    for (let id = 1000; id < 1600; id += 100) expect(text).to.match(RegExp(`${id} .*ungraded`));
  });

  it('lists ids where a table would be endless', () => {
    const results = many(900, (id) => scored(id, null, { status: 'incomplete', earned: 4 }));
    const waiting = render({ results });
    const moved = render({
      changes: many(900, (id) => ({ student: studentOf(id), before: 5, after: 4 })),
    });
    expect(waiting).to.include('Points so far of 900 students');
    expect(moved).to.include('From 5 to 4, -1 (900 students):');
    for (const text of [waiting, moved]) {
      expect(new Set(text.match(/\b1\d{3}\b/g)).size).to.equal(900);
      expect(text.split('\n')).to.have.length.below(100);
    }
  });

  it('names everyone who shares a concern, with the first few commands', () => {
    const text = render({
      concerns: many(40, (id) => ({
        student: studentOf(id),
        message: 'Same.',
        command: `mend ${id}`,
      })),
    });
    expect(text.match(/Same\./g)).to.have.length(1);
    expect(text.match(/mend/g)).to.have.length(10);
    expect(text).to.include('1039').and.include('30 more commands');
  });

  it('keeps the end of a very long message', () => {
    const message = `Late: ${many(900, String).join(', ')}.\nGive --times.`;
    expect(render({ concerns: [{ message }] })).to.include('Give --times.');
  });

  it('keeps any text harmless, and all but commands within the width', () => {
    fc.assert(
      fc.property(hostile, (text) => {
        const result = resultFullOf(text);
        const { student } = result;
        const drawn = render({
          title: text,
          results: [result],
          changes: [{ student, before: 1, after: null }],
          concerns: [student, { id: `${text}2`, name: text }].map((each) => ({
            student: each,
            message: text,
            command: text,
          })),
        });
        expectHarmless(drawn);
        for (const line of drawn.split('\n').slice(0, -2)) expect(widthOf(line)).to.be.at.most(80);
      }),
      { seed: 4, numRuns: 100 },
    );
  });
});

describe('the distribution of scores', () => {
  const bandsOf = (max: number, scores: number[]) =>
    distributionOf(scores.map((score, i) => scored(i, score, { max })))!
      .bands.filter(({ count }) => count > 0)
      .map(({ label, count }) => `${label} ${count}`);

  it('puts a score on a boundary in the band above', () => {
    expect(bandsOf(0.7, [0.21, 0.49, 0.69, 0.7])).to.deep.equal([
      '30-39% 1',
      '70-79% 1',
      '90-99% 1',
      '100% 1',
    ]);
    expect(bandsOf(10, [10, 25])).to.deep.equal(['100%+ 2']);
  });

  it('scales a score that has an older maximum', () => {
    const results = [scored(1, 2), scored(2, 3), scored(3, 20, { max: 20 }), scored(4, 4)];
    expect(distributionOf(results)!.summary).to.include('out of 10: mean 4.75, median 3.5');
  });

  it('is absent without points', () => {
    expect(distributionOf([scored(1, null)])).to.equal(undefined);
    expect(distributionOf([scored(1, 0, { max: 0 })])).to.equal(undefined);
  });
});
