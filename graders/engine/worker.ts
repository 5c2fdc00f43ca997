// The entry point of a worker thread.

import { parentPort, workerData } from 'node:worker_threads';
import type { Subject } from '../cases/kind';
import type { Exercise } from '../model/exercise';
import type { Turn } from '../runtime/host/transcript';
import { type LinkEnd, openLink } from '../runtime/protocol/link';
import { watchReads } from './file-reads';
import { Judge, listParts, type PartPlace } from './judge';
import { batchEnds } from './replay/batches';

/** `exercise` and `subject` come only when they differ from the last task's. */
export type Task = { exercise?: Exercise; subject?: Subject } & (
  { plan: true } | { part: PartPlace; turns?: Turn[] }
);

const link = openLink((workerData as { end: LinkEnd }).end);
const takeReads = watchReads();
let exercise: Exercise;
let judge: Judge;

async function perform(task: Task | 'quit'): Promise<unknown> {
  if (task === 'quit') process.exit();
  if (task.exercise) exercise = task.exercise;
  if (task.subject) judge = new Judge(exercise, task.subject, link);
  if ('plan' in task) return listParts(exercise);
  const { part, turns } = task;
  if (turns) return batchEnds(turns, (madeUp) => judge.rehearse(part, madeUp));
  takeReads();
  return { ...(await judge.judge(part)), reads: takeReads() };
}

parentPort?.on('message', async (task) => parentPort?.postMessage(await perform(task)));
parentPort?.postMessage('ready');
