import { availableParallelism } from 'node:os';
import type { PlannedPart } from '../cases/kind';
import { assemble } from '../intake/assemble';
import type { Language, Toolchain } from '../languages/language';
import { CourseError, GraderFault, messageOf, RuntimeMissing, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { Findings } from '../model/scoring';
import type { Submission } from '../model/submission';
import { openSandbox, type SandboxOptions } from '../sandbox';
import type { Sandbox } from '../sandbox/sandbox';
import { examine, type Knowledge } from './examine';
import { Gate } from './gate';
import type { JudgeThread } from './judge-thread';
import { Pool } from './pool';
import { type Dossier, emptyDossier, hashOfSubmission, toResult } from './results';

const LISTING_SECONDS = 60;

export interface GraderOptions extends SandboxOptions {
  /** How many submissions are graded at once. All cores by default. */
  jobs?: number;
}

/** Where findings are kept between runs. `facts` are all that they depend on, cases aside. */
export interface KnowledgeStore {
  remember<T>(facts: unknown, work: (known: Knowledge) => Promise<T>): Promise<T>;
}

/** What grading a class, or a notebook's cell, adds to grading one submission. */
export interface Hooks {
  /** Told of each case that is about to run. */
  onCase?(name: string): void;
  store?: KnowledgeStore;
  /** Called once a submission's language is known. It rejects to keep the submission from running. */
  admit?(language: string): Promise<void>;
  /** Runs just these cases and those that they require. The others are left with no parts. */
  only?: string[];
  /** Stops the work, which leaves the submission ungraded. */
  signal?: AbortSignal;
}

const NO_STORE: KnowledgeStore = { remember: (_, work) => work({ parts: {} }) };

/** The one engine. It keeps compilers and worker threads warm until it is closed. */
export class Grader {
  private readonly pool: Pool;
  private readonly gate = new Gate();
  private readonly toolchains = new Map<Language, Promise<Toolchain>>();
  private readonly plans = new WeakMap<Exercise, Promise<PlannedPart[][]>>();
  private opening?: Promise<Sandbox>;

  constructor(private readonly options: GraderOptions = {}) {
    this.pool = new Pool(options.jobs ?? availableParallelism());
  }

  get jobs(): number {
    return this.pool.size;
  }

  sandbox(): Promise<Sandbox> {
    return (this.opening ??= openSandbox(this.options));
  }

  /** Rejects with RuntimeMissing where the language is not installed. */
  toolchain(language: Language): Promise<Toolchain> {
    let toolchain = this.toolchains.get(language);
    if (!toolchain) {
      toolchain = this.sandbox().then((sandbox) => language.open(sandbox));
      this.toolchains.set(language, toolchain);
      // One passing fault must not leave every later submission ungraded.
      toolchain.catch(
        (error) => error instanceof RuntimeMissing || this.toolchains.delete(language),
      );
    }
    return toolchain;
  }

  /** Each case's parts. Rejects with a CourseError if a checks file is refused. */
  plan(exercise: Exercise): Promise<PlannedPart[][]> {
    let plan = this.plans.get(exercise);
    if (!plan) {
      plan = this.pool.use((thread) => listParts(thread, exercise));
      this.plans.set(exercise, plan);
      plan.catch(() => this.plans.delete(exercise));
    }
    return plan;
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
    const planning = this.plan(exercise);
    const [planned, found] = await Promise.allSettled([
      planning,
      this.find(exercise, submission, planning, dossier, hooks),
    ]);
    if (planned.status === 'rejected' && planned.reason instanceof CourseError)
      throw planned.reason;
    if (found.status === 'fulfilled') return { ...dossier, outcome: found.value };

    if (found.reason instanceof CourseError || found.reason instanceof UsageError)
      throw found.reason;
    const message = messageOf(found.reason);
    const reason = found.reason instanceof GraderFault ? message : `Katabook failed: ${message}`;
    return { ...dossier, outcome: { status: 'ungraded', reason } };
  }

  async close(): Promise<void> {
    const closing = [...this.toolchains.values()].map(async (toolchain) =>
      (await toolchain).close(),
    );
    await Promise.allSettled([this.pool.close(), ...closing]);
  }

  /** Fills in the dossier as it goes, so that an ungraded result still says what was learned. */
  private async find(
    exercise: Exercise,
    submission: Submission,
    planning: Promise<PlannedPart[][]>,
    dossier: Dossier,
    { store = NO_STORE, admit, only, signal, onCase }: Hooks,
  ): Promise<Findings> {
    const assembly = await assemble(exercise, submission);
    dossier.notes.push(...assembly.notes);
    dossier.choices = assembly.choices;
    if ('problem' in assembly) throw new GraderFault(assembly.problem);

    const { language, sources, missing } = assembly;
    dossier.language = language.id;
    const [toolchain, sandbox, plan] = await Promise.all([
      this.toolchain(language),
      this.sandbox(),
      planning,
    ]);
    Object.assign(dossier, { runtime: toolchain.version, sandbox: sandbox.name });
    await admit?.(language.id);

    const { gate, pool } = this;
    const facts = [
      exercise.id,
      exercise.languages[language.id],
      sources,
      missing,
      toolchain.version,
      sandbox.name,
    ];
    return store.remember(facts, async (known) => {
      const examination = { exercise, plan, language, toolchain, sandbox, sources, missing, gate };
      try {
        const parts = await pool.use((thread) =>
          examine(
            { ...examination, only, signal, onCase, thread, hasCompany: () => pool.busy > 1 },
            known,
          ),
        );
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

async function listParts(thread: JudgeThread, exercise: Exercise): Promise<PlannedPart[][]> {
  await thread.ready();
  const deadline = setTimeout(
    () =>
      thread.interrupt(
        `Loading the checks of ${exercise.id} did not finish. Look for an endless loop outside the tests.`,
      ),
    LISTING_SECONDS * 1000,
  );
  const outcome = await thread.plan(exercise).finally(() => clearTimeout(deadline));
  if ('problems' in outcome) throw new CourseError(outcome.problems);
  return outcome.parts;
}
