// The thread that rewrites the results folder from the marks. Each message asks for one rewriting.

import { parentPort, workerData } from 'node:worker_threads';
import { rescoreClass } from '../classwork/grade-class';
import { OutFolder } from '../classwork/out-folder';
import { earlierResults, RESULTS } from '../classwork/results-file';
import { readExercise } from '../course/exercise';
import { reasonOf } from '../model/errors';
import type { Rewritten, Where } from './live-class';
import { stampOf } from './reloader';

export type Rewriting = Rewritten | { error: string };

async function rewrite({ course, id, results }: Where): Promise<Rewritten> {
  const out = new OutFolder(results);
  const before = stampOf([out.path(RESULTS)]);
  const earlier = new Set(earlierResults(out, id).map((result) => JSON.stringify(result)));
  const exercise = await readExercise(course, id, undefined, { locks: false });
  const run = await rescoreClass({ course, exercise, out: results });
  const changed = run.results.filter((result) => !earlier.has(JSON.stringify(result)));
  return { changed, before, after: stampOf([out.path(RESULTS)]) };
}

parentPort?.on('message', () => {
  void rewrite(workerData as Where)
    .catch((error: unknown) => ({ error: reasonOf(error) }))
    .then((rewriting: Rewriting) => parentPort!.postMessage(rewriting));
});
