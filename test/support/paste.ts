import { expect } from 'chai';
import { languageById } from '../../graders/languages';
import type { Exercise } from '../../graders/model/exercise';
import type { PartResult, Result } from '../../graders/model/result';
import type { Submission } from '../../graders/model/submission';
import { openKernel } from '../../graders/notebook/kernel';
import { sharedGrader } from './grade';

/** Runs each part's steps and then its call in a new session, and gives what the calls showed. */
export async function paste(
  exercise: Exercise,
  submission: Submission,
  { language }: Result,
  parts: PartResult[],
): Promise<string[]> {
  const kernel = openKernel(sharedGrader(), exercise, submission);
  const { fence } = languageById(language!);
  const shown: string[] = [];
  try {
    for (const { steps = [], call = '', status } of parts) {
      await kernel.restart();
      const text = [...steps, call].join('\n');
      const { explanation, fault, output } = await kernel.run({ fence, text });
      // A shuffle in a cell has another seed, so a call that threw need not throw again.
      if (status !== 'error' || fault !== 'error')
        expect(explanation?.message, text).to.equal(undefined);
      shown.push(output.trimEnd().split('\n').at(-1)!);
    }
  } finally {
    await kernel.close();
  }
  return shown;
}
