import type { Measurement } from '../coverage';
import { type Knowledge, recall } from '../grading/examine';
import { type Code, Grader, type KnowledgeStore, NO_STORE, type Setting } from '../grading/grader';
import { assemble } from '../intake/assemble';
import type { Language } from '../languages/language';
import { GraderFault } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { PartResult } from '../model/result';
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

  override get appetite(): number {
    return this.handedOut;
  }

  override async settingOf(exercise: Exercise, language: Language): Promise<Setting> {
    return (await this.teamFor(exercise, language)).setting;
  }

  override async examineCode(
    exercise: Exercise,
    code: Code,
    known: Knowledge,
  ): Promise<PartResult[][]> {
    const plan = await this.planForAll(exercise);
    const remembered = plan && (await recall({ exercise, plan, language: code.language }, known));
    if (remembered) return remembered;
    const found = await this.handOut('examine', exercise, code, known);
    if ('failure' in found) throw errorOf(found.failure);
    return found.parts;
  }

  async measure(
    exercise: Exercise,
    submission: Submission,
    { store = NO_STORE }: { store?: KnowledgeStore } = {},
  ): Promise<Measurement | { problem: string }> {
    const code = await assemble(exercise, submission);
    if ('problem' in code) return { problem: code.problem };
    const facts = ['coverage by a worker', await this.factsOf(exercise, code), exercise.cases];
    return store.remember(facts, async (known) => {
      try {
        return (await this.handOut('measure', exercise, code, known)).measurement;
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

  /** Adds what the worker learned to `known`. */
  private async handOut<Name extends 'examine' | 'measure'>(
    name: Name,
    exercise: Exercise,
    { language, sources, missing }: Code,
    known: Knowledge,
  ): Promise<Tasks[Name]['gives']> {
    const { team, setting } = await this.teamFor(exercise, language);
    const given = { language: language.id, runtime: setting.runtime, sources, missing, known };
    const task = { name, ...given } as Task & { name: Name };
    const found = await this.coordinator.ask<Name>(team, exercise, task);
    Object.assign(known, found.known);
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
