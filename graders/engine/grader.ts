import { availableParallelism } from 'node:os';
import { prepareParser } from '../analysis/parser';
import { ownTestFiles } from '../cases';
import type { PlannedPart } from '../cases/kind';
import { assemble, type Code } from '../intake/assemble';
import { languageOf, languagesOf } from '../languages';
import { cacheLosses } from '../languages/agent-cache';
import type { Language, Toolchain } from '../languages/language';
import { CourseError, GraderFault, reasonOf, RuntimeMissing, UsageError } from '../model/errors';
import type { Exercise, LanguageSetup } from '../model/exercise';
import type { Result } from '../model/result';
import type { RunResults } from '../model/scoring';
import type { Submission } from '../model/submission';
import { openSandbox, type SandboxOptions } from '../sandbox';
import type { Sandbox } from '../sandbox/sandbox';
import { PrewarmedSandbox } from '../sandbox/prewarmed';
import { unlessAborted } from '../system/abort';
import { remembered } from '../system/remembered';
import {
  type CachedOutcomes,
  type CaseOutcome,
  dropOutdated,
  NO_STORE,
  type OutcomeStore,
} from './cache';
import { Gate } from './gate';
import { installedSetup } from './installed-setup';
import type { JudgeThread } from './judge-thread';
import type { LanguageContext, Purpose } from './language-context';
import { completePlan, type PlannedCase } from './plan';
import { Pool } from './pool';
import { Replay } from './replay';
import { emptyResult, hashOfSubmission, toResult, type UnscoredResult } from './results';
import { resolveCases, runCase, type RunOptions } from './run-cases';
import { Scheduler } from './scheduler';
import { SubmissionRunner } from './submission-runner';
import { findSuspects } from './suspects';

const TRIES_WITHOUT_CACHE = 3;

export interface GraderOptions extends SandboxOptions {
  /** How many submissions are graded at once. All cores by default. */
  jobs?: number;
  /** False runs every check, where a pass could have been replayed. */
  replay?: boolean;
}

/** What grading a class, or a notebook's cell, adds to grading one submission. */
export interface Hooks extends RunOptions {
  store?: OutcomeStore;
  /** Called once a submission's language is known. It rejects to keep the submission from running. */
  admit?(language: string): Promise<void>;
  /** After a wrong answer, runs the visible parts again to find each case's `suspects`. */
  suggest?: boolean;
}

export interface Setting {
  runtime: string;
  sandbox: string;
}

/** The one engine. It keeps compilers and worker threads warm until it is closed. */
export class Grader {
  private readonly pool: Pool;
  protected readonly gate = new Gate();
  private readonly toolchains = new Map<Language, Promise<Toolchain>>();
  /** Every toolchain to close, including replaced ones, which may still be in use. */
  private readonly opened: Promise<Toolchain>[] = [];
  private setups = new WeakMap<LanguageSetup, Promise<LanguageSetup>>();
  private losses = cacheLosses();
  private readonly plans = new WeakMap<Exercise, Promise<PlannedPart[][]>>();
  private readonly fullPlans = new WeakMap<Exercise, Map<string, Promise<PlannedCase[]>>>();
  /** The work of cancelled runs, which `close` waits for: a build cannot be stopped halfway. */
  private unwinding: Promise<unknown> = Promise.resolve();
  private opening?: Promise<Sandbox>;
  private spares?: PrewarmedSandbox;

  constructor(
    protected readonly options: GraderOptions = {},
    firstThread?: JudgeThread,
  ) {
    this.pool = new Pool(options.jobs ?? availableParallelism(), firstThread);
  }

  get jobs(): number {
    return this.pool.size;
  }

  /** How many submissions callers should have open at once. It is over `jobs`, so that reading overlaps grading. */
  get maxInFlight(): number {
    return 2 * this.jobs;
  }

  sandbox(): Promise<Sandbox> {
    if (!this.opening) {
      this.opening = openSandbox(this.options);
      // A full temporary folder may have been emptied by the next time.
      this.opening.catch(() => (this.opening = undefined));
    }
    return this.opening;
  }

  /** Rejects with RuntimeMissing where the language is not installed. */
  toolchain(language: Language): Promise<Toolchain> {
    const losses = cacheLosses();
    // The toolchains start anew if their cache folder was deleted.
    if (losses !== this.losses) {
      this.losses = losses;
      this.toolchains.clear();
      this.setups = new WeakMap();
      void this.spares?.dropSpare();
    }
    return once(this.toolchains, language, () => {
      const toolchain = language.open(this.sandbox());
      this.opened.push(toolchain);
      if (language.grammar) prepareParser(language.grammar);
      return toolchain;
    });
  }

