import { posix } from 'node:path';
import type { PlannedPart, Subject } from '../cases/kind';
import { LANGUAGES } from '../languages';
import type { Build, Language, Toolchain } from '../languages/language';
import type { Case, Exercise, LanguageSetup } from '../model/exercise';
import type { CompileError, PartResult } from '../model/result';
import { allPassed } from '../model/scoring';
import type { SourceFile } from '../model/submission';
import type { Sandbox } from '../sandbox/sandbox';
import { AgentKeeper } from '../session/agent-keeper';
import { hashOf } from '../system/hash';
import { ownErrors, polish } from './explain';
import { type PartBench, runPart } from './part-runner';

/** What is known of one submission's sources. It can be stored, and added to when a case changes. */
export interface Knowledge {
  build?: {
    notes: string[];
    compileErrors: CompileError[];
    /** Whether one of the exercise's own files has an error, rather than only a helper. */
    brokeOwnFile: boolean;
  };
  /** By `keyOfCase`. */
  parts: Record<string, PartResult[]>;
}

export interface Examination extends Pick<
  PartBench,
  'exercise' | 'thread' | 'gate' | 'hasCompany' | 'signal'
> {
  plan: PlannedPart[][];
  only?: string[];
  language: Language;
  toolchain: Toolchain;
  sandbox: Sandbox;
  sources: SourceFile[];
  missing: string[];
  /** Told of each case that is about to run. */
  onCase?(name: string): void;
}

const caseKeys = new WeakMap<Case, string>();

/** Everything about a case that can change what its parts find. Points and hints cannot. */
export function keyOfCase(testCase: Case): string {
  const { name, kind, spec, limits, inputs } = testCase;
  if (!caseKeys.has(testCase)) caseKeys.set(testCase, hashOf([name, kind, spec, limits, inputs]));
  return caseKeys.get(testCase) as string;
}

/** Each case's parts, in order. It runs only what `known` lacks, and adds to it as it goes. */
export async function examine(examination: Examination, known: Knowledge): Promise<PartResult[][]> {
  const { exercise, plan } = examination;
  const found = new Map<Case, PartResult[]>();
  const visibleSources = withoutHiddenDrivers(examination);
  const workbenches = new Map<SourceFile[], Workbench>();
  const workbenchFor = ({ hidden }: Case): Workbench => {
    const sources = hidden ? examination.sources : visibleSources;
    if (!workbenches.has(sources))
      workbenches.set(sources, new Workbench({ ...examination, sources }, known));
    return workbenches.get(sources) as Workbench;
  };

  const partsOf = async (testCase: Case): Promise<PartResult[]> => {
    const caseIndex = exercise.cases.indexOf(testCase);
    const planned = plan[caseIndex] ?? [];
    for (const required of exercise.cases.filter(({ name }) => testCase.requires.includes(name))) {
      if (!allPassed(await resolve(required)) && !required.void) {
        const message = `This was not run, because "${required.name}" has to pass first.`;
        return planned.map((part) => ({ ...part, status: 'blocked', message }));
      }
    }
    const key = keyOfCase(testCase);
    if (!known.parts[key]) examination.onCase?.(testCase.name);
    known.parts[key] ??= await workbenchFor(testCase).run(caseIndex, planned);
    return known.parts[key];
  };
  const resolve = async (testCase: Case): Promise<PartResult[]> => {
    if (!found.has(testCase)) found.set(testCase, await partsOf(testCase));
    return found.get(testCase) as PartResult[];
  };

  try {
    // Hidden cases go last, since a process that has seen one may not go on to a visible one.
    for (const testCase of exercise.cases.toSorted((a, b) => Number(a.hidden) - Number(b.hidden))) {
      if (examination.only?.includes(testCase.name) ?? true) await resolve(testCase);
    }
  } finally {
    await Promise.all([...workbenches.values()].map((workbench) => workbench.close()));
  }
  return exercise.cases.map((testCase) => found.get(testCase) ?? []);
}

/** Code in a visible part could print a driver's inputs. With none to hide, this is `sources` itself. */
export function withoutHiddenDrivers({
  exercise,
  language,
  sources,
}: Pick<Examination, 'exercise' | 'language' | 'sources'>): SourceFile[] {
  const { support } = exercise.languages[language.id] as LanguageSetup;
  const isHidden = ({ path, origin }: SourceFile): boolean =>
    origin === 'course' && support.some((file) => file.hidden && file.path === path);
  return sources.some(isHidden) ? sources.filter((source) => !isHidden(source)) : sources;
}

/** A submission's build and its process. */
class Workbench {
  private readonly keeper: AgentKeeper;
  private readonly ready: Promise<{ build: Build; bench: PartBench }>;

  constructor(
    private readonly examination: Examination,
    known: Knowledge,
  ) {
    const { exercise, language, toolchain, sandbox, sources, missing, gate } = examination;
    const setup = exercise.languages[language.id] as LanguageSetup;
    const building = gate.together(() => toolchain.build(sources, setup));
    const keeper = (this.keeper = new AgentKeeper(sandbox, toolchain, setup, building));
    keeper.startEarly(exercise.cases[0]?.limits ?? exercise.limits);

    this.ready = building.then((build) => {
      const { errors, notes } = build;
      const ownFiles = sources.filter(({ origin, helper }) => origin === 'student' && !helper);
      known.build = {
        notes,
        compileErrors: ownErrors(errors, sources),
        brokeOwnFile: ownErrors(errors, ownFiles).length > 0,
      };
      const subject: Subject = {
        languageId: language.id,
        sources,
        missing,
        errors,
        classNames: classNames(exercise),
      };
      return { build, bench: { ...examination, subject, keeper } };
    });
  }

  async run(caseIndex: number, planned: PlannedPart[]): Promise<PartResult[]> {
    const { language, sources } = this.examination;
    const { build, bench } = await this.ready;
    const parts: PartResult[] = [];
    for (const [index, part] of planned.entries()) {
      parts.push({
        ...part,
        ...polish(await runPart(bench, caseIndex, index, part), language, sources, build),
      });
    }
    return parts;
  }

  close(): Promise<void> {
    return this.keeper.close();
  }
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
