import { measureCode } from '../coverage';
import type { Grader, KnowledgeStore } from '../grading/grader';
import { languageOf } from '../languages';
import { GraderFault } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { failureOf } from './failures';
import type { Task, Tasks } from './jobs';

/** Does a task with the calls that a local run makes. */
export async function perform(
  grader: Grader,
  exercise: Exercise,
  task: Task,
): Promise<Tasks[keyof Tasks]['gives']> {
  const language = languageOf(exercise, task.language);
  const { runtime } = await grader.settingOf(exercise, language);
  if (task.name === 'describe') return runtime;
  if (runtime !== task.runtime) {
    throw new GraderFault(
      `A worker has ${runtime}, and the class is graded with ${task.runtime}. Install the same on every worker.`,
    );
  }

  const { sources, missing, known } = task;
  const code = { language, sources, missing };
  if (task.name === 'measure') {
    const store: KnowledgeStore = { remember: (_, work) => work(known) };
    return { known, measurement: await measureCode(grader, exercise, code, { store }) };
  }
  return grader.examineCode(exercise, code, known).then(
    (parts) => ({ known, parts }),
    (error) => ({ known, failure: failureOf(error) }),
  );
}
