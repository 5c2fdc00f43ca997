import type { CaseResult, PartResult, Result } from './result';

/** Whether the case or part ran and something in it did not pass. */
export function fellShort({ status }: CaseResult | PartResult): boolean {
  return !['passed', 'pending', 'withheld'].includes(status);
}

/** The parts that fell short, but none whose points a marker has given back in full. */
export function failedParts({ status, parts }: CaseResult): PartResult[] {
  return parts.filter((part) => fellShort(part) && (status !== 'passed' || part.scored === false));
}

/** The cases that cost marks. Extra credit that was not earned costs none. */
export function costlyCases(result: Result): CaseResult[] {
  const isCounted = ({ extra, max, penalty }: CaseResult): boolean =>
    (!extra && max > 0) || penalty !== undefined;
  return result.cases.filter(
    (testCase) => fellShort(testCase) && !testCase.void && isCounted(testCase),
  );
}

/** Whether the submission earned every point that is graded automatically. */
export function hasFullMarks(result: Result): boolean {
  return result.earned !== null && costlyCases(result).length === 0 && !result.compilePenalty;
}
