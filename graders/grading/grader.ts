import { availableParallelism } from 'node:os';
import type { PlannedPart } from '../cases/kind';
import { ownTestFiles, usesFramework } from '../cases';
import { assemble } from '../intake/assemble';
import { languageOf } from '../languages';
import { cacheLosses } from '../languages/agent-cache';
import type { Language, Toolchain } from '../languages/language';
import { prepareParser } from '../languages/syntax/parser';
import { CourseError, GraderFault, reasonOf, RuntimeMissing, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { PartResult, Result } from '../model/result';
import type { Findings } from '../model/scoring';
import type { SourceFile, Submission } from '../model/submission';
import { openSandbox, type SandboxOptions } from '../sandbox';
import type { Sandbox } from '../sandbox/sandbox';
import { Spares } from '../sandbox/spares';
import { examine, type Knowledge, type Steering } from './examine';
import { Gate } from './gate';
import type { JudgeThread } from './judge-thread';
import { completePlan, listParts } from './plan';
import { Pool } from './pool';
import type { Casebook } from './replayer';
import { type Dossier, emptyDossier, hashOfSubmission, toResult } from './results';
import { type Work, Workbench } from './workbench';
import type { Workshop } from './workshop';

const TRIES_WITHOUT_CACHE = 3;

export interface GraderOptions extends SandboxOptions {
  /** How many submissions are graded at once. All cores by default. */
  jobs?: number;
}

/** Where findings are kept between runs. `facts` are all that they depend on, cases aside. */
export interface KnowledgeStore {
  remember<T>(facts: unknown, work: (known: Knowledge) => Promise<T>): Promise<T>;
}

/** What grading a class, or a notebook's cell, adds to grading one submission. */
export interface Hooks extends Steering {
  store?: KnowledgeStore;
  /** Called once a submission's language is known. It rejects to keep the submission from running. */
  admit?(language: string): Promise<void>;
  /** Stops the work, which leaves the submission ungraded. */
  signal?: AbortSignal;
}

/** A submission's files, as the exercise knows them. */
export interface Code {
  language: Language;
  sources: SourceFile[];
  missing: string[];
}

export interface Setting {
  runtime: string;
  sandbox: string;
}

export const NO_STORE: KnowledgeStore = { remember: (_, work) => work({ parts: {} }) };

/** The one engine. It keeps compilers and worker threads warm until it is closed. */
export class Grader {
  private readonly pool: Pool;
  private readonly gate = new Gate();
  private readonly toolchains = new Map<Language, Promise<Toolchain>>();
  /** Every one that was opened, since a replaced one may still be in use. */
  private readonly opened: Promise<Toolchain>[] = [];
  private losses = cacheLosses();
  private readonly plans = new WeakMap<Exercise, Promise<PlannedPart[][]>>();
  private readonly fullPlans = new WeakMap<Exercise, Map<string, Promise<PlannedPart[][]>>>();
  private readonly casebook: Casebook = new WeakMap();
  private opening?: Promise<Sandbox>;
  private spares?: Spares;

  constructor(
    private readonly options: GraderOptions = {},
    firstThread?: JudgeThread,
  ) {
    this.pool = new Pool(options.jobs ?? availableParallelism(), firstThread);
  }

  get jobs(): number {
    return this.pool.size;
  }

  /** How many to give it at once: some are read while others run, and wait to replace one that loops. */
  get appetite(): number {
    return 2 * this.jobs;
  }

  sandbox(): Promise<Sandbox> {
    return (this.opening ??= openSandbox(this.options));
  }

  /** Rejects with RuntimeMissing where the language is not installed. */
  toolchain(language: Language): Promise<Toolchain> {
    this.noticeLosses();
    let toolchain = this.toolchains.get(language);
    if (!toolchain) {
      toolchain = language.open(this.sandbox());
      this.toolchains.set(language, toolchain);
      this.opened.push(toolchain);
      if (language.grammar) prepareParser(language.grammar);
      // One passing fault must not leave every later submission ungraded.
      toolchain.catch(
        (error) => error instanceof RuntimeMissing || this.toolchains.delete(language),
      );
    }
    return toolchain;
  }

  /** Each case's parts, but none of those that differ by language. Rejects with a CourseError if a checks file is refused. */
  plan(exercise: Exercise): Promise<PlannedPart[][]> {
    let plan = this.plans.get(exercise);
    if (!plan) {
      plan = this.pool.use(({ thread }) => listParts(thread, exercise));
      this.plans.set(exercise, plan);
      plan.catch(() => this.plans.delete(exercise));
    }
    return plan;
  }

  /** Each case's parts, unless it takes a language's runtime to list some of them. */
  protected async planForAll(exercise: Exercise): Promise<PlannedPart[][] | undefined> {
    return exercise.cases.some(usesFramework) ? undefined : this.plan(exercise);
  }

  /** Each case's parts in one language. Rejects with RuntimeMissing where a suite's framework is absent. */
  planFor(exercise: Exercise, languageId: string): Promise<PlannedPart[][]> {
    const plans = this.fullPlans.get(exercise) ?? new Map<string, Promise<PlannedPart[][]>>();
    this.fullPlans.set(exercise, plans);
    let plan = plans.get(languageId);
    if (!plan) {
      const shop = this.workshop(exercise, languageOf(exercise, languageId));
      plan = Promise.all([shop, this.plan(exercise)]).then((ready) => completePlan(...ready));
      plans.set(languageId, plan);
      plan.catch((error) => error instanceof RuntimeMissing || plans.delete(languageId));
    }
    return plan;
  }

  /** All that the findings on this code depend on, cases aside. */
  async factsOf(exercise: Exercise, { language, sources, missing }: Code): Promise<unknown[]> {
    const { runtime, sandbox } = await this.settingOf(exercise, language);
    const setup = exercise.languages[language.id];
    const ownTests = ownTestFiles(exercise, language.id);
    return [exercise.id, setup, sources, missing, ownTests, runtime, sandbox];
  }

  /** Where this language's code will run. */
  async settingOf(exercise: Exercise, language: Language): Promise<Setting> {
    const { toolchain, sandbox } = await this.workshop(exercise, language);
    return { runtime: toolchain.version, sandbox: sandbox.name };
  }

  /** Each case's parts. It runs what `known` lacks, and adds to it. */
  async examineCode(
    exercise: Exercise,
    code: Code,
    known: Knowledge,
    { signal, ...steering }: Hooks = {},
  ): Promise<PartResult[][]> {
    for (let tries = 1; tries <= TRIES_WITHOUT_CACHE; tries++) {
      const losses = cacheLosses();
      const before = { build: known.build, parts: { ...known.parts } };
      const examining = this.withWorkbench(exercise, code, { signal }, (bench) =>
        examine(bench, steering, known),
      );
      await examining.catch(() => {});
      if (cacheLosses() === losses) return examining;
      // A library or a test framework that vanished could pass for the student's mistake.
      Object.assign(known, before);
    }
    throw new GraderFault(
      "Katabook's cache folder kept being deleted. Set KATABOOK_CACHE to one that is left alone.",
    );
  }

  /** Waits for a free worker, and lends it with the means to build and run this code. */
  async withWorkbench<T>(
    exercise: Exercise,
    { language, sources, missing }: Code,
    options: Pick<Work, 'signal' | 'reach' | 'unscored'>,
    use: (bench: Workbench) => Promise<T>,
  ): Promise<T> {
    const plan = await this.planFor(exercise, language.id);
    const shop = await this.workshop(exercise, language);
    return this.pool.use((seat) => {
      const { casebook } = this;
      const bench = new Workbench({ ...shop, ...options, plan, seat, casebook, sources, missing });
      return use(bench).finally(() => bench.close());
    });
  }

  /** The whole result, hidden cases included. It rejects only for a broken course. */
  async grade(exercise: Exercise, submission: Submission, hooks?: Hooks): Promise<Result> {
    return toResult(exercise, await this.investigate(exercise, submission, hooks));
  }

  /** Grading, short of the arithmetic, so that people's decisions can still be added. */
  async investigate(
    exercise: Exercise,
    submission: Submission,
    hooks: Hooks = {},
  ): Promise<Dossier> {
    const dossier: Dossier = {
      ...emptyDossier(submission.student, { status: 'ungraded', reason: '' }),
      submissionHash: hashOfSubmission(submission),
      notes: [...submission.notes],
    };
    const [planned, found] = await Promise.allSettled([
      this.plan(exercise),
      this.find(exercise, submission, dossier, hooks),
    ]);
    if (planned.status === 'rejected' && planned.reason instanceof CourseError)
      throw planned.reason;
    if (found.status === 'fulfilled') return { ...dossier, outcome: found.value };

    if (found.reason instanceof CourseError || found.reason instanceof UsageError)
      throw found.reason;
    return { ...dossier, outcome: { status: 'ungraded', reason: reasonOf(found.reason) } };
  }

  /** For a pause in the work: starts the process that a submission like the last would need. */
  startAhead(): void {
    this.spares?.restock();
  }

  async close(): Promise<void> {
    const closing = this.opened.map(async (toolchain) => (await toolchain).close());
    await Promise.allSettled([this.pool.close(), this.spares?.close(), ...closing]);
  }

  /** What was started from files that have since gone is no longer handed out. */
  private noticeLosses(): void {
    const losses = cacheLosses();
    if (losses === this.losses) return;
    this.losses = losses;
    this.toolchains.clear();
    void this.spares?.dropSpare();
  }

  private async workshop(exercise: Exercise, language: Language): Promise<Workshop> {
    const toolchain = await this.toolchain(language);
    const plain = await this.sandbox();
    const sandbox = (this.spares ??= new Spares(plain));
    const { gate, pool } = this;
    return { exercise, language, toolchain, sandbox, gate, hasCompany: () => pool.busy > 1 };
  }

  /** Fills in the dossier as it goes, so that an ungraded result still says what was learned. */
  private async find(
    exercise: Exercise,
    submission: Submission,
    dossier: Dossier,
    { store = NO_STORE, admit, ...hooks }: Hooks,
  ): Promise<Findings> {
    const assembly = await assemble(exercise, submission);
    dossier.notes.push(...assembly.notes);
    dossier.choices = assembly.choices;
    if ('problem' in assembly) throw new GraderFault(assembly.problem);

    const { language } = assembly;
    dossier.language = language.id;
    Object.assign(dossier, await this.settingOf(exercise, language));
    await admit?.(language.id);

    return store.remember(await this.factsOf(exercise, assembly), async (known) => {
      try {
        const parts = await this.examineCode(exercise, assembly, known, hooks);
        const reachedBrokenCode = parts.flat().some(({ status }) => status === 'not-compiled');
        const { brokeOwnFile = false, compileErrors = [] } = known.build ?? {};
        return {
          parts,
          compileFailed: brokeOwnFile || (reachedBrokenCode && compileErrors.length > 0),
        };
      } finally {
        dossier.notes.push(...(known.build?.notes ?? []));
        dossier.compileErrors = known.build?.compileErrors ?? [];
      }
    });
  }
}
