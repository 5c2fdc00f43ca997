import { posix } from 'node:path';
import { kindByKey, ownTestFiles, runsOwnTests, runsApart, withoutOwnTests } from '../cases';
import { isCopyOf, withoutHiddenDrivers } from '../cases/common/sources';
import type { CaseKind, PlannedPart, Subject, TestedKind } from '../cases/kind';
import type { Code } from '../intake/assemble';
import { KNOWN_LANGUAGES } from '../languages';
import type { Build } from '../languages/language';
import type { Case, Exercise, Limits } from '../model/exercise';
import type { CompileError } from '../model/result';
import type { SourceFile } from '../model/submission';
import type { AgentKeeper } from '../runtime/host/agent-keeper';
import type { Watch } from '../runtime/host/watch';
import type { BuildOutcome } from './cache';
import { noteOnImport, ownErrors, polish, present } from './explain';
import type { JudgeThread } from './judge-thread';
import { type LanguageContext, startBuild } from './language-context';
import type { PlannedCase } from './plan';
import type { Replay } from './replay';
import { type PartOutcome, runWithRetries, termsOf } from './retries';
import { withSecretsKept } from './secrets';
import { CaseSuites } from './suite-runner';
import { withTimeLimit } from './time-limits';

export interface RanPart extends PartOutcome {
  /** Its place in the plan. */
  index: number;
  notes: string[];
}

interface CaseRunner {
  run(part: PlannedPart, index: number, limits: Limits): Promise<PartOutcome>;
  close?(): Promise<void>;
}

/** Runs parts on one submission. Each build and process is made when a part first needs it. */
export class SubmissionRunner {
  private readonly all: SourceFile[];
  private readonly visible: SourceFile[];
  private readonly builds = new Map<SourceFile[], { keeper: AgentKeeper; subject?: Subject }>();
  private hasToldOfBuild = false;
  private open?: { planned: PlannedCase; runner: CaseRunner };

  constructor(
    readonly context: LanguageContext,
    readonly code: Code,
    readonly plan: PlannedCase[],
    /** The pool's thread that it has for now. */
    public thread: JudgeThread,
    public replay?: Replay,
  ) {
    this.all = withoutSuppliedSuites(withoutOwnTests({ ...context, ...code }), plan);
    this.visible = withoutHiddenDrivers(this.all, context.setup);
  }

  /** Another runner, for a second look at the same code. It must be closed too. */
  watched(watch: Watch): SubmissionRunner {
    const context = { ...this.context, watch, isWatched: watch.probe !== undefined };
    return new SubmissionRunner(context, this.code, this.plan, this.thread);
  }

  /** A plain runner for other code, which no signal stops. It must be closed too. */
  forCode(code: Code): SubmissionRunner {
    const plain = { signal: undefined, reach: undefined, watch: undefined, isWatched: false };
    return new SubmissionRunner({ ...this.context, ...plain }, code, this.plan, this.thread);
  }

  /** Lets the case's runtime start up while the code compiles. No part may be running. */
  startEarly(testCase: Case): void {
    if (!runsApart(testCase)) void this.builtFor(testCase).keeper.startEarly(testCase.limits);
  }

  /** The build with no test file in it. */
  buildFor(testCase: Pick<Case, 'hidden'>): Promise<Build> {
    return this.builtFor(testCase).keeper.build;
  }

  async buildOutcome(
    testCase: Case,
    onFirst?: (errors: CompileError[]) => void,
  ): Promise<BuildOutcome> {
    const { errors, notes, missingPackages = [] } = await this.buildFor(testCase);
    if (!this.hasToldOfBuild) onFirst?.(errors);
    this.hasToldOfBuild = true;
    const { sources } = this.code;
    const ownFiles = sources.filter(({ helper }) => !helper);
    return {
      notes,
      compileErrors: ownErrors(errors, sources),
      brokeOwnFile: ownErrors(errors, ownFiles).length > 0,
      ...(missingPackages.length > 0 && { missingPackages: missingPackages.slice(0, 20) }),
    };
  }

  /** Without `limits`, it has those that grading gives it. */
  async runPart(planned: PlannedCase, index: number, limits?: Limits): Promise<RanPart> {
    const { testCase, parts } = planned;
    if (this.open?.planned !== planned) {
      await this.closeCase();
      const kind = kindByKey(testCase.kind);
      const runner =
        'plan' in kind ? this.tested(kind, testCase, parts) : await this.judged(kind, testCase);
      this.open = { planned, runner };
    }
    const { runner } = this.open;
    const part = parts[index] as PlannedPart;
    const run = (given: Limits): Promise<PartOutcome> => runner.run(part, index, given);
    const outcome = await (limits ? run(limits) : withTimeLimit(this, planned, index, run));
    // A line number is enough for code to give away a hidden input.
    const shown = testCase.hidden || part.hidden ? [] : (outcome.abandoned ?? []);
    return { ...outcome, index, notes: shown.flatMap((one) => noteOnImport(one, this.all)) };
  }

