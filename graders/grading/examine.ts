import { kindByKey } from '../cases';
import type { PlannedPart } from '../cases/kind';
import type { MeasuredFile } from '../model/coverage';
import type { Case } from '../model/exercise';
import type { CompileError, PartResult } from '../model/result';
import { allPassed } from '../model/scoring';
import { hashOf } from '../system/hash';
import { ownErrors } from './explain';
import type { Work, Workbench } from './workbench';

/** What is known of one submission's sources. It can be stored, and added to when a case changes. */
export interface Knowledge {
  build?: {
    notes: string[];
    compileErrors: CompileError[];
    /** Whether one of the exercise's own files has an error, rather than only a helper. */
    brokeOwnFile: boolean;
  };
  /** By `keyOfCase`. */
  parts: Record<string, PartResult[]>;
  /** Only from a run for coverage, which is stored apart from grading's. */
  measured?: MeasuredFile[];
}

/** Ways to watch an examination, or to cut it short. */
export interface Steering {
  /** Runs just these cases and those that they require. The others are left with no parts. */
  only?: string[];
  /** These cases run before the others, in this order. */
  first?: string[];
  /** Runs nothing more once a part has failed that costs marks. The rest are `blocked`. */
  stopAtFailure?: boolean;
  /** Told of the submission's compile errors, in all files, before any part runs. */
  onBuild?(errors: CompileError[]): void;
  /** Told that a part ran out of time, after which the submission lets waiting ones go first. */
  onTimeout?(): void;
  /** Told of each case that is about to run. */
  onCase?(name: string): void;
  /** Told of each part that ran, before the next starts. */
  onPart?(caseName: string, part: PartResult, cpuSeconds: number | undefined): void;
}

type Rubric = Pick<Work, 'exercise' | 'plan' | 'language'>;

const caseKeys = new WeakMap<PlannedPart[], string>();

/** Everything about a case that can change what its parts find. Points and hints cannot. */
export function keyOfCase(testCase: Case, language: string, planned: PlannedPart[]): string {
  if (!caseKeys.has(planned)) {
    const { name, spec, limits, inputs } = testCase;
    const kind = kindByKey(testCase.kind);
    const facts =
      'plan' in kind
        ? [kind.facts(spec, language), planned.map((part) => part.test ?? part.name)]
        : spec;
    caseKeys.set(planned, hashOf([name, kind.key, facts, limits, inputs]));
  }
  return caseKeys.get(planned) as string;
}

/** Hidden parts go last, since a process that has seen one may not go on to a visible one. */
export function hiddenLast<T extends { hidden?: boolean }>(items: T[]): T[] {
  return items.toSorted((a, b) => Number(a.hidden ?? false) - Number(b.hidden ?? false));
}

/** Each case's parts, in order. It runs only what `known` lacks, and adds to it as it goes. */
export function examine(
  bench: Workbench,
  steering: Steering,
  known: Knowledge,
): Promise<PartResult[][]> {
  const { sources } = bench.work;
  let isBuilt = false;

  const learnOfBuild = async (testCase: Case): Promise<void> => {
    bench.warmUp(testCase, testCase.limits);
    const { errors, notes } = await bench.buildFor(testCase);
    const ownFiles = sources.filter(({ origin, helper }) => origin === 'student' && !helper);
    known.build = {
      notes,
      compileErrors: ownErrors(errors, sources),
      brokeOwnFile: ownErrors(errors, ownFiles).length > 0,
    };
    if (!isBuilt) steering.onBuild?.(errors);
    isBuilt = true;
  };

  return gather(bench.work, steering, known, async (testCase, planned, key) => {
    steering.onCase?.(testCase.name);
    await learnOfBuild(testCase);
    const parts = planned.map((part) => blocked(part, 'another part had failed'));
    await bench.withCase(testCase, testCase.limits, async (judge) => {
      for (const { index, ...part } of hiddenLast(
        planned.map((one, index) => ({ ...one, index })),
      )) {
        const { verdict, cpuSeconds } = await judge(index);
        parts[index] = { name: part.name, ...verdict };
        const whole = asPlanned(parts[index], part);
        steering.onPart?.(testCase.name, whole, cpuSeconds);
        if (ends(steering, testCase, [whole])) return;
        if (whole.status === 'timeout') {
          steering.onTimeout?.();
          await bench.work.seat.stepAside();
        }
      }
      known.parts[key] = parts;
    });
    return parts;
  });
}

/** What `examine` would give, if it would run nothing. */
export async function recall(
  rubric: Rubric,
  known: Knowledge,
): Promise<PartResult[][] | undefined> {
  let isWhole = true;
  const parts = await gather(rubric, {}, known, async () => {
    isWhole = false;
    return [];
  });
  return isWhole ? parts : undefined;
}

/** Takes the cases in their order, and has `run` find what is neither known nor blocked. */
async function gather(
  { exercise, plan, language }: Rubric,
  steering: Steering,
  known: Knowledge,
  run: (testCase: Case, planned: PlannedPart[], key: string) => Promise<PartResult[]>,
): Promise<PartResult[][]> {
  const { only, first = [] } = steering;
  const found = new Map<Case, PartResult[]>();
  let isOver = false;

  const partsOf = async (testCase: Case, planned: PlannedPart[]): Promise<PartResult[]> => {
    for (const required of exercise.cases.filter(({ name }) => testCase.requires.includes(name))) {
      if (!allPassed(await resolve(required)) && !required.void)
        return planned.map((part) => blocked(part, `"${required.name}" has to pass first`));
    }
    if (isOver) return planned.map((part) => blocked(part, 'another part had failed'));
    const key = keyOfCase(testCase, language.id, planned);
    return known.parts[key] ?? run(testCase, planned, key);
  };

  const resolve = async (testCase: Case): Promise<PartResult[]> => {
    if (!found.has(testCase)) {
      const planned = plan[exercise.cases.indexOf(testCase)] ?? [];
      const parts = (await partsOf(testCase, planned)).map((part, index) =>
        asPlanned(part, planned[index] as PlannedPart),
      );
      found.set(testCase, parts);
      isOver ||= ends(steering, testCase, parts);
    }
    return found.get(testCase) as PartResult[];
  };

  const leading = first.flatMap((wanted) => exercise.cases.filter(({ name }) => name === wanted));
  for (const testCase of [...leading, ...hiddenLast(exercise.cases)]) {
    if (only?.includes(testCase.name) ?? true) await resolve(testCase);
  }
  return exercise.cases.map((testCase) => found.get(testCase) ?? []);
}

function ends({ stopAtFailure }: Steering, testCase: Case, parts: PartResult[]): boolean {
  return stopAtFailure === true && costsMarks(testCase) && !allPassed(parts);
}

function blocked({ name }: PlannedPart, cause: string): PartResult {
  return { name, status: 'blocked', message: `This was not run, because ${cause}.` };
}

/** What a part is worth, and who may see it, is never taken from a stored finding. */
function asPlanned(found: PartResult, planned: PlannedPart): PartResult {
  const part = { ...planned, ...found, name: planned.name };
  delete part.test;
  return part;
}

function costsMarks({ points, extra, penalty, void: isVoid }: Case): boolean {
  return !isVoid && ((points > 0 && !extra) || penalty > 0);
}
