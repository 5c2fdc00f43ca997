import type { Result } from '../../model/result';
import { isOpen } from '../../model/scoring';
import { missingFilesNotice } from '../wording';
import { asJson, automaticMaximum, detailsOfCase, remarksOn, whyUngraded } from './details';

/** The `results.json` of PrairieLearn's external graders, from a concealed result. */
export function renderPrairieLearn(result: Result): string {
  const { earned, cases } = result;
  const notGradable = (reason: string): string =>
    asJson({ gradable: false, format_errors: [reason], output: remarksOn(result).join('\n') });
  if (earned === null) return notGradable(whyUngraded(result));
  if (cases.flatMap((each) => [each, ...each.parts]).some(({ status }) => status === 'withheld')) {
    return notGradable("This is a student's pack, which lacks the hidden cases. Use the course.");
  }

  // PrairieLearn keeps a question's manual points apart, and takes nothing above 1.
  const most = automaticMaximum(result);
  return asJson({
    gradable: true,
    score: most === 0 ? 1 : Math.min(1, earned / most),
    message: [...missingFilesNotice(result), `${earned} of ${most} points`].join('\n'),
    output: remarksOn(result).join('\n'),
    tests: cases
      .filter((testCase) => !testCase.void && !isOpen(testCase.status))
      .map((testCase) => ({
        name: testCase.name,
        points: testCase.score,
        max_points: testCase.extra ? 0 : testCase.max,
        output: detailsOfCase(result, testCase),
      })),
  });
}
