// The entry point of a worker thread.

import { parentPort, workerData } from 'node:worker_threads';
import type { Subject } from '../cases/kind';
import type { Exercise } from '../model/exercise';
import { type LinkEnd, openLink } from '../session/link';
import type { Turn } from '../session/transcript';
import { Judge, listParts, type PartTask } from './judge';

/** `exercise` and `subject` come only when they differ from the last task's. */
export type Task = { exercise?: Exercise; subject?: Subject } & (
  { plan: true } | { part: PartTask; turns?: Turn[] } | { quit: true }
);

const link = openLink(workerData as LinkEnd);
let exercise: Exercise;
let judge: Judge;

parentPort?.on('message', async (task: Task) => {
  if ('quit' in task) process.exit();
  if (task.exercise) exercise = task.exercise;
  if (task.subject) judge = new Judge(exercise, task.subject, link);
  if ('plan' in task) return parentPort?.postMessage(listParts(exercise));
  const { part, turns } = task;
  parentPort?.postMessage(await (turns ? judge.batchEnds(part, turns) : judge.judge(part)));
});
parentPort?.postMessage('ready');
