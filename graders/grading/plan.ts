import { kindByKey } from '../cases';
import type { PlannedPart } from '../cases/kind';
import { CourseError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { JudgeThread } from './judge-thread';
import { CaseLab } from './lab';
import type { Workshop } from './workshop';

const LISTING_SECONDS = 60;

/** The parts that are the same in every language. */
export async function listParts(thread: JudgeThread, exercise: Exercise): Promise<PlannedPart[][]> {
  await thread.ready();
  const deadline = setTimeout(
    () =>
      thread.interrupt(
        `Loading the checks of ${exercise.id} did not finish. Look for an endless loop outside the tests.`,
      ),
    LISTING_SECONDS * 1000,
  );
  const outcome = await thread.plan(exercise).finally(() => clearTimeout(deadline));
  if ('problems' in outcome) throw new CourseError(outcome.problems);
  return outcome.parts;
}

/** Adds the parts that only the solutions in one language can tell. */
export async function completePlan(
  shop: Workshop,
  plan: PlannedPart[][],
): Promise<PlannedPart[][]> {
  const complete = [...plan];
  for (const [index, testCase] of shop.exercise.cases.entries()) {
    const kind = kindByKey(testCase.kind);
    if (!('plan' in kind)) continue;
    const lab = new CaseLab(shop, testCase);
    complete[index] = await kind.plan(testCase.spec, lab).finally(() => lab.close());
  }
  return complete;
}
