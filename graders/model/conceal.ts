import type { CaseResult, Override, PartResult, Result } from './result';

const WITHHELD_DETAIL =
  /^(A hidden part of .* could not be graded|.* "katabook verify" shows why)\.\n[^]*$/;

/** Words a fault in a part so that `conceal` can remove the detail if the part is hidden. */
export function reasonForFault(caseName: string, hidden: boolean, detail: string): string {
  return hidden
    ? `A hidden part of ${JSON.stringify(caseName)} could not be graded.\n${detail}`
    : `${JSON.stringify(caseName)} could not be graded. ${detail}`;
}

/** The same for a tool that fails on the reference, whose output could show the solution. */
export function reasonForReference(caseName: string, detail: string): string {
  return `${JSON.stringify(caseName)} could not be graded, because its tool fails on the reference too. "katabook verify" shows why.\n${detail}`;
}

export function concealReason(reason: string): string {
  return reason.replace(WITHHELD_DETAIL, '$1.');
}

/** The result as a student may see it: of a hidden case, only its name, status, score and hint. */
export function conceal(result: Result): Result {
  const { coverage, ...rest } = result;
  return {
    ...rest,
    // Coverage of hidden parts would reveal their inputs.
    ...(coverage && !coverage.hidden && { coverage }),
    reason: result.reason && concealReason(result.reason),
    cases: result.cases.map(concealCase),
    overrides: result.overrides.flatMap((override) =>
      result.cases.some(({ name, hidden }) => hidden && name === override.case)
        ? withoutItem(override)
        : override,
    ),
  };
}

export function concealCase(testCase: CaseResult): CaseResult {
  return { ...testCase, parts: testCase.hidden ? [] : testCase.parts.map(concealPart) };
}

/** A hidden case's rubric stays hidden. What a marker wrote for the student does not. */
function withoutItem(override: Override): Override[] {
  const { item, comment, points, adjust } = override;
  if (item === undefined) return [override];
  const rest = { ...override, item: undefined, says: undefined, worth: undefined };
  return (comment ?? points ?? adjust) === undefined ? [] : [rest];
}

function concealPart(part: PartResult, index: number): PartResult {
  if (!part.hidden) return part;
  const { status, scored, share, weight } = part;
  return {
    name: `Hidden part ${index + 1}`,
    status,
    hidden: true,
    ...(scored === false && { scored }),
    ...(share && { share }),
    ...(weight !== undefined && { weight }),
  };
}
