import { posix } from 'node:path';
import { kindByKey, ownTestFiles, runsOwnTests, usesFramework, withoutOwnTests } from '../cases';
import { isCopyOf, withoutHiddenDrivers } from '../cases/common/sources';
import type { PlannedPart, Subject, TestedKind } from '../cases/kind';
import type { Build } from '../languages/language';
import type { Case, Exercise, LanguageSetup, Limits } from '../model/exercise';
import type { Reach } from '../model/reach';
import type { SourceFile } from '../model/submission';
import { LANGUAGES } from '../languages';
import type { Settled } from './attempts';
import { polish, present } from './explain';
import { CaseLab } from './lab';
import { runPart } from './part-runner';
import type { Seat } from './pool';
import { type Casebook, Replayer } from './replayer';
import { type Built, startBuild, type Workshop } from './workshop';

export interface Work extends Workshop {
  plan: PlannedPart[][];
  seat: Seat;
  casebook: Casebook;
  sources: SourceFile[];
  missing: string[];
  /** Where coverage is gathered, in a run for coverage. */
  reach?: Reach;
}

/** Judges a case's part, by its place in the plan. */
export type PartJudge = (index: number) => Promise<Settled>;

/** A submission's builds and their processes. Each is made when a part first needs it. */
export class Workbench {
  private readonly all: SourceFile[];
  private readonly visible: SourceFile[];
  private readonly builds = new Map<SourceFile[], Built & { subject: Promise<Subject> }>();
  private readonly replayer?: Replayer;

  constructor(readonly work: Work) {
    // Requests sent ahead of a wrong answer would count as reaching code that no check reached.
    if (!work.reach) this.replayer = new Replayer(work.casebook, work.language.id);
    this.all = withoutSuppliedSuites(withoutOwnTests(work), work.plan);
    this.visible = withoutHiddenDrivers(
      this.all,
      work.exercise.languages[work.language.id] as LanguageSetup,
    );
  }

  /** The build with no test file in it, which is the one that compile errors are told from. */
  buildFor(testCase: Pick<Case, 'hidden'>): Promise<Build> {
    return this.builtFor(testCase).building;
  }

  /** Lets the runtime start up while the submission is still compiling. */
  warmUp(testCase: Case, limits: Limits): void {
    if (!usesFramework(testCase)) this.builtFor(testCase).keeper.startEarly(limits);
  }

  /** `limits` is read afresh for each part. */
  async withCase<T>(
    testCase: Case,
    limits: Limits,
    use: (judge: PartJudge) => Promise<T>,
  ): Promise<T> {
    const kind = kindByKey(testCase.kind);
    if ('plan' in kind) return this.withTests(kind, testCase, limits, use);

    const { work } = this;
    const caseIndex = work.exercise.cases.indexOf(testCase);
    this.warmUp(testCase, limits);
    const { building, keeper, subject } = this.builtFor(testCase);
    const replayer = (await building).dependsOnHistory ? undefined : this.replayer;
    const bench = { ...work, keeper, subject: await subject, replayer };
    return use(async (index) => {
      const seated = { ...bench, thread: work.seat.thread };
      const settled = await runPart(seated, caseIndex, index, this.partOf(testCase, index), limits);
      const verdict = polish(settled.verdict, work.language, bench.subject.sources, await building);
      return { ...settled, verdict };
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.builds.values()].map(({ keeper }) => keeper.close()));
  }

  /** Test files get a build and a process of their own, which no other case ever shares. */
  private async withTests<T>(
    kind: TestedKind,
    testCase: Case,
    limits: Limits,
    use: (judge: PartJudge) => Promise<T>,
  ): Promise<T> {
    const { work } = this;
    let cpuSeconds: number | undefined;
    const isOnSolutions = runsOwnTests(testCase);
    const onTime = (seconds?: number): void => {
      if (!isOnSolutions) cpuSeconds = seconds;
    };
    const lab = new CaseLab(work, testCase, { limits, reach: work.reach, onTime });
    const sources = isOnSolutions ? work.sources : this.sourcesFor(testCase);
    try {
      const judge = kind.start(testCase.spec, lab, sources);
      return await use(async (index) => {
        cpuSeconds = undefined;
        const verdict = await judge(this.partOf(testCase, index), index);
        return { verdict: present(verdict, work.language, sources), cpuSeconds };
      });
    } finally {
      await lab.close();
    }
  }

  private partOf(testCase: Case, index: number): PlannedPart {
    const { plan, exercise } = this.work;
    return plan[exercise.cases.indexOf(testCase)]?.[index] as PlannedPart;
  }

  private sourcesFor({ hidden }: Pick<Case, 'hidden'>): SourceFile[] {
    return hidden ? this.all : this.visible;
  }

  private builtFor(testCase: Pick<Case, 'hidden'>): Built & { subject: Promise<Subject> } {
    const { work } = this;
    const sources = this.sourcesFor(testCase);
    let built = this.builds.get(sources);
    if (!built) {
      const { building, keeper } = startBuild(work, sources, work.reach);
      const ownTests = ownTestFiles(work.exercise, work.language.id);
      const subject = building.then(({ errors }) => ({
        languageId: work.language.id,
        sources,
        missing: work.missing.filter((path) => !ownTests.includes(path)),
        errors,
        classNames: classNames(work.exercise),
      }));
      subject.catch(() => {});
      this.builds.set(sources, (built = { building, keeper, subject }));
    }
    return built;
  }
}

/** The sources that a visible part is built from. */
export function visibleSources(
  work: Pick<Work, 'exercise' | 'language' | 'sources'>,
): SourceFile[] {
  const setup = work.exercise.languages[work.language.id] as LanguageSetup;
  return withoutHiddenDrivers(withoutOwnTests(work), setup);
}

/** A starter often holds a copy of a suite, for students to run. It is not code to build with. */
function withoutSuppliedSuites(sources: SourceFile[], plan: PlannedPart[][]): SourceFile[] {
  const suites = [...new Set(plan.flat().flatMap(({ test }) => test?.file ?? []))];
  return sources.filter((source) => source.origin !== 'course' || !isCopyOf(suites, source));
}

/** From every language's files, so that a script means the same for all of them. */
export function classNames(exercise: Exercise): string[] {
  return LANGUAGES.flatMap((language) => {
    const { files = [], optional = [], starter = [] } = exercise.languages[language.id] ?? {};
    return [...files, ...optional, ...starter.map(({ path }) => path)].map((path) =>
      language.classOfFile(posix.basename(path)),
    );
  });
}
