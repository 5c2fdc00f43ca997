import { fellShort } from '../../model/full-marks';
import type { Result } from '../../model/result';
import { printableLine } from '../printable';
import { asJson, detailsOfCase } from './details';

/**
 * Classroom 50's `result.json`, from a concealed result. Its runner says in the environment whose
 * work this is. Ungraded work is 0 of 0 with no tests, as the runner's own errors are.
 */
export function renderClassroom50(result: Result, env = process.env): string {
  const counted = result.cases.filter(
    ({ status, parts, void: isVoid }) =>
      !isVoid &&
      status !== 'pending' &&
      !(status === 'withheld' && parts.every((part) => part.status === 'withheld')),
  );
  const cases = result.earned === null ? [] : counted;
  const max = cases.reduce((sum, each) => sum + (each.extra ? 0 : each.max), 0);
  return asJson({
    schema: 'classroom50/result/v1',
    classroom: env.CLASSROOM ?? '',
    assignment: env.ASSIGNMENT ?? result.exercise,
    assignment_type: env.ASSIGNMENT_TYPE ?? 'individual',
    owner: env.OWNER ?? result.student.id,
    submission: env.SUBMISSION_TAG ?? '',
    commit: env.COMMIT_URL ?? '',
    release: env.RELEASE_URL ?? '',
    review: env.REVIEW_URL || (env.COMMIT_URL ?? ''),
    // The runner puts the commit's time in its place.
    datetime: new Date().toISOString().replace(/\.\d+/, ''),
    ...inWholePoints(result.earned ?? 0, max),
    tests: cases.map((testCase) => {
      const { name, score, max, extra, parts } = testCase;
      const isCut = parts.some(({ status }) => status === 'withheld');
      return {
        'test-name': `${printableLine(name)}${extra ? ' (extra credit)' : ''}${isCut ? ' (hidden parts not run)' : ''}`,
        // One test that has not passed fails the commit, and extra credit must not.
        passed: Boolean(extra) || !fellShort(testCase),
        ...inWholePoints(score, extra ? score : max),
        output: detailsOfCase(result, testCase),
      };
    }),
  });
}

/** The format takes whole numbers from 0 to the maximum. Rounding never makes full marks. */
function inWholePoints(score: number, max: number): object {
  const most = Math.max(0, Math.ceil(max - 0.001));
  const rounded = score > max - 0.001 ? most : Math.min(Math.round(score), most - 1);
  return { score: Math.max(0, rounded), 'max-score': most };
}
