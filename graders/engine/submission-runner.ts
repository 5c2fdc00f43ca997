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
import { type LanguageContext, startBuild } from './language-context';
import type { PlannedCase } from './plan';
import type { WorkerSlot } from './pool';
import type { Replay } from './replay';
import { type PartOutcome, runWithRetries, termsOf } from './retries';
import { withSecretsKept } from './secrets';
import { CaseSuites } from './suite-runner';

export interface RanPart extends PartOutcome {
  /** Its place in the plan. */
  index: number;
  notes: string[];
}

interface CaseRunner {
  run(part: PlannedPart, index: number): Promise<PartOutcome>;
  close?(): Promise<void>;
}

/** Runs parts on one submission. Each build and process is made when a part first needs it. */
export class SubmissionRunner {
  private readonly all: SourceFile[];
  private readonly visible: SourceFile[];
  private readonly builds = new Map<SourceFile[], { keeper: AgentKeeper; subject?: Subject }>();
  private hasToldOfBuild = false;

  constructor(
    readonly context: LanguageContext,
    private readonly code: Code,
    readonly plan: PlannedCase[],
    readonly slot: WorkerSlot,
    private readonly replay?: Replay,
  ) {
    this.all = withoutSuppliedSuites(withoutOwnTests({ ...context, ...code }), plan);
    this.visible = withoutHiddenDrivers(this.all, context.setup);
  }

  /** Another runner, for a second look at the same code. It must be closed too. */
  watched(watch: Watch): SubmissionRunner {
    const context = { ...this.context, watch, isWatched: watch.probe !== undefined };
    return new SubmissionRunner(context, this.code, this.plan, this.slot);
  }

  /** The build with no test file in it. */
  buildFor(testCase: Pick<Case, 'hidden'>): Promise<Build> {
    return this.builtFor(testCase).keeper.build;
  }

  async buildOutcome(
    testCase: Case,
    onFirst?: (errors: CompileError[]) => void,
  ): Promise<BuildOutcome> {
    if (!runsApart(testCase)) void this.builtFor(testCase).keeper.startEarly(testCase.limits);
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

  /** The parts of a case, hidden ones last. `limits` is read afresh for each. */
  async *run(
    { testCase, parts }: PlannedCase,
    limits = testCase.limits,
    isWanted: (part: PlannedPart) => boolean = () => true,
  ): AsyncGenerator<RanPart> {
    const kind = kindByKey(testCase.kind);
    const runner =
      'plan' in kind
        ? this.tested(kind, testCase, parts, limits)
        : await this.judged(kind, testCase, limits);
    const order = [...parts.entries()].sort(
      ([, a], [, b]) => Number(!!a.hidden) - Number(!!b.hidden),
    );
    try {
      for (const [index, part] of order.filter(([, one]) => isWanted(one))) {
        const outcome = await runner.run(part, index);
        // A line number is enough for code to give away a hidden input.
        const shown = testCase.hidden || part.hidden ? [] : (outcome.abandoned ?? []);
        yield { ...outcome, index, notes: shown.flatMap((one) => noteOnImport(one, this.all)) };
      }
    } finally {
      await runner.close?.();
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.builds.values()].map(({ keeper }) => keeper.close()));
  }

  /** A worker thread runs the case's own code, which reaches the student's through the supervisor. */
  private async judged(kind: CaseKind, testCase: Case, limits: Limits): Promise<CaseRunner> {
    const { context, slot } = this;
    const replay = kind.restsOnAnswers?.(testCase.spec) ? this.replay : undefined;
    const { exercise, language } = context;
    const built = this.builtFor(testCase);
    const { keeper } = built;
    void keeper.startEarly(limits);
    const build = await keeper.build;
    const subject = (built.subject ??= this.subjectOf(this.sourcesFor(testCase), build));

    const attempt = async (
      planned: PlannedPart,
      index: number,
      { isHidden = planned.hidden, isPublic = false },
    ): Promise<PartOutcome> => {
      const { thread } = slot;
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
      const outcome = await ((!isPublic && replay?.orJudge(replayable, judge)) || judge());
      return { ...outcome, verdict: polish(outcome.verdict, language, subject.sources, build) };
    };
    const hasSecrets = !testCase.hidden && kind.hasSecrets?.(testCase.spec);
    return {
      run: (planned, index) =>
        hasSecrets && !planned.hidden
          ? withSecretsKept((way) => attempt(planned, index, way), context)
          : attempt(planned, index, {}),
    };
  }

  /** Test files get a build and a process of their own, which no other case ever shares. */
  private tested(
    kind: TestedKind,
    testCase: Case,
    parts: PlannedPart[],
    limits: Limits,
  ): CaseRunner {
    const { context, code } = this;
    // Students' own tests run on the course's solutions, whose time and notes are not theirs.
    const isOnSolutions = runsOwnTests(testCase);
    let latest: PartOutcome | undefined;
    const onOutcome = (outcome: PartOutcome): void => void (latest = outcome);
    const suites = new CaseSuites(context, testCase, limits, isOnSolutions ? undefined : onOutcome);
    const sources = isOnSolutions ? code.sources : this.sourcesFor(testCase);
    const judge = kind.start(testCase.spec, suites, { sources, data: code.data }, parts);
    return {
      async run(part, index) {
        latest = undefined;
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
