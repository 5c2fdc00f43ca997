import { setTimeout as sleep } from 'node:timers/promises';
import type { CoverageMeasurement } from '../coverage';
import { runsApart } from '../cases';
import {
  type CachedOutcomes,
  type CaseOutcome,
  dropOutdated,
  keepIn,
  NO_STORE,
  type OutcomeStore,
} from '../engine/cache';
import type { BriefTrace } from '../engine/brief-trace';
import { Grader, type Hooks, type Setting } from '../engine/grader';
import { type PlannedCase, plannedCase } from '../engine/plan';
import { toResult, type UnscoredResult } from '../engine/results';
import { fromCacheAlone } from '../engine/run-cases';
import type { PartChoice } from '../engine/trace-choice';
import { assemble, type Code } from '../intake/assemble';
import type { Language } from '../languages/language';
import { CourseError, GraderFault } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { hasFullMarks } from '../model/full-marks';
import type { Submission } from '../model/submission';
import { Coordinator } from './coordinator';
import type { Task, Work } from './jobs';
import type { QueueSettings } from './settings';

/** Enough jobs are queued that workers who join later find some. */
const MIN_IN_FLIGHT = 32;
const DECLINED_PAUSE_MS = 100;

/** The workers that grade a language, and the runtime and sandbox that they have for it. */
type Workers = { group: Setting; setting: Setting };
type Measured = CoverageMeasurement | { problem: string };

/** The workers on which a reference has run, by id, and the group that they belong to. */
interface Trial {
  tried: string[];
  group?: Setting;
}

/** The engine, with the running of students' code left to workers. Reading, caching and scoring stay here. */
export class QueueGrader extends Grader {
  private readonly groups = new Map<Language, Promise<Workers>>();
  private readonly localPlans = new WeakMap<Exercise, PlannedCase[]>();

  /** By language, once they have earned full marks. */
  private readonly references = new Map<string | null, Submission>();

  static async open(
    { address, timeoutSeconds }: QueueSettings,
    { jobs, warn }: { jobs?: number; warn(message: string): void },
  ): Promise<QueueGrader> {
    const coordinator = await Coordinator.open(address, { timeoutSeconds, warn });
    const capacity = coordinator.workers.reduce((sum, worker) => sum + worker.jobs, 0);
    return new QueueGrader(coordinator, jobs ?? Math.max(MIN_IN_FLIGHT, 3 * capacity));
  }

  private constructor(
    private readonly coordinator: Coordinator,
    private readonly inFlightLimit: number,
  ) {
    super({ jobs: 1 });
  }

  override get maxInFlight(): number {
    return this.inFlightLimit;
  }

  override async settingOf(exercise: Exercise, language: Language): Promise<Setting> {
    return (await this.groupFor(exercise, language)).setting;
  }

  override async runCode(
    exercise: Exercise,
    code: Code,
    cached: CachedOutcomes,
    { trial }: Hooks & { trial?: Trial } = {},
  ): Promise<CaseOutcome[]> {
    dropOutdated(cached);
    return (
      (await this.fromCacheAlone(exercise, cached)) ??
      this.runOnWorker<CaseOutcome[]>({ name: 'run' }, exercise, code, cached, trial)
    );
  }

  /** The reference is at fault only if it fails on every worker. What a failure gave is not kept. */
  override async runReference(
    exercise: Exercise,
    reference: Submission,
    store: OutcomeStore,
  ): Promise<UnscoredResult> {
    const trial: Trial = { tried: [] };
    for (;;) {
      const count = trial.tried.length;
      let keep: (() => Promise<unknown>) | undefined;
      const draft: OutcomeStore = {
        async withEntry(key, use) {
          const copy = await store.withEntry(key, async (cached) => structuredClone(cached));
          keep = () =>
            store.withEntry(key, async (cached) => {
              dropOutdated(cached);
              keepIn(cached, copy);
            });
          return use(copy);
        },
      };
      const hooks = { store: draft, trial };
      const unscored = await this.run(exercise, reference, hooks);
      if (hasFullMarks(toResult(exercise, unscored))) {
        await keep?.();
        this.references.set(unscored.language, reference);
        return unscored;
      }
      if (trial.tried.length === count || !this.hasUntriedWorker(trial)) return unscored;
    }
  }

