// What `katabook coverage` loads when it runs.

import { join } from 'node:path';
import { readReference } from '../course/solutions';
import { measureCoverage } from '../coverage';
import type { FileGroup } from '../coverage/files';
import type { Grader } from '../grading/grader';
import { languagesOf } from '../languages';
import { conceal } from '../model/conceal';
import { RuntimeMissing, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { Submission } from '../model/submission';
import { renderCoverage } from '../reports/terminal/coverage';
import type { Context } from './context';
import { statusLine } from './progress';

export { writeCoverage } from '../coverage/files';

/** One piece of work to measure. */
export interface Job {
  exercise: Exercise;
  submission: Submission;
  folder: string;
  isReference: boolean;
}

/** Prints the table. Only JSON shows a score, so only JSON pays for grading. */
export async function measureJob(
  grader: Grader,
  { exercise, submission, folder, isReference }: Job,
  reveal: boolean,
  json: boolean | undefined,
  context: Context,
): Promise<{ result?: Result; group?: FileGroup }> {
  const hidden = reveal || isReference;
  const status = statusLine(context.terminal);
  const onCase = (name: string): void => status.show(`Measuring: ${name}`);
  const graded = json ? await grader.grade(exercise, submission) : undefined;
  const measured = await measureCoverage(grader, exercise, submission, { hidden, onCase }).finally(
    status.clear,
  );
  const result = graded && (reveal ? graded : conceal(graded));
  const whose = isReference ? `the ${submission.language} reference` : submission.student.name;
  if ('problem' in measured) {
    context.warn(`${exercise.id}: ${whose} has no coverage. ${measured.problem}`);
    return { result };
  }
  context.say(renderCoverage({ title: `${exercise.id}: ${whose}`, ...measured }, context.look));
  return {
    result: result && { ...result, coverage: measured.coverage },
    group: { label: `${exercise.id}/${measured.language}`, folder, files: measured.files },
  };
}

/** Those that this machine can measure: all of them, or else the first. */
export async function referenceJobs(
  grader: Grader,
  course: string,
  exercises: Exercise[],
  { language, isAll }: { language: string | undefined; isAll: boolean },
  context: Context,
): Promise<Job[]> {
  const passedOver = new Set<string>();
  const jobs: Job[] = [];
  let fallback: Job | undefined;
  for (const exercise of exercises) {
    for (const each of languagesOf(exercise).filter(({ id }) => id === (language ?? id))) {
      const submission = readReference(course, exercise.id, each.id);
      if (!submission) continue;
      const folder = join(course, 'solutions', exercise.id, each.id);
      const job = { exercise, submission, folder, isReference: true };
      fallback ??= job;
      const obstacle = await grader.toolchain(each).then(
        (toolchain) =>
          !toolchain.buildForCoverage && `Coverage cannot be measured in ${each.name}.`,
        (error) => error instanceof RuntimeMissing && error.message,
      );
      if (obstacle) passedOver.add(obstacle);
      else if (isAll) jobs.push(job);
      else return [job];
    }
  }
  if (!fallback) {
    throw new UsageError(
      `There is no ${language ? `${language} ` : ''}reference under solutions/ to measure. Give an exercise and the folder that holds the work.`,
    );
  }
  if (jobs.length === 0) return [fallback];
  for (const obstacle of passedOver) context.warn(`Warning: references were left out. ${obstacle}`);
  return jobs;
}
