import { concernIf } from '../lms/concerns';
import type { Concern, GradeEntry, Gradebook, RosterRow } from '../model/class';
import type { Exercise } from '../model/exercise';
import { Fraction } from '../model/fraction';
import { maximumOf } from '../model/scoring';
import { feedbackComment } from '../reports/feedback';
import type { Feedback } from './feedback-files';
import type { Options } from './settings';

export function fillGradebook(
  gradebook: Gradebook,
  exercise: Exercise,
  all: Feedback[],
  options: Options,
): ReturnType<Gradebook['fill']> {
  const ours = maximumOf(exercise);
  const theirs = gradebook.max;
  const differs = theirs !== undefined && theirs !== ours && theirs > 0 && ours > 0;
  const target = theirs || ours;
  // A result that was kept from an earlier run may be out of another maximum than the exercise.
  const convert = (score: number, max: number): number =>
    options['no-scale'] || max === 0 ? score : Fraction.of(score).share(target, max).rounded();

  const grades = new Map<RosterRow, GradeEntry>();
  const zeros: Concern[] = [];
  for (const { enrolment, result, shown } of all) {
    const { row } = enrolment;
    if (row && result.score !== null) {
      grades.set(row, {
        score: convert(result.score, result.max),
        comment: feedbackComment(shown()),
      });
    } else if (row && options.missing === 'zero' && result.status === 'missing' && !row.submitted) {
      grades.set(row, { score: 0, comment: feedbackComment({ ...result, score: 0 }) });
      if (!row.excused)
        zeros.push({
          student: result.student,
          message:
            "Given a zero for handing nothing in. Check that they are not in a group whose work is under another member's name.",
        });
    }
  }
  const { bytes, concerns } = gradebook.fill(grades);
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
