import { measureCode } from '../coverage';
import type { OutcomeStore } from '../engine/cache';
import type { Grader } from '../engine/grader';
import { languageOf } from '../languages';
import { GraderFault } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { failureOf } from './failures';
import type { Task, Tasks } from './jobs';

/** Runs a task on a worker, through the same engine calls as a local run. */
export async function perform(
  grader: Grader,
  exercise: Exercise,
  task: Task,
): Promise<Tasks[keyof Tasks]['value']> {
  const language = languageOf(exercise, task.language);
  const { runtime } = await grader.settingOf(exercise, language);
  if (task.name === 'describe') return runtime;
  if (runtime !== task.runtime) {
    throw new GraderFault(
      `A worker has ${runtime}, and the class is graded with ${task.runtime}. Install the same on every worker.`,
    );
  }

  const { sources, data, missing, cached } = task;
  const code = { language, sources, data, missing };
  if (task.name === 'measure') {
    const store: OutcomeStore = { withEntry: (_, use) => use(cached) };
    return { cached, measurement: await measureCode(grader, exercise, code, { store }) };
  }
  return grader.runCode(exercise, code, cached).then(
    (cases) => ({ cached, cases }),
    (error) => ({ cached, failure: failureOf(error) }),
  );
}
