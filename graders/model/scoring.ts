import type { Case, Exercise } from './exercise';
import { Fraction } from './fraction';
import type { CaseResult, CaseStatus, Override, PartResult, Result } from './result';

/**
 * The results of running a submission. They hold no points, so they stay valid when points change.
 */
export interface RunResults {
  /** In the order of the exercise's cases. */
  parts: PartResult[][];
  compileFailed: boolean;
}

/** Manual marks and lateness. */
export interface Adjustments {
  overrides?: Override[];
  /** Started days late; null when it is known only that it was late. */
  lateDays?: number | null;
}

export type Scores = Pick<
  Result,
  | 'status'
  | 'reason'
  | 'earned'
  | 'late'
  | 'score'
  | 'max'
  | 'cases'
  | 'compilePenalty'
  | 'overrides'
>;

const maximums = new WeakMap<Exercise, number>();

/** The maximum comes from the exercise alone. */
export function maximumOf(exercise: Exercise): number {
  if (!maximums.has(exercise)) maximums.set(exercise, exactMaximum(exercise).rounded());
  return maximums.get(exercise)!;
}

export function isTotal(override: Override): boolean {
  return override.case === undefined && override.points !== undefined;
}

/** A part that is withheld or waits for a person has not failed. */
export function allPassed(parts: PartResult[]): boolean {
  return parts.every(
    (part) => part.scored === false || part.status === 'passed' || isOpen(part.status),
  );
}

/** Neither passed nor failed yet. */
export function isOpen(status: CaseStatus): boolean {
  return status === 'pending' || status === 'withheld';
}

/** Sums exact fractions, and rounds each figure only once, in the result. */
export function computeScores(
  exercise: Exercise,
  run: RunResults,
  adjustments: Adjustments = {},
): Scores {
  const overrides = (adjustments.overrides ?? []).map((override) => ({ ...override }));
  const on = (name: string | undefined): Override[] =>
    overrides.filter((override) => override.case === name);

  const scored = exercise.cases.map((testCase, index) =>
    scoreCase(testCase, run.parts[index] ?? [], on(testCase.name)),
  );
  const counted = scored.filter(({ result }) => !result.void);
  const subtotal = Fraction.sum(counted.map(({ exact }) => exact)).atLeastZero();
  const compilePenalty = run.compileFailed ? compilePenaltyOf(exercise, subtotal) : undefined;
  const found = subtotal.minus(compilePenalty ?? Fraction.ZERO).atLeastZero();
  const most = exercise.cases.flatMap((each) => (each.void ? [] : Fraction.of(each.points)));
  const earned = adjusted(found, on(undefined), Fraction.sum(most));

  const { lateDays = 0 } = adjustments;
  const latePenalty = exactMaximum(exercise)
    .share(exercise.late?.percentPerDay ?? 0, 100)
    .share(lateDays ?? 0, 1);
  let score = earned.minus(latePenalty).atLeastZero();
  const late = lateDays === 0 ? null : { days: lateDays, penalty: earned.minus(score).rounded() };

  const open = counted.filter(({ isUnfinished }) => isUnfinished).map(({ result }) => result);
  const total = overrides.find(isTotal);
  if (total?.points !== undefined) {
    if (open.length === 0) total.was = score.rounded();
    score = Fraction.of(total.points);
  }
  const isDisputed = on(undefined).some(({ disputed }) => disputed);
  const complete = !isDisputed && (open.length === 0 || total !== undefined);

  return {
    status: complete ? 'graded' : 'incomplete',
    reason: complete ? null : whyIncomplete(open, overrides),
    earned: earned.rounded(),
    late,
    score: complete ? score.rounded() : null,
    max: maximumOf(exercise),
    cases: scored.map(({ result }) => result),
    ...(compilePenalty && { compilePenalty: compilePenalty.rounded() }),
    overrides,
  };
}

/** Work that is missing or could not be graded has no score, unless a person gave it a total. */
export function scoresWithoutRunning(
  exercise: Exercise,
  { status, reason }: Pick<Result, 'status' | 'reason'>,
  { overrides = [] }: Adjustments = {},
): Scores {
  const points = overrides.find(isTotal)?.points;
  const score = points === undefined ? null : Fraction.of(points).rounded();
  return {
    status: score === null ? status : 'graded',
    reason: score === null ? reason : null,
    earned: score,
    late: null,
    score,
    max: maximumOf(exercise),
    cases: [],
    overrides,
  };
}

function exactMaximum(exercise: Exercise): Fraction {
  const counted = exercise.cases.filter((testCase) => !testCase.extra && !testCase.void);
  return Fraction.sum(counted.map(({ points }) => Fraction.of(points)));
}

function compilePenaltyOf({ compileErrors }: Exercise, subtotal: Fraction): Fraction | undefined {
  if (compileErrors === 'partial') return undefined;
  return compileErrors === 'zero' ? subtotal : Fraction.of(compileErrors.penalty);
}

