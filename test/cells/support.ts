import { extname } from 'node:path';
import { readExercise } from '../../graders/course/exercise';
import type { CellOutcome, Kernel, RunOptions } from '../../graders/model/notebook';
import { openKernel } from '../../graders/notebook/kernel';
import { dedent, type Files } from '../support/files';
import { courseWith, sharedGrader, submissionOf } from '../support/grade';

export interface Notebook {
  run(text: string, options?: RunOptions): Promise<CellOutcome>;
  /** What the cell printed and showed. It must pass. */
  show(text: string, fence?: string): Promise<string>;
  restart(): Promise<void>;
}

/** One session for the enclosing `describe`. The exercise asks for `expected`, by default all the files. */
export function notebookOn(files: Files, expected = Object.keys(files)): Notebook {
  const language = extname(expected[0]!) === '.java' ? 'java' : 'python';
  let kernel: Kernel;
  before(async () => {
    const course = courseWith({
      exercise: JSON.stringify({ languages: { [language]: { files: expected } } }),
      cases: '- { name: Style, manual: true }',
    });
    kernel = openKernel(sharedGrader(), await readExercise(course, 'sample'), submissionOf(files));
  });
  after(() => kernel.close());
  return {
    run: (text, options) => kernel.run({ fence: language, text: dedent(text) }, options),
    async show(text, fence = language) {
      const outcome = await kernel.run({ fence, text: dedent(text) });
      if (outcome.status !== 'passed') throw new Error(JSON.stringify(outcome));
      return outcome.output.trimEnd();
    },
    restart: () => kernel.restart(),
  };
}

/** The student's frames, then the cell's own line. */
export function placesOf({ explanation, line }: CellOutcome): string[] {
  return [
    ...(explanation?.trace ?? []).map((frame) => `${frame.file}:${frame.line}`),
    `cell:${line}`,
  ];
}