  /** Each case's parts, but none of those that differ by language. Rejects with a CourseError if a checks file is refused. */
  plan(exercise: Exercise): Promise<PlannedPart[][]> {
    return once(this.plans, exercise, () => this.pool.use((thread) => thread.listParts(exercise)));
  }

  /** Each case's parts in one language. Rejects with RuntimeMissing where a suite's framework is absent. */
  planFor(exercise: Exercise, languageId: string): Promise<PlannedCase[]> {
    const plans = this.fullPlans.get(exercise) ?? new Map<string, Promise<PlannedCase[]>>();
    this.fullPlans.set(exercise, plans);
    return once(plans, languageId, async () => {
      const context = this.contextFor(exercise, languageOf(exercise, languageId));
      return completePlan(...(await Promise.all([context, this.plan(exercise)])));
    });
  }

  /** Installs the exercise's packages, so that a failure comes before anyone is graded. */
  async install(exercise: Exercise): Promise<void> {
    for (const language of languagesOf(exercise)) {
      if (!exercise.languages[language.id]?.packages) continue;
      // What a machine lacks leaves only that language's submissions ungraded.
      await this.installFor(exercise, language).catch((error: unknown) => {
        if (!(error instanceof GraderFault)) throw error;
      });
    }
  }

  protected async installFor(exercise: Exercise, language: Language): Promise<void> {
    await this.contextFor(exercise, language);
  }

  /** All that the outcomes of this code depend on, cases aside. */
  async cacheKeyOf(
    exercise: Exercise,
    { language, sources, data, missing }: Code,
  ): Promise<unknown[]> {
    const { runtime, sandbox } = await this.settingOf(exercise, language);
    const setup = exercise.languages[language.id];
    const ownTests = ownTestFiles(exercise, language.id);
    return [exercise.id, setup, sources, data, missing, ownTests, runtime, sandbox];
  }

  /** Where this language's code will run. */
  async settingOf(exercise: Exercise, language: Language): Promise<Setting> {
    const { toolchain, sandbox } = await this.contextFor(exercise, language);
    return { runtime: toolchain.version, sandbox: sandbox.name };
  }

  /** Each case's outcome. It runs what `cached` lacks, and adds to it. */
  async runCode(
    exercise: Exercise,
    code: Code,
    cached: CachedOutcomes,
    options: Hooks = {},
  ): Promise<CaseOutcome[]> {
    dropOutdated(cached);
    for (let tries = 1; tries <= TRIES_WITHOUT_CACHE; tries++) {
      const losses = cacheLosses();
      const before = { build: cached.build, cases: { ...cached.cases } };
      const running = this.withRunner(exercise, code, options, (runner, release) => {
        const scheduler = new Scheduler(runner, this.pool, release);
        return resolveCases(runner.plan, cached, options, (planned, upcoming) =>
          runCase(scheduler, planned, upcoming, cached, options),
        ).finally(() => scheduler.close());
      });
      await running.catch(() => {});
      if (cacheLosses() === losses) return running;
      // A library or a test framework that vanished could pass for the student's mistake.
      Object.assign(cached, before);
    }
    throw new GraderFault(
      "Katabook's cache folder kept being deleted. Set KATABOOK_CACHE to one that is left alone.",
    );
  }

  /** Waits for a free worker, and lends it with the means to run this code. With `reach`, it measures coverage. */
  async withRunner<T>(
    exercise: Exercise,
    code: Code,
    { signal, reach, isWatched, mostRequests }: Purpose,
    use: (runner: SubmissionRunner, release: () => void) => Promise<T>,
  ): Promise<T> {
    const plan = await this.planFor(exercise, code.language.id);
    const context = {
      ...(await this.contextFor(exercise, code.language)),
      signal,
      reach,
      isWatched,
      mostRequests,
    };
    // Requests sent ahead of a wrong answer would count as reaching code that no check reached.
    const replay =
      reach || this.options.replay === false ? undefined : new Replay(this.gate, signal);
    return this.pool.use((thread, release) => {
      signal?.throwIfAborted();
      const runner = new SubmissionRunner(context, code, plan, thread, replay);
      return use(runner, release).finally(() => runner.close());
    });
  }

  async contextFor(exercise: Exercise, language: Language): Promise<LanguageContext> {
    const usual = await this.toolchain(language);
    const plain = await this.sandbox();
    const sandbox = (this.spares ??= new PrewarmedSandbox(plain));
    const written = exercise.languages[language.id] as LanguageSetup;
    const setup = await once(this.setups, written, () => installedSetup(exercise, language));
    const toolchain = (await usual.suitedTo?.(setup)) ?? usual;
    const isShared = (): boolean => this.isShared();
    return { exercise, language, setup, toolchain, sandbox, gate: this.gate, isShared };
  }