  async close(): Promise<void> {
    const keepers = [...this.builds.values()].map(({ keeper }) => keeper.close());
    await Promise.all([this.closeCase(), ...keepers]);
  }

  private async closeCase(): Promise<void> {
    const { open } = this;
    this.open = undefined;
    await open?.runner.close?.();
  }

  /** A worker thread runs the case's own code, which reaches the student's through the supervisor. */
  private async judged(kind: CaseKind, testCase: Case): Promise<CaseRunner> {
    const { context } = this;
    const isReplayable = kind.restsOnAnswers?.(testCase.spec);
    const { exercise, language } = context;
    const built = this.builtFor(testCase);
    const { keeper } = built;
    this.startEarly(testCase);
    const build = await keeper.build;
    const subject = (built.subject ??= this.subjectOf(this.sourcesFor(testCase), build));

    const attempt = async (
      planned: PlannedPart,
      index: number,
      limits: Limits,
      { isHidden = planned.hidden, isPublic = false },
    ): Promise<PartOutcome> => {
      const { thread } = this;
      const replay = isReplayable && !isPublic ? this.replay : undefined;
      const caseIndex = exercise.cases.indexOf(testCase);
      const { mostRequests } = context;
      const part = { caseIndex, index, name: planned.name, isPublic, mostRequests };
      const task = { exercise, subject, part };
      const terms = {
        ...termsOf(exercise, testCase, index, limits, isHidden),
        outputs: kind.outputs?.(testCase.spec),
      };
      const judge = (): Promise<PartOutcome> =>
        runWithRetries(context, keeper, terms, (supervisor) =>
          thread.judge(task, supervisor, limits.seconds),
        );
      context.signal?.throwIfAborted();
      const replayable = { planned, task, terms, keeper, thread };
      const outcome = await (replay ? replay.orJudge(replayable, judge) : judge());
      return { ...outcome, verdict: polish(outcome.verdict, language, subject.sources, build) };
    };
    const hasSecrets = !testCase.hidden && kind.hasSecrets?.(testCase.spec);
    return {
      run: (planned, index, limits) =>
        hasSecrets && !planned.hidden
          ? withSecretsKept((way) => attempt(planned, index, limits, way), context)
          : attempt(planned, index, limits, {}),
    };
  }

  /** Test files get a build and a process of their own, which no other case ever shares. */
  private tested(kind: TestedKind, testCase: Case, parts: PlannedPart[]): CaseRunner {
    const { context, code } = this;
    // Students' own tests run on the course's solutions, whose time and notes are not theirs.
    const isOnSolutions = runsOwnTests(testCase);
    let latest: PartOutcome | undefined;
    // A test may run again for its feedback, and it is the first run that decides.
    const onOutcome = (outcome: PartOutcome): void => {
      latest = { ...outcome, wasBusy: latest?.wasBusy || outcome.wasBusy };
    };
    const suites = new CaseSuites(context, testCase, isOnSolutions ? undefined : onOutcome);
    const sources = isOnSolutions ? code.sources : this.sourcesFor(testCase);
    const judge = kind.start(testCase.spec, suites, { sources, data: code.data }, parts);
    return {
      async run(part, index, limits) {
        latest = undefined;
        suites.limits = limits;
        const verdict = present(await judge(part, index), context.language, sources);
        return { ...(latest as PartOutcome | undefined), verdict };
      },
      close: () => suites.close(),
    };
  }

  private sourcesFor({ hidden }: Pick<Case, 'hidden'>): SourceFile[] {
    return hidden ? this.all : this.visible;
  }

  private builtFor(testCase: Pick<Case, 'hidden'>): { keeper: AgentKeeper; subject?: Subject } {
    const sources = this.sourcesFor(testCase);
    const built = this.builds.get(sources) ?? {
      keeper: startBuild(this.context, { sources, data: this.code.data }),
    };
    this.builds.set(sources, built);
    return built;
  }

  private subjectOf(sources: SourceFile[], { errors }: Build): Subject {
    const { exercise, language } = this.context;
    const ownTests = ownTestFiles(exercise, language.id);
    const missing = this.code.missing.filter((path) => !ownTests.includes(path));
    return { languageId: language.id, sources, missing, errors, classNames: classNames(exercise) };
  }
}

/** A starter often holds a copy of a suite, for students to run. It is not code to build with. */
function withoutSuppliedSuites(sources: SourceFile[], plan: PlannedCase[]): SourceFile[] {
  const suites = [
    ...new Set(plan.flatMap(({ parts }) => parts.flatMap(({ test }) => test?.file ?? []))),
  ];
  return sources.filter((source) => source.origin !== 'course' || !isCopyOf(suites, source));
}

/** From every language's files, so that a script means the same for all of them. */
export function classNames(exercise: Exercise): string[] {
  return KNOWN_LANGUAGES.flatMap((language) => {
    const { files = [], optional = [], starter = [] } = exercise.languages[language.id] ?? {};
    return [...files, ...optional, ...starter.map(({ path }) => path)]
      .filter((path) => language.extensions.includes(posix.extname(path)))
      .map((path) => language.classOfFile(posix.basename(path)));
  });
}
