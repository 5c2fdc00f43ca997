import type { Build, Language, Toolchain } from '../languages/language';
import { GraderFault } from '../model/errors';
import type { Exercise, LanguageSetup } from '../model/exercise';
import type { Reach } from '../model/reach';
import type { SourceFile } from '../model/submission';
import type { Sandbox } from '../sandbox/sandbox';
import { AgentKeeper } from '../session/agent-keeper';
import type { Turns } from './attempts';

/** All that it takes to build and run code for one exercise in one language. */
export interface Workshop extends Turns {
  exercise: Exercise;
  language: Language;
  toolchain: Toolchain;
  sandbox: Sandbox;
}

export interface Built {
  building: Promise<Build>;
  keeper: AgentKeeper;
}

/** Instrumented code is slower, and holds its counters. */
export function roomForCounters<L extends { seconds: number; memoryMB: number }>(limits: L): L {
  return { ...limits, seconds: 5 * limits.seconds, memoryMB: limits.memoryMB + 64 };
}

/** Starts a build, and no process yet. With `reach`, it is instrumented and reports there. */
export function startBuild(shop: Workshop, sources: SourceFile[], reach?: Reach): Built {
  const { exercise, language, toolchain, sandbox, gate } = shop;
  const setup = exercise.languages[language.id] as LanguageSetup;
  let take: ((counters: number[]) => void) | undefined;
  const building = gate.together(async () => {
    if (!reach) return toolchain.build(sources, setup);
    const build = await toolchain.buildForCoverage?.(sources, setup);
    if (!build) throw new GraderFault(`Coverage cannot be measured in ${language.name}.`);
    take = reach.add(build.measured);
    return build;
  });
  // A failure shows when the build is asked for.
  building.catch(() => {});

  const suites = sources.filter(({ suite }) => suite);
  const keeper = new AgentKeeper(sandbox, toolchain, setup, building, {
    ...(suites.length > 0 && { suites }),
    onReached: (counters) => take?.(counters),
  });
  return { building, keeper };
}
