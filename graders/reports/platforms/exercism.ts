import type { Result } from '../../model/result';
import { shorten } from '../characters';
import { printable, printableLine } from '../printable';
import { detailsOf, type TestPoint, testPointsOf } from '../test-points';
import { missingFilesNotice } from '../wording';
import { asJson, remarksOn, whyUngraded } from './details';

const MESSAGE_LENGTH = 4000;
/** The format's own limit. */
const OUTPUT_LENGTH = 500;
const STATUSES = { passed: 'pass', failed: 'fail', error: 'error' } as const;

/** The `results.json` of Exercism's test runners, from a concealed result. It knows no points. */
export function renderExercism(result: Result): string {
  const nothingRan = (message: string): string => asJson({ version: 2, status: 'error', message });
  if (result.earned === null) return nothingRan(whyUngraded(result));

  const tests = testPointsOf(result).flatMap(testOf);
  if (tests.length === 0) return nothingRan('The exercise has no test that can be run here.');
  if (result.compileErrors.length > 0 && tests.every(({ status }) => status === 'error')) {
    const lines = [...missingFilesNotice(result), 'The code does not compile.'];
    return nothingRan([...lines, ...remarksOn(result)].join('\n'));
  }
  const status = tests.every((test) => test.status === 'pass') ? 'pass' : 'fail';
  return asJson({ version: 2, status, tests });
}

/** The format has no skipped state, so what does not count is left out. */
function testOf(point: TestPoint): { status: string }[] {
  const { name, outcome, message, explanation } = point;
  if (outcome === 'skipped') return [];
  const details = detailsOf(point)
    // Long steps would leave no room for the values, and a part of them would not run.
    .filter(([label, text]) => label !== 'steps' || text.length <= MESSAGE_LENGTH / 2)
    .map(([label, text]) => `${label}: ${text}`);
  const test = {
    name: printableLine(name),
    status: STATUSES[outcome],
    ...(outcome !== 'passed' && {
      message: shorten(printable([message, ...details].join('\n')), MESSAGE_LENGTH),
    }),
    ...(explanation?.printed && {
      output: shorten(printable(explanation.printed), OUTPUT_LENGTH - 1),
    }),
    ...(explanation?.call && { test_code: printable(explanation.call) }),
  };
  return [test];
}
