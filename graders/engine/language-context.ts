import type { Build, Language, Toolchain } from '../languages/language';
import { GraderFault } from '../model/errors';
import type { Exercise, LanguageSetup } from '../model/exercise';
import type { CoverageCounters } from '../model/coverage-counters';
import { levelsUp } from '../model/paths';
import type { Files } from '../model/submission';
import { AgentKeeper } from '../runtime/host/agent-keeper';
import type { Watch } from '../runtime/host/watch';
import { diskUsageOf } from '../sandbox/folder/guarded-folder';
import type { Sandbox } from '../sandbox/sandbox';
import type { Gate } from './gate';

/** A source and what is compiled from it take no more than this many times its own room. */
const BUILD_GROWTH = 3;
const STEPS_PER_MB = 4;

/** All that it takes to build and run code for one exercise in one language. */
export interface LanguageContext {
  exercise: Exercise;
  language: Language;
  setup: LanguageSetup;
  toolchain: Toolchain;
  sandbox: Sandbox;
  gate: Gate;
  /** Whether other submissions are being graded right now. */
  isShared(): boolean;
  signal?: AbortSignal;
  /** Where a run for coverage gathers it. Such a run gives no marks, so no timeout is tried again. */
  reach?: CoverageCounters;
  /** What the code does will be shown to a student, so a visible part runs without what is hidden. */
  isWatched?: boolean;
  watch?: Watch;
  /** In a run that gives no marks, a part is stopped once it has asked this much of the code. */
  mostRequests?: number;
}

/** What sets one use of a runner apart from another. */
export type Purpose = Pick<LanguageContext, 'signal' | 'reach' | 'isWatched' | 'mostRequests'>;

/** Instrumented code is slower, and holds its counters. */
export function roomForCounters<L extends { seconds: number; memoryMB: number }>(limits: L): L {
  return { ...limits, seconds: 5 * limits.seconds, memoryMB: limits.memoryMB + 64 };
}

/** Data that lies above the working folder is no part of a build. */
export function dataToBuild({ data }: Files): Files['data'] {
  return data.filter(({ path }) => levelsUp(path) === 0);
}

/** Starts a build, and no process yet. With `reach`, it is instrumented and reports there. */
export function startBuild(
  context: LanguageContext,
  files: Files,
  reach = context.reach,
): AgentKeeper {
  const { language, setup, toolchain, gate } = context;
  const { sources } = files;
  const data = dataToBuild(files);
  let onReached: ((counters: number[]) => void) | undefined;
  const build = gate.together(async () => {
    if (!reach) return toolchain.build(sources, setup, data, context.watch?.probe);
    const measured = await toolchain.buildForCoverage?.(sources, setup, data);
    if (!measured) throw new GraderFault(`Coverage cannot be measured in ${language.name}.`);
    onReached = reach.add(measured.measured);
    return measured;
  });
  // A failure shows when the build is asked for.
  build.catch(() => {});
  return keeperFor(context, files, build, (counters) => onReached?.(counters));
}

export function keeperFor(
  context: LanguageContext,
  { sources, data }: Files,
  build: Promise<Build>,
  onReached?: (counters: number[]) => void,
): AgentKeeper {
  const { setup, toolchain, sandbox } = context;
  const suites = sources.filter(({ suite }) => suite);
  // An agent starts before its build ends, so the room for the build's files is an estimate.
  const bytes =
    diskUsageOf(data) + BUILD_GROWTH * diskUsageOf(sources.map(({ text }) => ({ bytes: text })));
  const above = data.filter(({ path }) => levelsUp(path) > 0);
  const depth = Math.max(0, ...above.map(({ path }) => levelsUp(path)));
  // A working folder that lies inside the writable one can be deleted by the code, so it is not reused.
  const withDataAbove = build.then((built) =>
    depth === 0 ? built : { ...built, files: [...built.files, ...above], processPerPart: true },
  );
  withDataAbove.catch(() => {});
  return new AgentKeeper({
    sandbox,
    runtime: toolchain.version,
    build: withDataAbove,
    startIn: Array(depth).fill('work').join('/'),
    extraDiskMB: Math.ceil((bytes / 2 ** 20) * STEPS_PER_MB) / STEPS_PER_MB,
    onReached,
    watch: context.watch,
    async command(limits) {
      if (suites.length === 0) return toolchain.agent(limits, setup);
      // It is the build that finds the test framework.
      await build;
      return toolchain.agent(limits, setup, suites);
    },
  });
}
