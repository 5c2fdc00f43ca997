import { expect } from 'chai';
import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import {
  feedbackComment,
  feedbackNames,
  renderFeedbackText,
  zipFeedback,
} from '../../graders/reports/feedback';
import {
  caseOf,
  expectHarmless,
  hostile,
  part,
  printed,
  resultFullOf,
  resultOf,
  ungraded,
} from './samples';

const lost = (name: string, max: number) =>
  caseOf(name, [part('a', { status: 'failed' })], { max });

describe('feedback as text', () => {
  it('says what it is, and draws its frames in ASCII', () => {
    const result = resultOf([caseOf('Greets', [printed('Hello\n', 'Hallo\n')])]);
    expect(renderFeedbackText(result, 'Chess')).to.equal(`Feedback on Chess
For Student, Sample (1042), in java
Score: 0/1

This is feedback, even if it has the name of your own file.
Do not save it over your work.

+--------+--------+--------+
| Case   | Result | Points |
+--------+--------+--------+
| Greets | failed |  0 / 1 |
+--------+--------+--------+
| Total  |        |  0 / 1 |
+--------+--------+--------+

* Greets (0/1)
  Part: output
  Line 1 differs: expected "Hello" but found "Hallo".
  Expected       Actual
    1 | Hello      1 | Hallo
      |  ^           |  ^
`);
  });

  it("keeps frames that are the student's own", () => {
    const result = resultOf([caseOf('┌─┐', [printed('│a│', '│b│')])]);
    expect(renderFeedbackText(result, 'Chess')).to.include('| ┌─┐ ').and.include('1 | │b│');
  });

  it('gives ungraded work no score', () => {
    const text = renderFeedbackText(ungraded('No file was found.'), 'Chess');
    expect(text).to.include('Score: none').and.include('No file was found.');
  });

  it('keeps any text harmless', () => {
    fc.assert(
      fc.property(hostile, (text) => expectHarmless(renderFeedbackText(resultFullOf(text), text))),
      { seed: 4, numRuns: 60 },
    );
  });
});

describe('a comment for the gradebook', () => {
  it('is just the score for full marks', () => {
    expect(feedbackComment(resultOf([caseOf('A', [part('a')])]))).to.equal('Score: 1/1.');
  });

  it('names lateness and the costliest cases', () => {
    const cases = [lost('A', 1), lost('B', 4), lost('C', 2), lost('D', 3)];
    const result = resultOf(cases, { score: 8, late: { days: 2, penalty: 1.5 } });
    expect(feedbackComment(result)).to.equal(
      'Score: 8/10. Late by 2 days (-1.5). Points were lost in: B; D; C; and 1 more.',
    );
  });

  it('does not explain a total that a marker gave', () => {
    const rest = { score: 1, late: { days: 1, penalty: 1 }, overrides: [{ points: 1 }] };
    expect(feedbackComment(resultOf([lost('A', 2)], rest))).to.equal(
      'Score: 1/2. The total was set by a marker.',
    );
  });

  it("holds nothing from the student's code", () => {
    const full = resultFullOf('SECRET');
    const cases = full.cases.map((each, i) => ({ ...each, name: `Case ${i}` }));
    expect(feedbackComment({ ...full, cases, status: 'graded', score: 1 }))
      .to.include('Some code did not compile')
      .and.not.include('SECRET');
    expect(feedbackComment(ungraded('SECRET'))).to.equal('Score: none. Grading is not finished.');
    expect(feedbackComment({ ...ungraded('SECRET'), status: 'missing' })).to.equal(
      'Score: none. Nothing was handed in.',
    );
  });
});

describe('names of feedback files', () => {
  it('are the ids where those are safe', () => {
    const ids = ['007', 'a.sample@example.edu', 'Sample, É', '示例', 'console', '#1 100%'];
    const names = feedbackNames([...ids, '007']);
    expect(ids.map((id) => names.get(id))).to.deep.equal(ids);
  });

  it('are changed where some system would refuse or confuse them', () => {
    const ids = [
      '',
      '.',
      '..',
      '../x',
      'a\\b',
      'c:d',
      '.git',
      'dot.',
      'blank ',
      'NUL',
      'con.txt',
      'COM¹',
      'a\nb',
      'a\u202eb',
      '\ud800',
      'PROGRA~1',
      '示'.repeat(90),
      'Ada',
      'ada',
      'é',
      'e\u0301',
      'ß',
      'ẞ',
    ];
    for (const name of feedbackNames(ids).values())
      expect(name).to.match(/^[\p{L}\p{N}_]{1,24}-[\da-f]{8}$/u);
  });

  it("give way to an id that is another's changed name", () => {
    const taken = feedbackNames(['a/b']).get('a/b')!.toUpperCase();
    const names = feedbackNames(['a/b', taken]);
    expect(names.get(taken)).to.equal(taken);
    expect(names.get('a/b')!.toUpperCase()).to.not.equal(taken);
  });

  it('are distinct in any case and composition, whatever the order', () => {
    const id = fc.string({ unit: fc.constantFrom(...'aA/._ é', 'e\u0301'), maxLength: 3 });
    fc.assert(
      fc.property(fc.uniqueArray(id, { maxLength: 40, size: 'max' }), (ids) => {
        const names = feedbackNames(ids);
        const onDisk = ids.map((each) => names.get(each)!.normalize().toLowerCase());
        expect(new Set(onDisk).size).to.equal(ids.length);
        expect(feedbackNames(ids.toReversed())).to.deep.equal(names);
      }),
      { seed: 4 },
    );
  });
});

describe('the zip of feedback', () => {
  const moodle = 'É Sample_7001_assignsubmission_file/feedback.txt';
  const texts = new Map([
    [moodle, 'Très bien'],
    ['sample_4101_90001_work.ZIP', 'Wrapped'],
  ]);

  it('holds each text, inside a zip where its name promises one', () => {
    const files = unzipSync(zipFeedback(texts));
    expect(strFromU8(files[moodle]!)).to.equal('Très bien');
    const inner = unzipSync(files['sample_4101_90001_work.ZIP']!);
    expect(strFromU8(inner['feedback.txt']!)).to.equal('Wrapped');
    expect(unzipSync(zipFeedback(new Map()))).to.deep.equal({});
  });

  it('flags a name beyond ASCII as UTF-8', () => {
    const bytes = Buffer.from(zipFeedback(new Map([[moodle, '']])));
    const flags = [bytes.readUInt16LE(6), bytes.readUInt16LE(bytes.indexOf('PK\x01\x02') + 8)];
    expect(flags.map((each) => each & 0x800)).to.deep.equal([0x800, 0x800]);
  });

  it('has the same bytes in any order, at any time and in any zone', () => {
    const here = Buffer.from(zipFeedback(texts));
    expect(1980 + (here.readUInt16LE(12) >> 9)).to.equal(2000);
    const zone = process.env.TZ;
    process.env.TZ = 'Pacific/Kiritimati';
    try {
      expect(here.equals(zipFeedback(new Map([...texts].reverse())))).to.equal(true);
    } finally {
      if (zone === undefined) delete process.env.TZ;
      else process.env.TZ = zone;
    }
  });
});
