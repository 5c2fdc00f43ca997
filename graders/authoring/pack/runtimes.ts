// What another machine must install to grade an exercise as this one does.

import { commandOf, usesFramework } from '../../cases';
import type { Grader } from '../../engine/grader';
import { KNOWN_LANGUAGES } from '../../languages';
import type { PinnedRuntime } from '../../languages/authoring';
import { RuntimeMissing } from '../../model/errors';
import type { Exercise } from '../../model/exercise';

/** The programs of a tool case that Debian has in a package of the same name. */
const DEBIAN_TOOLS =
  /(?<![\w./-])(make|cmake|valgrind|cppcheck|clang-tidy|clang-format|shellcheck)(?![\w./-])/g;

export interface Runtimes {
  /** Node's major version. */
  node: number;
  pinned: PinnedRuntime[];
  /** For the languages whose version is the distribution's, and for tools. */
  debianPackages: string[];
}

/** The languages that an exercise defines are not among them. */
export async function runtimesOf(grader: Grader, exercise: Exercise): Promise<Runtimes> {
  const runsTests = exercise.cases.some(usesFramework);
  const node = Number.parseInt(process.versions.node);
  const runtimes: Runtimes = { node, pinned: [], debianPackages: [] };
  for (const [id, setup] of Object.entries(exercise.languages)) {
    const tools = exercise.cases.flatMap((one) => commandOf(one, id)?.match(DEBIAN_TOOLS) ?? []);
    runtimes.debianPackages.push(...new Set(tools));
    const language = KNOWN_LANGUAGES.find((known) => known.id === id);
    if (!language) continue;
    const { debianPackages = [], pin } = language.authoring();
    runtimes.debianPackages.push(...debianPackages);
    if (!pin) continue;
    const toolchain = (await grader.contextFor(exercise, language).catch(ifMissing))?.toolchain;
    const framework = async (): Promise<string | undefined> =>
      toolchain?.framework?.(setup).catch(ifMissing);
    runtimes.pinned.push(await pin(setup, { version: toolchain?.version, runsTests, framework }));
  }
  return runtimes;
}

function ifMissing(error: unknown): undefined {
  if (!(error instanceof RuntimeMissing)) throw error;
}
