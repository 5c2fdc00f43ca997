// The engine's one loop: every case of the plan, from the cache or by running its parts.

import { kindByKey } from '../cases';
import type { PlannedPart } from '../cases/kind';
import type { Case } from '../model/exercise';
import type { CompileError, Frame, PartResult } from '../model/result';
import { allPassed } from '../model/scoring';
import type { CachedOutcomes, CaseOutcome } from './cache';
import type { PlannedCase } from './plan';
import type { Scheduler } from './scheduler';
import { placeLoop } from './second-run';

/** Ways to watch a run, or to narrow it. */
export interface RunOptions {
  /** Stops the work, which at once leaves the submission ungraded. */
  signal?: AbortSignal;
  /** Runs just these cases and those that they require. The others are left with no parts. */
  only?: string[];
  /** These cases run before the others, in this order. */
  first?: string[];
  /** Told of the submission's compile errors, in all files, before any part runs. */
  onBuild?(errors: CompileError[]): void;
  /** Told that a part ran out of time, after which the submission lets waiting ones go first. */
  onTimeout?(): void;
  /** Told of each case that is about to run. */
  onCase?(name: string): void;
  /** Told of each case as it ends, also of one that was cached or blocked. */
  onCaseEnd?(testCase: Case, parts: PartResult[]): void;
  /** Told of each part that ran, in the order of a run with no timeout. */
  onPart?(caseName: string, part: PartResult, cpuSeconds: number | undefined): void;
}

/** Each case's outcome, in the plan's order. `run` is asked for what is neither cached nor blocked,
 * and can ask which of the later cases it is sure to be asked for. */
export async function resolveCases(
  plan: PlannedCase[],
  cached: CachedOutcomes,
  options: RunOptions,
  run: (planned: PlannedCase, upcoming: () => PlannedCase[]) => Promise<CaseOutcome>,
): Promise<CaseOutcome[]> {
  const outcomes = new Map<string, CaseOutcome>();
  const order = [...inRunningOrder(plan, options)];
  const unmetBy = ({ testCase }: PlannedCase): PlannedCase | undefined =>
    required(testCase, plan).find(
      ({ testCase: { name, void: isVoid } }) =>
        !isVoid && !(outcomes.has(name) && allPassed(outcomes.get(name)?.parts ?? [])),
    );
  for (const [place, planned] of order.entries()) {
    options.signal?.throwIfAborted();
    const { testCase, parts, key } = planned;
    const unmet = unmetBy(planned);
    const upcoming = (): PlannedCase[] =>
      order.slice(place + 1).filter((later) => !cached.cases[later.key] && !unmetBy(later));
    const outcome = unmet
      ? blocked(parts, unmet.testCase)
      : (cached.cases[key] ?? (await run(planned, upcoming)));
    const named = outcome.parts.map((part, index) => asPlanned(part, parts[index] as PlannedPart));
    outcomes.set(testCase.name, { ...outcome, parts: named });
    options.onCaseEnd?.(testCase, named);
  }
  return plan.map(({ testCase }) => outcomes.get(testCase.name) ?? { parts: [] });
}

/** Undefined if anything would have to run. */
export async function fromCacheAlone(
  plan: PlannedCase[],
  cached: CachedOutcomes,
): Promise<CaseOutcome[] | undefined> {
  let isComplete = true;
  const cases = await resolveCases(plan, cached, {}, async () => {
    isComplete = false;
    return { parts: [] };
  });
  return isComplete ? cases : undefined;
}

/** Runs every part of a case, and adds the outcome to the cache. */
export async function runCase(
  scheduler: Scheduler,
  planned: PlannedCase,
  upcoming: () => PlannedCase[],
  cached: CachedOutcomes,
  options: RunOptions,
): Promise<CaseOutcome> {
  const { testCase } = planned;
  options.onCase?.(testCase.name);
  const { first } = scheduler;
  scheduler.startEarly(planned);
  cached.build = await first.buildOutcome(testCase, options.onBuild);

  const kind = kindByKey(testCase.kind);
  const outcome: CaseOutcome = { parts: [] };
  const places = new Map<PartResult, Promise<Frame[] | undefined>>();
  for await (const { index, verdict, cpuSeconds, notes, reads } of scheduler.run(planned)) {
    // A verdict on code that was cut short must not reach the cache.
    options.signal?.throwIfAborted();
    const part = planned.parts[index] as PlannedPart;
    outcome.parts[index] = { name: part.name, ...verdict };
    const spelled = 'spell' in kind && kind.spell?.(testCase.spec, index, first.context.language);
    if (spelled && spelled !== part.name && verdict.status !== 'passed')
      outcome.parts[index].spelled = spelled;
    if (notes.length > 0) outcome.notes = [...new Set([...(outcome.notes ?? []), ...notes])];
    if (reads) outcome.reads = { ...reads, ...outcome.reads };

    options.onPart?.(testCase.name, asPlanned(outcome.parts[index], part), cpuSeconds);
    if (verdict.status === 'timeout') {
      options.onTimeout?.();
      scheduler.spread([planned, ...upcoming()]);
      const placed = scheduler.submit((runner) => placeLoop(runner, planned, part, verdict), true);
      places.set(outcome.parts[index], placed);
    }
  }
  for (const [part, placed] of places) {
    const trace = await placed;
    if (trace) part.trace = trace;
  }
  options.signal?.throwIfAborted();
  return (cached.cases[planned.key] = outcome);
}

/** Hidden cases go last, since a process that has run one may not go on to a visible one. */
function inRunningOrder(plan: PlannedCase[], { only, first = [] }: RunOptions): Set<PlannedCase> {
  const order = new Set<PlannedCase>();
  const add = (planned: PlannedCase): void => {
    if (order.has(planned)) return;
    required(planned.testCase, plan).forEach(add);
    order.add(planned);
  };
  [
    ...first.flatMap((name) => plan.filter(({ testCase }) => testCase.name === name)),
    ...plan.toSorted((a, b) => Number(a.testCase.hidden) - Number(b.testCase.hidden)),
  ]
    .filter(({ testCase }) => only?.includes(testCase.name) ?? true)
    .forEach(add);
  return order;
}

function required({ requires }: Case, plan: PlannedCase[]): PlannedCase[] {
  return plan.filter(({ testCase }) => requires.includes(testCase.name));
}

function blocked(parts: PlannedPart[], unmet: Case): CaseOutcome {
  const message = `This was not run, because "${unmet.name}" has to pass first.`;
  return { parts: parts.map(({ name }) => ({ name, status: 'blocked', message })) };
}

/** What a part is worth, and who may see it, is never taken from the cache. */
function asPlanned(found: PartResult, planned: PlannedPart): PartResult {
  const part = { ...planned, ...found, name: planned.name };
  delete part.test;
  return part;
}