  async measure(
    exercise: Exercise,
    submission: Submission,
    { store = NO_STORE }: { store?: OutcomeStore } = {},
  ): Promise<Measured> {
    const code = await assemble(exercise, submission);
    if ('problem' in code) return { problem: code.problem };
    const facts = ['coverage by a worker', await this.cacheKeyOf(exercise, code), exercise.cases];
    return store.withEntry(facts, async (cached) => {
      dropOutdated(cached);
      try {
        return await this.runOnWorker<Measured>({ name: 'measure' }, exercise, code, cached);
      } catch (error) {
        if (error instanceof GraderFault) return { problem: error.message };
        throw error;
      }
    });
  }

  record(exercise: Exercise, code: Code, choice: PartChoice): Promise<BriefTrace> {
    return this.runOnWorker({ name: 'record', choice }, exercise, code, { cases: {} });
  }

  override async close(): Promise<void> {
    this.coordinator.close();
    await super.close();
  }

  protected override async installFor(exercise: Exercise, language: Language): Promise<void> {
    if (!this.coordinator.workers.some(({ runtimes }) => language.id in runtimes)) return;
    const { group } = await this.groupFor(exercise, language);
    await this.perform(group, exercise, { name: 'describe', language: language.id });
  }

  /** Undefined if anything would have to run, or a runtime would have to list a suite's tests. */
  private async fromCacheAlone(
    exercise: Exercise,
    cached: CachedOutcomes,
  ): Promise<CaseOutcome[] | undefined> {
    if (exercise.cases.some(runsApart)) return undefined;
    const parts = await this.plan(exercise);
    const plan =
      this.localPlans.get(exercise) ??
      exercise.cases.map((one, index) => plannedCase(one, parts[index] ?? []));
    this.localPlans.set(exercise, plan);
    return fromCacheAlone(plan, cached);
  }

  private async runOnWorker<Value>(
    work: Work,
    exercise: Exercise,
    { language, sources, data, missing }: Code,
    cached: CachedOutcomes,
    trial?: Trial,
  ): Promise<Value> {
    const { group, setting } = await this.groupFor(exercise, language);
    const code = { language: language.id, runtime: setting.runtime, sources, data, missing };
    const reference = this.references.get(language.id);
    const task = { ...work, ...code, cached, reference, avoid: trial?.tried };
    return this.perform(group, exercise, task, trial && Object.assign(trial, { group }));
  }

  private hasUntriedWorker({ group, tried }: Trial): boolean {
    const workers = group ? this.coordinator.workersOf(group) : [];
    return workers.some(({ id }) => !tried.includes(id));
  }

  /** Adds what the worker ran to the task's `cached`. */
  private async perform<Value>(
    group: Setting,
    exercise: Exercise,
    task: Task,
    trial?: Trial,
  ): Promise<Value> {
    const { cached, ...reply } = await this.coordinator.submit(group, exercise, task);
    if ('declined' in reply) {
      await sleep(DECLINED_PAUSE_MS);
      const hasOther = trial !== undefined && this.hasUntriedWorker(trial);
      return this.perform(group, exercise, { ...task, ...(!hasOther && { avoid: [] }) }, trial);
    }
    trial?.tried.push(reply.worker);
    if (cached && 'cached' in task) keepIn(task.cached, cached);
    if ('value' in reply) return reply.value as Value;
    throw 'problems' in reply ? new CourseError(reply.problems) : new GraderFault(reply.reason);
  }

  private groupFor(exercise: Exercise, language: Language): Promise<Workers> {
    const choose = async (): Promise<Workers> => {
      const isDefinedHere = exercise.languages[language.id]?.commands !== undefined;
      const group = await this.coordinator.chooseGroup(isDefinedHere ? undefined : language);
      const task = { name: 'describe', language: language.id } as const;
      const runtime = isDefinedHere
        ? await this.perform<string>(group, exercise, task)
        : group.runtime;
      return { group, setting: { runtime, sandbox: group.sandbox } };
    };
    if (!this.groups.has(language)) this.groups.set(language, choose());
    return this.groups.get(language) as ReturnType<typeof choose>;
  }
}
