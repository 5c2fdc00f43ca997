import { measureCoverage } from '../coverage';
import type { Grader, KnowledgeStore } from '../grading/grader';
import { languageOf } from '../languages';
import type { Exercise } from '../model/exercise';
import { failureOf } from './failures';
import type { Task, Tasks } from './jobs';

/** Does a task with the calls that a local run makes. */
export async function perform(
  grader: Grader,
  exercise: Exercise,
  task: Task,
): Promise<Tasks[keyof Tasks]['gives']> {
  if (task.name === 'measure') {
    const { submission, known } = task;
    const store: KnowledgeStore = { remember: (_, work) => work(known) };
    return { known, measurement: await measureCoverage(grader, exercise, submission, { store }) };
  }

  const language = languageOf(exercise, task.language);
  const { runtime } = await grader.settingOf(exercise, language);
  if (task.name === 'describe') return runtime;

  const { sources, missing, known } = task;
  if (runtime !== task.runtime) {
    const reason = `A worker has ${runtime}, and the class is graded with ${task.runtime}. Install the same on every worker.`;
    return { known, failure: { reason } };
  }
  return grader.examineCode(exercise, { language, sources, missing }, known).then(
    (parts) => ({ known, parts }),
    (error) => ({ known, failure: failureOf(error) }),
  );
}