  protected isShared(): boolean {
    return this.pool.busy > 1;
  }

  /** The whole result, hidden cases included. It rejects only for a broken course. */
  async grade(exercise: Exercise, submission: Submission, hooks?: Hooks): Promise<Result> {
    return toResult(exercise, await this.run(exercise, submission, hooks));
  }

  /** Grading, short of the arithmetic, so that people's decisions can still be added. */
  async run(
    exercise: Exercise,
    submission: Submission,
    hooks: Hooks = {},
  ): Promise<UnscoredResult> {
    const unscored: UnscoredResult = {
      ...emptyResult(submission.student, { status: 'ungraded', reason: '' }),
      submissionHash: hashOfSubmission(submission),
      notes: [...submission.notes],
    };
    const cancelled = (): UnscoredResult => ({
      ...structuredClone(unscored),
      outcome: { status: 'ungraded', reason: 'The check was cancelled.' },
    });
    if (hooks.signal?.aborted) return cancelled();
    const work = Promise.allSettled([
      this.plan(exercise),
      this.findOutcome(exercise, submission, unscored, hooks),
    ]);
    const settled = await unlessAborted(work, hooks.signal);
    if (!settled) {
      this.unwinding = this.unwinding.then(() => work).then(() => {});
      return cancelled();
    }
    const [planned, found] = settled;
    if (planned.status === 'rejected' && planned.reason instanceof CourseError)
      throw planned.reason;
    if (found.status === 'fulfilled') return { ...unscored, outcome: found.value };

    if (found.reason instanceof CourseError || found.reason instanceof UsageError)
      throw found.reason;
    return { ...unscored, outcome: { status: 'ungraded', reason: reasonOf(found.reason) } };
  }

  /** As `run`, for the reference that a class's work is admitted by. */
  runReference(
    exercise: Exercise,
    reference: Submission,
    store: OutcomeStore,
  ): Promise<UnscoredResult> {
    return this.run(exercise, reference, { store });
  }

  /** Starts an agent like the last one while the grader is idle, as watch mode is between saves. */
  startAhead(): void {
    this.spares?.prewarm();
  }

  async close(): Promise<void> {
    await this.unwinding;
    const closing = this.opened.map(async (toolchain) => (await toolchain).close());
    await Promise.allSettled([this.pool.close(), this.spares?.close(), ...closing]);
  }

  /** Fills in `unscored` as it goes, so that an ungraded result still says what was learned. */
  private async findOutcome(
    exercise: Exercise,
    submission: Submission,
    unscored: UnscoredResult,
    { store = NO_STORE, admit, ...hooks }: Hooks,
  ): Promise<RunResults> {
    const assembly = await assemble(exercise, submission);
    unscored.notes.push(...assembly.notes);
    unscored.choices = assembly.choices;
    if ('problem' in assembly) throw new GraderFault(assembly.problem);

    const { language } = assembly;
    unscored.language = language.id;
    unscored.missingFiles = assembly.missingFiles;
    unscored.editedFiles = assembly.editedFiles;
    Object.assign(unscored, await this.settingOf(exercise, language));
    await admit?.(language.id);

    return store.withEntry(await this.cacheKeyOf(exercise, assembly), async (cached) => {
      let cases: CaseOutcome[] = [];
      try {
        cases = await this.runCode(exercise, assembly, cached, hooks);
      } finally {
        const notes = [cached.build?.notes, ...cases.map((outcome) => outcome.notes)];
        unscored.notes.push(...new Set(notes.flatMap((some) => some ?? [])));
        unscored.compileErrors = cached.build?.compileErrors ?? [];
        unscored.missingPackages = cached.build?.missingPackages;
      }
      const parts = cases.map((outcome) => outcome.parts);
      if (hooks.suggest) {
        const plan = await this.planFor(exercise, language.id);
        unscored.suspects = await findSuspects(plan, parts, assembly, (purpose, use) =>
          this.withRunner(exercise, assembly, { ...purpose, signal: hooks.signal }, use),
        );
      }
      const reachedBrokenCode = parts.flat().some(({ status }) => status === 'not-compiled');
      const hasErrors = unscored.compileErrors.length > 0;
      return {
        parts,
        compileFailed: cached.build?.brokeOwnFile || (reachedBrokenCode && hasErrors),
      };
    });
  }
}

/** Remembers a value, or that a runtime is missing. Any other fault may pass, and must not leave later work ungraded. */
const once: typeof remembered = (known, key, make) =>
  remembered(known, key, make, (error) => error instanceof RuntimeMissing);
