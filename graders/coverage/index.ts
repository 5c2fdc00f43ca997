import { commandOf, runsOwnTests } from '../cases';
import type { PlannedPart } from '../cases/kind';
import {
  type CachedOutcomes,
  type CaseOutcome,
  dropOutdated,
  NO_STORE,
  type OutcomeStore,
} from '../engine/cache';
import type { Grader } from '../engine/grader';
import { roomForCounters } from '../engine/language-context';
import { orderOfParts, type PlannedCase } from '../engine/plan';
import { withoutHiddenTests } from '../engine/secrets';
import type { SubmissionRunner } from '../engine/submission-runner';
import { assemble, type Code } from '../intake/assemble';
import type { MeasuredBuild } from '../languages/language';
import { cellsOf } from '../model/cells';
import { concealReason } from '../model/conceal';
import type { Coverage, CoverageMap } from '../model/coverage';
import { CourseError, messageOf } from '../model/errors';
import type { Exercise, Limits } from '../model/exercise';
import { CoverageCounters, summarize } from '../model/coverage-counters';
import type { PartStatus } from '../model/result';
import type { Submission } from '../model/submission';

/** The statuses of a part that stopped early, and so might have covered more. */
const CUT_SHORT: PartStatus[] = [
  'error',
  'exited',
  'timeout',
  'memory',
  'output-limit',
  'limit',
  'not-compiled',
];

export interface MeasureOptions {
  /** Whether hidden parts run too. They do by default. */
  hidden?: boolean;
  store?: OutcomeStore;
  signal?: AbortSignal;
  onCase?(name: string): void;
}

export interface CoveredFile {
  /** The path as handed in. */
  file: string;
  /** As it was graded. */
  text: string;
  map: CoverageMap;
}

export interface CoverageMeasurement {
  language: string;
  coverage: Coverage;
  files: CoveredFile[];
  /** How many hidden parts were not run. */
  leftOut: number;
  /** A sentence for each file that counters could not go into, wholly or in part. */
  unmeasured: string[];
}

/** Runs the cases again on an instrumented build. It rejects only for a broken course. */
export async function measureCoverage(
  grader: Grader,
  exercise: Exercise,
  submission: Submission,
  options: MeasureOptions = {},
): Promise<CoverageMeasurement | { problem: string }> {
  const code = await assemble(exercise, submission).catch(asProblem);
  return 'problem' in code
    ? { problem: code.problem }
    : measureCode(grader, exercise, code, options);
}

/** The same, for work that is already assembled. */
export function measureCode(
  grader: Grader,
  exercise: Exercise,
  code: Code,
  options: MeasureOptions = {},
): Promise<CoverageMeasurement | { problem: string }> {
  return measure(grader, exercise, code, options).catch(asProblem);
}

function asProblem(error: unknown): { problem: string } {
  if (error instanceof CourseError) throw error;
  // Students see this message, so it is concealed like any other reason.
  return { problem: concealReason(messageOf(error)) };
}

async function measure(
  grader: Grader,
  exercise: Exercise,
  code: Code,
  { hidden = true, store = NO_STORE, signal, onCase }: MeasureOptions,
): Promise<CoverageMeasurement | { problem: string }> {
  const { language, sources } = code;
  if (!language.can.includes('coverage'))
    return { problem: `Coverage cannot be measured in ${language.name}.` };

  const all = (await grader.planFor(exercise, language.id)).filter(
    ({ testCase }) => !runsOwnTests(testCase) && commandOf(testCase, language.id) === undefined,
  );
  const isWanted = (part: PlannedPart): boolean => hidden || !part.hidden;
  const selected = all
    .filter(({ testCase, parts }) => (hidden || !testCase.hidden) && parts.some(isWanted))
    .sort((a, b) => Number(a.testCase.hidden) - Number(b.testCase.hidden));

  // A counter is reported once in a process, not once in a case, so only a whole run can be stored.
  const chosen = selected.map(({ key, parts }) => [key, parts.map(isWanted)]);
  const key = ['coverage', await grader.cacheKeyOf(exercise, code), chosen];
  const outcomes = await store.withEntry(key, async (cached) => {
    dropOutdated(cached);
    if (cached.measured) return cached;
    const reach = new CoverageCounters();
    // Which lines run is enough to carry a secret.
    const isWatched = !hidden;
    return grader.withRunner(exercise, code, { signal, reach, isWatched }, async (runner) => {
      // Files that no part loads are counted too, even where no part runs at all.
      const { unmeasured } = (await runner.buildFor({ hidden: false })) as MeasuredBuild;
      return Object.assign(cached, {
        cases: await runAll(runner, selected, isWanted, onCase),
        measured: reach.maps(),
        build: { notes: unmeasured, compileErrors: [], brokeOwnFile: false },
      });
    });
  });
  const { cases, measured = [], build } = outcomes;
  const unmeasured = build?.notes ?? [];

  const files = measured.flatMap(({ path, map }): CoveredFile[] => {
    const source = sources.find((one) => one.path === path && one.origin === 'student');
    return source
      ? [{ file: source.shownAs, text: source.text, map: { ...map, path: source.shownAs } }]
      : [];
  });
  const hiddenParts = all.flatMap(({ testCase, parts }) =>
    parts.filter((part) => testCase.hidden || part.hidden),
  ).length;
  const isCutShort = Object.values(cases).some(({ parts }) =>
    parts.some(({ status }) => CUT_SHORT.includes(status)),
  );
  const summary = summarize(files.map(({ map }) => map));
  for (const [index, { text }] of files.entries()) {
    const cells = cellsOf(text).map(({ number, heading }) => ({ number, heading }));
    if (cells.length > 0) Object.assign(summary.files[index] ?? {}, { cells });
  }
  return {
    language: language.id,
    coverage: {
      ...summary,
      ...((isCutShort || unmeasured.length > 0) && { partial: true }),
      ...(hidden && hiddenParts > 0 && { hidden: true }),
    },
    files,
    leftOut: hidden ? 0 : hiddenParts,
    unmeasured,
  };
}

async function runAll(
  runner: SubmissionRunner,
  selected: PlannedCase[],
  isWanted: (part: PlannedPart) => boolean,
  onCase: MeasureOptions['onCase'],
): Promise<CachedOutcomes['cases']> {
  const cases: CachedOutcomes['cases'] = {};
  let hasTimedOut = false;
  const { context } = runner;
  for (const whole of selected) {
    const planned = context.isWatched ? await withoutHiddenTests(context, whole) : whole;
    const { testCase, key } = planned;
    onCase?.(testCase.name);
    const roomy = roomForCounters(testCase.limits);
    const outcome: CaseOutcome = (cases[key] = { parts: [] });
    for (const index of orderOfParts(planned)) {
      if (!isWanted(planned.parts[index] as PlannedPart)) continue;
      // A timeout under the raised limit means an endless loop, so later parts get the usual limit.
      const limits: Limits = hasTimedOut ? { ...roomy, seconds: testCase.limits.seconds } : roomy;
      const { verdict, reads } = await runner.runPart(planned, index, limits);
      hasTimedOut ||= verdict.status === 'timeout';
      outcome.parts.push({ name: '', status: verdict.status });
      if (reads) outcome.reads = { ...reads, ...outcome.reads };
    }
  }
  return cases;
}
