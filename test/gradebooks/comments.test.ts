import { expect } from 'chai';
import { stringify } from 'csv-stringify/sync';
import { Parser } from 'htmlparser2';
import { commentPattern, feedbackComment } from '../../graders/reports/feedback';
import { filled, read } from './support';

const NAMES = ['Rook.moves (a < b)', 'Größe', 'x'.repeat(70), 'Last'];
const exercise = {
  cases: NAMES.map((name) => ({ name })),
  languages: { java: { files: ['Rook.java'], optional: [] } },
};
const commentOn = (more = {}) =>
  feedbackComment({
    status: 'graded',
    score: 2.5,
    max: 10,
    compileErrors: [],
    overrides: [],
    cases: [],
    ...more,
  } as never);
const OLD = commentOn({
  late: { days: 2, penalty: 1.5 },
  missingFiles: ['Rook.java'],
  compileErrors: [{}],
  cases: NAMES.map((name) => ({ name, status: 'failed', score: 0, max: 1, parts: [] })),
});
const NEW = commentOn({ score: 10 });

function upload(header: string, row: string, existing: string, comment: string) {
  const ownComment = (encode) => commentPattern(exercise as never, encode);
  const gradebook = read(`${header}\n${row},${stringify([[existing]])}`);
  return Object.values(filled(gradebook, [1], comment, { ownComment }).records()[0]).at(-1);
}

/** What Moodle's worksheet has of a comment: no tags, and spaces where a paragraph ended. */
function exported(html: string) {
  let text = '';
  new Parser({ ontext: (piece) => (text += piece) }).end(html.replaceAll('</p>', '   '));
  return text;
}

const moodle = (stored: string, comment = NEW) =>
  upload(
    'Identifier,Grade,Maximum grade,Last modified (grade),Feedback comments',
    'Participant 1,,10,-',
    exported(stored),
    comment,
  );
const blackboard = (stored: string, comment = NEW) =>
  upload('Username,Doubling [Total Pts: 10] |1,Feedback to Learner', 'al,', stored, comment);
const above = (theirs: string) => `${NEW}<br><br>Earlier comment:<br>${theirs}`;

describe('a comment that the gradebook already has', () => {
  for (const [name, regrade] of Object.entries({ moodle, blackboard })) {
    it(`stays in ${name} through any number of regrades, and ours is replaced`, () => {
      expect(OLD).to.include('; and 1 more.');
      const theirs = 'Use List&lt;T&gt; &amp; see me.';
      expect(regrade(regrade(regrade(theirs, OLD), OLD))).to.equal(above(theirs));
      for (const ours of [
        OLD,
        commentOn({ status: 'missing', score: 0 }),
        commentOn({ late: { days: null, penalty: 0 } }),
        commentOn({ overrides: [{ points: 2.5 }] }),
        commentOn({ overrides: [{ points: 2.5, kept: true }] }),
      ])
        expect(regrade(`<p>${regrade('', ours)}</p>`), ours).to.equal(NEW);
    });
  }

  it('stays wherever a person put it around ours', () => {
    const ours = moodle('', OLD);
    expect(moodle(`${ours}<br>Good job. See me.`)).to.equal(above('Good job. See me.'));
    expect(moodle(`<p>One</p><p>${ours}</p><p>Two</p>`)).to.equal(above('One<br>Two'));
    expect(moodle(moodle('Two', OLD).replace('<br>', ' One<br>'))).to.equal(above('One<br>Two'));
    const edited = 'Points were lost in: Last; but only just.';
    expect(moodle(`Score: 9/10. ${edited}`)).to.equal(above(edited));
    expect(moodle('See C:\\')).to.equal(above('See C:&#92;'));
  });
});
