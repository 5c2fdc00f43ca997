import type { Literal } from '../../cases/call/literal';
import type { CallSpec } from '../../cases/call/spec';
import type { RunSpec } from '../../cases/run/spec';
import { isApproximate, NUMERAL } from '../../compare/numerals';
import { describeTolerance, isNear } from '../../compare/tolerance';
import type { Exercise } from '../../model/exercise';
import { doubt, type VerificationFinding } from '../../model/verification';

/** Tables, programs and scripts each have some of these keys. */
type ExpectedValues = Partial<CallSpec & RunSpec>;

/** Warns where a tolerance lets 0 pass for a small expected number. */
export function looseTolerances({ id, cases }: Exercise): VerificationFinding[] {
  return cases.flatMap((testCase): VerificationFinding[] => {
    const spec = (testCase.spec ?? {}) as ExpectedValues;
    const tolerance = spec.compare?.tolerance;
    if (!tolerance || testCase.void) return [];
    const [first, ...others] = expectedNumbers(spec).filter(
      (numeral) => Number(numeral) !== 0 && isNear(Number(numeral), 0, tolerance),
    );
    if (first === undefined) return [];
    const more = others.length > 0 ? ` and for ${others.length} more` : '';
    const cure =
      (tolerance.relative ?? 0) >= 1
        ? '"relative" is a share, so 1% is 0.01'
        : 'Use a smaller or a relative tolerance, or expect 0.0 if that is what it stands for';
    const message = `${id}: "${testCase.name}" has a tolerance (${describeTolerance(tolerance)}) that lets zero pass for ${first}${more}. ${cure}.`;
    return [doubt(message)];
  });
}

function expectedNumbers(spec: ExpectedValues): string[] {
  const { rows = [], stdout = [], stderr = [], writes = [], dialog = [] } = spec;
  const goldens = [
    ...stdout,
    ...stderr,
    ...writes.flatMap(({ goldens }) => goldens),
    ...dialog.flatMap((step) => ('expect' in step ? step.expect : [])),
  ];
  return [
    ...rows
      .filter(({ scored }) => scored !== false)
      .flatMap(({ returns, after }) => [returns, after].flatMap(numbersIn)),
    ...goldens.flatMap((golden) => golden.match(NUMERAL)?.filter(isApproximate) ?? []),
  ];
}

function numbersIn(literal: Literal | undefined): string[] {
  if (typeof literal === 'number') return [String(literal)];
  if (typeof literal !== 'object' || literal === null || 'expr' in literal) return [];
  if (Array.isArray(literal)) return literal.flatMap(numbersIn);
  if ('tuple' in literal) return numbersIn(literal.tuple);
  if ('map' in literal) return literal.map.flatMap(([, value]) => numbersIn(value));
  return ['int' in literal ? literal.int : literal.float];
}
