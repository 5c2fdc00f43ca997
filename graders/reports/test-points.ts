// A result as the flat list of tests that CI formats expect.

import { describePlace } from '../model/cells';
import type { CaseResult, Explanation, PartResult, Result } from '../model/result';
import { isOpen } from '../model/scoring';
import { describeSuspects, printedOf } from './explanation';
import { describeFinding, describeFrame, missingFilesNotice, statusInWords } from './wording';

export interface TestPoint {
  /** Unique in its list. */
  name: string;
  /** `failed` is a wrong answer, and `error` is no answer. */
  outcome: 'passed' | 'failed' | 'error' | 'skipped';
  status: string;
  /** Why it did not pass, or why it does not count. */
  message: string;
  explanation?: Explanation;
  suggestion?: string;
  hint?: string;
}

export function testPointsOf(result: Result): TestPoint[] {
  const { status, reason, compilePenalty, compileErrors, overrides } = result;
  if (status !== 'graded' && status !== 'incomplete') {
    const message = `This work is ${status} and has no score. ${reason ?? ''}`.trim();
    return [{ name: 'Grading', outcome: 'error', status, message }];
  }

  const points = result.cases.flatMap((testCase) => {
    // A person's decision replaces what the parts found.
    const decided = overrides.some(
      (each) => each.case === testCase.name && each.points !== undefined,
    );
    if (decided || testCase.parts.length === 0) return [pointOf(testCase)];
    return testCase.parts.map((part) => pointOf(testCase, part));
  });
  if (compileErrors.length > 0 || compilePenalty) {
    const errors = compileErrors.map((error) => `${describePlace(error)}: ${error.message}`);
    const message = ['The code does not compile.', ...errors].join('\n');
    points.unshift({ name: 'Compiling', outcome: 'error', status: 'not-compiled', message });
  }
  for (const message of missingFilesNotice(result)) {
    // A file that no case needs, such as a report, must not turn a passing run into a failing one.
    const fails = points.some(({ outcome }) => outcome === 'failed' || outcome === 'error');
    const outcome = fails ? 'error' : 'skipped';
    points.unshift({ name: 'Files', outcome, status: 'not-found', message });
  }
  return withUniqueNames(points);
}

function pointOf(testCase: CaseResult, part?: PartResult): TestPoint {
  const { status } = part ?? testCase;
  const name = part && testCase.parts.length > 1 ? `${testCase.name}: ${part.name}` : testCase.name;
  const skipReason = skipReasonOf(testCase, part);
  if (skipReason) return { name, outcome: 'skipped', status, message: skipReason };
  if (status === 'passed') return { name, outcome: 'passed', status, message: '' };

  const points = part ? '' : ` (${testCase.score} of ${testCase.max} points)`;
  return {
    name,
    outcome: status === 'failed' || status === 'partial' ? 'failed' : 'error',
    status,
    message: part?.message ?? `${statusInWords(status)}${points}`,
    explanation: part,
    ...(status === 'failed' &&
      testCase.suspects && { suggestion: describeSuspects(testCase.suspects) }),
    hint: status === 'not-compiled' ? undefined : testCase.hint,
  };
}

/** Why a test is neither a pass nor a failure. */
function skipReasonOf(testCase: CaseResult, part?: PartResult): string | undefined {
  const { status } = part ?? testCase;
  if (isOpen(status)) return status === 'pending' ? 'pending: a person marks it' : 'withheld';
  if (testCase.void) return `void (${statusInWords(status)})`;
  if (part?.scored === false) return `not scored (${statusInWords(status)})`;
  return testCase.extra && status !== 'passed'
    ? `extra credit (${statusInWords(status)})`
    : undefined;
}

/** GitLab keeps only the first of the tests that share a name. */
function withUniqueNames(points: TestPoint[]): TestPoint[] {
  const uses = new Map<string, number>();
  return points.map((point) => {
    let { name } = point;
    while (uses.has(name)) {
      const count = uses.get(point.name)! + 1;
      uses.set(point.name, count);
      name = `${point.name} (${count})`;
    }
    uses.set(name, 1);
    return { ...point, name };
  });
}

/** The facts of a failure, labelled, in the order that they are told. */
export function detailsOf({
  explanation = {},
  suggestion,
  hint,
}: TestPoint): [label: string, text: string][] {
  const { steps, call, input, expected, actual, trace } = explanation;
  const details = {
    steps: steps?.join('\n'),
    call,
    input,
    expected,
    actual,
    printed: printedOf(explanation),
    findings: explanation.findings?.map(describeFinding).join('\n'),
    at: trace?.length ? trace.map(describeFrame).join('\n') : undefined,
    suggestion,
    hint,
  };
  return Object.entries(details).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
}