function scoreCase(
  testCase: Case,
  parts: PartResult[],
  overrides: Override[],
): { result: CaseResult; exact: Fraction; isUnfinished: boolean } {
  const points = Fraction.of(testCase.points);
  const scored = parts.filter((part) => part.scored !== false);
  if (scored.length === 0 && testCase.points > 0) {
    throw new Error(`The case "${testCase.name}" has points but no scored part.`);
  }
  const failures = scored.filter((part) => part.status !== 'passed');
  const failure = (failures.find((part) => !isOpen(part.status)) ?? failures[0])?.status;

  let exact = points;
  let status: CaseStatus = 'passed';
  let penalty = 0;
  if (parts.some(({ adjustment }) => adjustment)) exact = earnedBy(parts, points);
  if (failure) {
    exact = testCase.credit === 'all' ? Fraction.ZERO : earnedBy(parts, points);
    status = Fraction.ZERO.isLessThan(exact) && failure !== 'withheld' ? 'partial' : failure;
    // No penalty for a case that never ran, or for one blocked by a failure that already cost
    // points.
    if (!['blocked', 'pending', 'withheld'].includes(failure)) penalty = testCase.penalty;
    exact = exact.minus(Fraction.of(penalty));
  }

  const override = overrides.find((each) => each.points !== undefined);
  if (override?.points !== undefined) {
    if (status !== 'pending') override.was = exact.rounded();
    exact = Fraction.of(override.points);
    penalty = 0;
  }
  let isUnfinished = !override && scored.some(({ status }) => isOpen(status));
  if (overrides.some(({ disputed }) => disputed)) {
    [exact, status, penalty, isUnfinished] = [Fraction.ZERO, 'pending', 0, true];
  } else if (!isUnfinished && (override || overrides.some(({ adjust }) => adjust))) {
    exact = adjusted(exact, overrides, points);
    if (!exact.isLessThan(points)) status = 'passed';
    else status = Fraction.ZERO.isLessThan(exact) ? 'partial' : 'failed';
  }

  // A hint is about logic, and would mislead where the code never ran.
  const isOnlyUncompiled =
    failure === 'not-compiled' &&
    failures.every((part) => part.status === failure || isOpen(part.status));
  const result: CaseResult = {
    name: testCase.name,
    status,
    score: exact.rounded(),
    max: points.rounded(),
    hidden: testCase.hidden,
    ...(testCase.extra && { extra: true }),
    ...(testCase.void && { void: true }),
    ...(penalty > 0 && { penalty }),
    ...(testCase.hint !== undefined &&
      status !== 'passed' &&
      !isOnlyUncompiled && { hint: testCase.hint }),
    parts,
  };
  return { result, exact, isUnfinished };
}

/** An adjustment takes nothing below 0, and adds nothing above `most`. */
function adjusted(found: Fraction, overrides: Override[], most: Fraction): Fraction {
  const sum = found.plus(Fraction.sum(overrides.map(({ adjust = 0 }) => Fraction.of(adjust))));
  if (sum.isLessThan(found)) return found.isLessThan(Fraction.ZERO) ? found : sum.atLeastZero();
  if (most.isLessThan(found)) return found;
  return most.isLessThan(sum) ? most : sum;
}

function earnedBy(parts: PartResult[], points: Fraction): Fraction {
  const scored = [
    ...parts.filter((part) => part.scored !== false && !part.toward),
    ...namedPoints(parts),
  ];
  const shareOf = ({ share }: PartResult): Fraction | undefined =>
    share && Fraction.of(share.points).share(1, share.among);
  const rest = points.minus(Fraction.sum(scored.flatMap((part) => shareOf(part) ?? [])));
  const weights = Fraction.sum(
    scored.flatMap(({ share, weight = 1 }) => (share ? [] : Fraction.of(weight))),
  );
  const adjustments = Fraction.ZERO.isLessThan(weights)
    ? parts.map(({ adjustment = 0 }) => rest.share(adjustment, weights))
    : [];
  return Fraction.sum([
    ...scored.map((part) => earnedOf(shareOf(part) ?? rest.share(part.weight ?? 1, weights), part)),
    ...adjustments,
  ]);
}

/** Each as one part, which passes when all the parts that bear its name do. */
function namedPoints(parts: PartResult[]): PartResult[] {
  return [...new Set(parts.flatMap(({ toward = [] }) => toward))].map((name) => {
    const isLost = parts.some(
      ({ toward, status }) => toward?.includes(name) && status !== 'passed',
    );
    return { name, status: isLost ? 'failed' : 'passed' };
  });
}

function earnedOf(worth: Fraction, part: PartResult): Fraction {
  const { status, score = 0, weight = 1, findings, each } = part;
  if (status === 'passed') return worth;
  if (findings && each !== undefined)
    return worth.minus(Fraction.of(each).share(findings.length, 1)).atLeastZero();
  return worth.share(Math.min(score, weight), weight).atLeastZero();
}

/** Whether markers disagree on this case, or with no name, on the total. */
export function isDisputed(overrides: Override[], name?: string): boolean {
  return overrides.some((each) => each.disputed && each.case === name);
}

function whyIncomplete(open: CaseResult[], overrides: Override[]): string {
  const isPending = (testCase: CaseResult): boolean =>
    [testCase, ...testCase.parts].some(({ status }) => status === 'pending');
  const list = (lead: string, holds: (testCase: CaseResult) => boolean): string[] => {
    const names = open.filter(holds).map(({ name }) => name);
    return names.length > 0 ? [`${lead}: ${names.join(', ')}.`] : [];
  };
  return [
    ...(isDisputed(overrides) ? ['Markers disagree on the total.'] : []),
    ...list('Markers disagree on', ({ name }) => isDisputed(overrides, name)),
    ...list('Still to be marked', (each) => isPending(each) && !isDisputed(overrides, each.name)),
    ...list('Graded in full when you hand in', (each) => !isPending(each)),
  ].join(' ');
}
