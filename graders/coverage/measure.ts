import { runsOwnTests } from '../cases';
import type { PlannedPart } from '../cases/kind';
import { hiddenLast, keyOfCase, type Knowledge } from '../grading/examine';
import { type Code, type Grader, type KnowledgeStore, NO_STORE } from '../grading/grader';
import type { Workbench } from '../grading/workbench';
import { roomForCounters } from '../grading/workshop';
import { assemble } from '../intake/assemble';
import type { MeasuredBuild } from '../languages/language';
import { concealReason } from '../model/conceal';
import type { Coverage, CoverageMap } from '../model/coverage';
import { CourseError, messageOf } from '../model/errors';
import type { Case, Exercise } from '../model/exercise';
import { Reach, summarize } from '../model/reach';
import type { PartResult, PartStatus } from '../model/result';
import type { Submission } from '../model/submission';

/** The part was cut short, so it might have reached more. */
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
  store?: KnowledgeStore;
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

export interface Measurement {
  language: string;
  coverage: Coverage;
  files: CoveredFile[];
  /** How many hidden parts were not run. */
  leftOut: number;
  /** A sentence for each file that counters could not go into, wholly or in part. */
  unmeasured: string[];
}

/** The parts of one case that the run takes, by their places in the plan. */
interface Selection {
  testCase: Case;
  key: string;
  parts: (PlannedPart & { index: number })[];
}

/** Runs the cases again on an instrumented build. It rejects only for a broken course. */
export async function measureCoverage(
  grader: Grader,
  exercise: Exercise,
  submission: Submission,
  options: MeasureOptions = {},
): Promise<Measurement | { problem: string }> {
  return assemble(exercise, submission).then(
    (code) =>
      'problem' in code ? { problem: code.problem } : measureCode(grader, exercise, code, options),
    asProblem,
  );
}

/** The same, for work that is already assembled. */
export function measureCode(
  grader: Grader,
  exercise: Exercise,
  code: Code,
  options: MeasureOptions = {},
): Promise<Measurement | { problem: string }> {
  return measure(grader, exercise, code, options).catch(asProblem);
}

function asProblem(error: unknown): { problem: string } {
  if (error instanceof CourseError) throw error;
  // Notes reach students.
  return { problem: concealReason(messageOf(error)) };
}

async function measure(
  grader: Grader,
  exercise: Exercise,
  code: Code,
  { hidden = true, store = NO_STORE, signal, onCase }: MeasureOptions,
): Promise<Measurement | { problem: string }> {
  const { language, sources } = code;
  if (!(await grader.toolchain(language)).buildForCoverage)
    return { problem: `Coverage cannot be measured in ${language.name}.` };

  const all = selectAll(exercise, language.id, await grader.planFor(exercise, language.id));
  const selected = all
    .map((one) => ({ ...one, parts: one.parts.filter((part) => hidden || !part.hidden) }))
    .filter(({ parts }) => parts.length > 0);

  // A counter is reported once in a process, not once in a case, so only a whole run can be stored.
  const cases = selected.map(({ key, parts }) => [key, parts.map(({ index }) => index)]);
  const facts = ['coverage', await grader.factsOf(exercise, code), cases];
  const {
    parts,
    measured = [],
    build,
  } = await store.remember(facts, async (known) => {
    if (known.measured) return known;
    const reach = new Reach();
    const settings = { signal, reach, unscored: true };
    const { built, found } = await grader.withWorkbench(
      exercise,
      code,
      settings,
      async (bench) => ({
        // Files that no part loads are counted too, even where no part runs at all.
        built: (await bench.buildFor({ hidden: false })) as MeasuredBuild,
        found: await runAll(bench, selected, onCase),
      }),
    );
    return Object.assign(known, {
      parts: found,
      measured: reach.maps(),
      build: { notes: built.unmeasured, compileErrors: [], brokeOwnFile: false },
    });
  });
  const unmeasured = build?.notes ?? [];

  const files = measured.flatMap(({ path, map }): CoveredFile[] => {
    const source = sources.find((one) => one.path === path && one.origin === 'student');
    return source
      ? [{ file: source.shownAs, text: source.text, map: { ...map, path: source.shownAs } }]
      : [];
  });
  const countHidden = (selections: Selection[]): number =>
    selections.flatMap((one) => one.parts).filter((part) => part.hidden).length;
  const isCutShort = Object.values(parts)
    .flat()
    .some(({ status }) => CUT_SHORT.includes(status));
  return {
    language: language.id,
    coverage: {
      ...summarize(files.map(({ map }) => map)),
      ...((isCutShort || unmeasured.length > 0) && { partial: true }),
      ...(countHidden(selected) > 0 && { hidden: true }),
    },
    files,
    leftOut: countHidden(all) - countHidden(selected),
    unmeasured,
  };
}

function selectAll(exercise: Exercise, language: string, plan: PlannedPart[][]): Selection[] {
  return hiddenLast(exercise.cases)
    .filter((testCase) => !runsOwnTests(testCase))
    .map((testCase) => {
      const planned = plan[exercise.cases.indexOf(testCase)] ?? [];
      const parts = planned.map((part, index) => ({
        ...part,
        ...(testCase.hidden && { hidden: true as const }),
        index,
      }));
      return { testCase, key: keyOfCase(testCase, language, planned), parts: hiddenLast(parts) };
    });
}

async function runAll(
  bench: Workbench,
  selected: Selection[],
  onCase: MeasureOptions['onCase'],
): Promise<Knowledge['parts']> {
  const found: Knowledge['parts'] = {};
  let hasTimedOut = false;
  for (const { testCase, key, parts } of selected) {
    onCase?.(testCase.name);
    const limits = roomForCounters(testCase.limits);
    const results: PartResult[] = (found[key] = []);
    await bench.withCase(testCase, limits, async (judge) => {
      for (const { name, index } of parts) {
        // What outlasts the longer limit is an endless loop, on which more time would be wasted.
        if (hasTimedOut) limits.seconds = testCase.limits.seconds;
        const { status } = (await judge(index)).verdict;
        hasTimedOut ||= status === 'timeout';
        results.push({ name, status });
      }
    });
  }
  return found;
}
