import { ownErrors } from '../grading/explain';
import type { Grader } from '../grading/grader';
import { visibleSources } from '../grading/workbench';
import type { Build, Language, Toolchain } from '../languages/language';
import type { Exercise, LanguageSetup } from '../model/exercise';
import type { CompileError } from '../model/result';
import type { SourceFile } from '../model/submission';
import type { Sandbox } from '../sandbox/sandbox';

/** One version of the student's code, built. It outlives the sessions that run it. */
export interface Work {
  exercise: Exercise;
  language: Language;
  setup: LanguageSetup;
  sources: SourceFile[];
  sandbox: Sandbox;
  toolchain: Toolchain;
  build: Build;
  compileErrors: CompileError[];
}

export async function buildWork(
  grader: Grader,
  exercise: Exercise,
  code: Pick<Work, 'language' | 'sources'>,
): Promise<Work> {
  const { language } = code;
  const sources = visibleSources({ exercise, ...code });
  const setup = exercise.languages[language.id] as LanguageSetup;
  const [sandbox, toolchain] = await Promise.all([grader.sandbox(), grader.toolchain(language)]);
  const build = await toolchain.build(sources, setup);
  const compileErrors = ownErrors(build.errors, sources);
  return { exercise, language, setup, sources, sandbox, toolchain, build, compileErrors };
}
