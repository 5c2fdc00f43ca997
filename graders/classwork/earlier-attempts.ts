import { hashOfSubmission } from '../engine/results';
import { lmsById } from '../lms';
import { instantOf } from '../lms/downloads/attempts';
import { withEarlierFiles } from '../lms/downloads/earlier-files';
import { ExerciseFiles } from '../lms/downloads/exercise-files';
import type { Enrolment } from '../model/class';
import type { Exercise } from '../model/exercise';
import type { Submission } from '../model/submission';
import type { KeptHandIn } from './kept-work';

/** Where attempts add up, completes each student's work from their attempts in other downloads. */
export async function addUpAttempts(enrolments: Enrolment[], exercise: Exercise): Promise<void> {
  const wanted = new ExerciseFiles(exercise);
  for (const { handIn, history = [] } of enrolments) {
    if (!handIn || !lmsById(handIn.system ?? '')?.attemptsAddUp) continue;
    const earlier = history
      .filter(({ system }) => system === handIn.system)
      .filter(({ submittedAt }) => instantOf(submittedAt) < instantOf(handIn.submittedAt))
      .sort((a, b) => instantOf(b.submittedAt) - instantOf(a.submittedAt));
    if (earlier.length === 0) continue;

    const { open, hashes } = handIn as KeptHandIn;
    handIn.open = async (): Promise<Submission> => {
      const own = await open();
      return { ...(await withEarlierFiles(own, earlier, wanted)), student: own.student };
    };
    const hash = hashOfSubmission(await handIn.open());
    if (!hashes.includes(hash)) hashes.push(hash);
  }
}
