import { fellShort } from '../../model/full-marks';
import type { CaseResult, Result } from '../../model/result';
import { tagsOf } from '../score-sheet';
import { describeLateness, missingFilesNotice, sum } from '../wording';
import { asJson, automaticMaximum, detailsOfCase, remarksOn, whyUngraded } from './details';

/** Gradescope's words for when students see a test. Its `hidden` is only for tests with no points. */
export type Visibility = 'visible' | 'after_due_date' | 'after_published';

// Gradescope would otherwise read `output` as HTML. Standard output is for staff alone.
const SETTINGS = {
  output_format: 'text',
  test_output_format: 'text',
  test_name_format: 'text',
  stdout_visibility: 'hidden',
};

/** Gradescope's `results.json`, from a concealed result. */
export function renderGradescope(result: Result, hiddenCases: Visibility): string {
  const { earned, late, score, status, sandbox, provenance } = result;
  if (earned === null) return renderGradescopeUngraded(whyUngraded(result));

  // The output omits the total and the late penalty, which would reveal hidden cases' points.
  const lines = [
    ...missingFilesNotice(result),
    ...(late ? [`${describeLateness(late)}.`] : []),
    ...(status === 'incomplete'
      ? [`The autograder gives up to ${automaticMaximum(result)} points. A person marks the rest.`]
      : []),
    ...remarksOn({ ...result, compilePenalty: undefined }),
  ];
  const deduction = (name: string, points = 0): object[] => {
    const visibility = result.cases.some(({ hidden }) => hidden) ? hiddenCases : 'visible';
    return points > 0 ? [{ name, score: -points, max_score: 0, status: 'failed', visibility }] : [];
  };
  return asJson({
    score: score ?? sum([earned, -(late?.penalty ?? 0)]),
    output: lines.join('\n'),
    ...SETTINGS,
    tests: [
      ...result.cases.map((testCase) => ({
        ...testOf(result, testCase),
        visibility: testCase.hidden ? hiddenCases : 'visible',
      })),
      ...deduction('Code that does not compile', result.compilePenalty),
      ...deduction('Lateness', late?.penalty),
    ],
    extra_data: { status, sandbox, provenance },
  });
}

/** A result with no score, which Gradescope treats as the autograder's failure, not a zero. */
export function renderGradescopeUngraded(reason: string): string {
  return asJson({
    output: `NOT GRADED. Please tell your instructor.\n${reason}`,
    ...SETTINGS,
    extra_data: { status: 'ungraded' },
  });
}

function testOf(result: Result, testCase: CaseResult): object {
  const tags = tagsOf({ ...testCase, hidden: false });
  const name = tags.length > 0 ? `${testCase.name} (${tags.join(', ')})` : testCase.name;
  const output = detailsOfCase(result, testCase);
  if (testCase.status === 'pending') return { name, output };
  return {
    name,
    score: testCase.void ? 0 : testCase.score,
    max_score: testCase.void || testCase.extra ? 0 : testCase.max,
    status: fellShort(testCase) ? 'failed' : 'passed',
    output,
  };
}
