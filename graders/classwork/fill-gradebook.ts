import { concernIf } from '../lms/concerns';
import type { Concern, GradeEntry, Gradebook, RosterRow } from '../model/class';
import type { Exercise } from '../model/exercise';
import { Fraction } from '../model/fraction';
import type { Result } from '../model/result';
import { maximumOf } from '../model/scoring';
import { commentPattern, feedbackComment } from '../reports/feedback';
import { type Feedback, shownOf } from './feedback-files';
import type { Options } from './settings';
import { passMarkOf } from './upload-checks';

export function fillGradebook(
  gradebook: Gradebook,
  exercise: Exercise,
  all: Feedback[],
  options: Options,
): ReturnType<Gradebook['fill']> {
  const ours = maximumOf(exercise);
  const theirs = gradebook.max;
  const passMark = passMarkOf(options);
  const differs =
    passMark === undefined && theirs !== undefined && theirs !== ours && theirs > 0 && ours > 0;
  const target = theirs || ours;
  // A result that was kept from an earlier run may be out of another maximum than the exercise.
  const convert = (score: number, max: number): number =>
    options['no-scale'] || max === 0 ? score : Fraction.of(score).share(target, max).rounded();
  const entryFor = (score: number, shown: Result): GradeEntry => {
    const [{ max }, comment] = [shown, feedbackComment(shown)];
    if (passMark === undefined) return { score: convert(score, max), comment };
    // Scores have two decimal places, so the mark is given as many.
    const passed = max > 0 && score >= Fraction.of(max).share(passMark, 100).rounded();
    return { score: passed ? (theirs ?? ours) : 0, passed, comment };
  };

  const grades = new Map<RosterRow, GradeEntry>();
  const zeros: Concern[] = [];
  for (const feedback of all) {
    const { enrolment, result } = feedback;
    const { row } = enrolment;
    if (row && result.score !== null) {
      grades.set(row, entryFor(result.score, shownOf(feedback)));
    } else if (row && options.missing === 'zero' && result.status === 'missing' && !row.submitted) {
      // They may have handed in on paper, so a zero never replaces a grade.
      const existing = gradebook.existing.get(row);
      if (!existing) grades.set(row, entryFor(0, { ...result, score: 0 }));
      const message = existing
        ? `They handed nothing in, but the export has a grade for them (${existing}), so no zero was written.`
        : 'Given a zero for handing nothing in.';
      if (!row.excused) zeros.push({ student: result.student, message });
    }
  }
  const { bytes, concerns } = gradebook.fill(grades, {
    replaceText: options['replace-text'],
    ownComment: (encode) => commentPattern(exercise, encode),
  });
  const done = options['no-scale']
    ? 'and its scores are written as they are'
    : 'so its scores are scaled to match. To write them as they are, give --no-scale';
  return {
    bytes,
    concerns: [
      ...concernIf(
        differs,
        `The column "${gradebook.column}" is out of ${theirs} and the exercise out of ${ours}, ${done}.`,
      ),
      ...concerns,
      ...zeros,
      ...concernIf(
        grades.size === 0,
        'Nobody has a score yet, so the gradebook file has no students in it.',
      ),
    ],
  };
}
