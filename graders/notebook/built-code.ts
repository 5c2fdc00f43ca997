import { ownErrors } from '../engine/explain';
import type { Grader } from '../engine/grader';
import { dataToBuild, type LanguageContext, setupOf } from '../engine/language-context';
import { visibleSources } from '../engine/submission-runner';
import type { Code } from '../intake/assemble';
import type { Build } from '../languages/language';
import type { Exercise, LanguageSetup } from '../model/exercise';
import type { CompileError } from '../model/result';
import type { Files } from '../model/submission';

/** One version of the student's code, built. It outlives the sessions that run it. */
export interface BuiltCode extends LanguageContext, Files {
  setup: LanguageSetup;
  build: Build;
  compileErrors: CompileError[];
}

export async function buildCode(
  grader: Grader,
  exercise: Exercise,
  code: Code,
): Promise<BuiltCode> {
  const context = await grader.contextFor(exercise, code.language);
  const sources = visibleSources(exercise, code);
  const setup = setupOf(context);
  const build = await context.toolchain.build(sources, setup, dataToBuild(code));
  const compileErrors = ownErrors(build.errors, sources);
  return { ...context, setup, sources, data: code.data, build, compileErrors };
}
