import { withoutOwnTests } from '../cases';
import { withoutHiddenDrivers } from '../cases/common/sources';
import { ownErrors } from '../engine/explain';
import type { Grader } from '../engine/grader';
import { dataToBuild, type LanguageContext } from '../engine/language-context';
import type { Code } from '../intake/assemble';
import type { Build } from '../languages/language';
import type { Exercise } from '../model/exercise';
import type { CompileError } from '../model/result';
import type { Files } from '../model/submission';

/** One version of the student's code, built. It outlives the sessions that run it. */
export interface BuiltCode extends LanguageContext, Files {
  build: Build;
  compileErrors: CompileError[];
}

export async function buildCode(
  grader: Grader,
  exercise: Exercise,
  code: Code,
): Promise<BuiltCode> {
  const context = await grader.contextFor(exercise, code.language);
  const sources = withoutHiddenDrivers(withoutOwnTests({ exercise, ...code }), context.setup);
  // A cell cannot run a second time to show where it is stuck.
  const build = await context.toolchain.build(sources, context.setup, dataToBuild(code), 'loops');
  const compileErrors = ownErrors(build.errors, sources);
  return { ...context, sources, data: code.data, build, compileErrors };
}
