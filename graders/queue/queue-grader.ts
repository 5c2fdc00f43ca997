import type { Measurement } from '../coverage';
import { usesFramework } from '../cases';
import {
  type CachedOutcomes,
  type CaseOutcome,
  dropOutdated,
  NO_STORE,
  type OutcomeStore,
} from '../engine/cache';
import { Grader, type Setting } from '../engine/grader';
import { type PlannedCase, plannedCase } from '../engine/plan';
import { resolveCases } from '../engine/run-cases';
import { assemble, type Code } from '../intake/assemble';
import type { Language } from '../languages/language';
import { GraderFault } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Submission } from '../model/submission';
import { Coordinator } from './coordinator';
import { errorOf } from './failures';
import type { Task, Tasks } from './jobs';
import type { Settings } from './settings';
import type { Team } from './teams';

/** Enough jobs are handed out that workers who join later find some. */
const FEWEST_HANDED_OUT = 32;

/** The engine, with the running of students' code left to workers. Reading, caching and scoring stay here. */
export class QueueGrader extends Grader {
  private readonly teams = new Map<Language, Promise<{ team: Team; setting: Setting }>>();
  private readonly plansHere = new WeakMap<Exercise, PlannedCase[]>();

  static async open(
    { address, patienceSeconds }: Settings,
    { jobs, warn }: { jobs?: number; warn(message: string): void },
  ): Promise<QueueGrader> {
    const coordinator = await Coordinator.open(address, { patienceSeconds, warn });
    const room = coordinator.workers.reduce((sum, worker) => sum + worker.jobs, 0);
    return new QueueGrader(coordinator, jobs ?? Math.max(FEWEST_HANDED_OUT, 3 * room));
  }

  private constructor(
    private readonly coordinator: Coordinator,
    private readonly handedOut: number,
  ) {
    super({ jobs: 1 });
  }

  override get maxInFlight(): number {
    return this.handedOut;
  }

  override async settingOf(exercise: Exercise, language: Language): Promise<Setting> {
    return (await this.teamFor(exercise, language)).setting;
  }

  override async runCode(
    exercise: Exercise,
    code: Code,
    cached: CachedOutcomes,
  ): Promise<CaseOutcome[]> {
    dropOutdated(cached);
    const remembered = await this.fromCacheAlone(exercise, cached);
    if (remembered) return remembered;
    const found = await this.handOut('run', exercise, code, cached);
    if ('failure' in found) throw errorOf(found.failure);
    return found.cases;
  }

  async measure(
    exercise: Exercise,
    submission: Submission,
    { store = NO_STORE }: { store?: OutcomeStore } = {},
  ): Promise<Measurement | { problem: string }> {
    const code = await assemble(exercise, submission);
    if ('problem' in code) return { problem: code.problem };
    const facts = ['coverage by a worker', await this.cacheKeyOf(exercise, code), exercise.cases];
    return store.withEntry(facts, async (cached) => {
      dropOutdated(cached);
      try {
        return (await this.handOut('measure', exercise, code, cached)).measurement;
      } catch (error) {
        if (error instanceof GraderFault) return { problem: error.message };
        throw error;
      }
    });
  }

  override async close(): Promise<void> {
    this.coordinator.close();
    await super.close();
  }

  /** Undefined if anything would have to run, or a runtime would have to list a suite's tests. */
  private async fromCacheAlone(
    exercise: Exercise,
    cached: CachedOutcomes,
  ): Promise<CaseOutcome[] | undefined> {
    if (exercise.cases.some(usesFramework)) return undefined;
    const parts = await this.plan(exercise);
    const plan =
      this.plansHere.get(exercise) ??
      exercise.cases.map((one, index) => plannedCase(one, parts[index] ?? []));
    this.plansHere.set(exercise, plan);
    let isWhole = true;
    const cases = await resolveCases(plan, cached, {}, async () => {
      isWhole = false;
      return { parts: [] };
    });
    return isWhole ? cases : undefined;
  }

  /** Adds what the worker ran to `cached`. */
  private async handOut<Name extends 'run' | 'measure'>(
    name: Name,
    exercise: Exercise,
    { language, sources, data, missing }: Code,
    cached: CachedOutcomes,
  ): Promise<Tasks[Name]['gives']> {
    const { team, setting } = await this.teamFor(exercise, language);
    const given = {
      language: language.id,
      runtime: setting.runtime,
      sources,
      data,
      missing,
      cached,
    };
    const task = { name, ...given } as Task & { name: Name };
    const found = await this.coordinator.ask<Name>(team, exercise, task);
    Object.assign(cached, found.cached, { cases: { ...found.cached.cases, ...cached.cases } });
    return found;
  }

  private teamFor(
    exercise: Exercise,
    language: Language,
  ): Promise<{ team: Team; setting: Setting }> {
    const choose = async (): Promise<{ team: Team; setting: Setting }> => {
      const isDefinedHere = exercise.languages[language.id]?.commands !== undefined;
      const team = await this.coordinator.chooseTeam(isDefinedHere ? undefined : language);
      const task = { name: 'describe', language: language.id } as const;
      const runtime = isDefinedHere
        ? await this.coordinator.ask(team, exercise, task)
        : team.runtime;
      return { team, setting: { runtime, sandbox: team.sandbox } };
    };
    if (!this.teams.has(language)) this.teams.set(language, choose());
    return this.teams.get(language) as ReturnType<typeof choose>;
  }
}
