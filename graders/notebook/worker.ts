// The entry point of the thread that runs one session's `ts kata` cells.

import { parentPort, workerData } from 'node:worker_threads';
import { languageById } from '../languages';
import { type LinkEnd, openLink } from '../runtime/protocol/link';
import type { Script } from './compile-script';
import { type ScriptQuestion, ScriptRunner } from './script-runner';

export interface WorkerSetup {
  languageId: string;
  classNames: string[];
  seed: number;
}

const { end, languageId, classNames, seed } = workerData as WorkerSetup & { end: LinkEnd };
const link = openLink<ScriptQuestion>(end);
const runner = new ScriptRunner(link, languageById(languageId).notation, classNames, seed);

// A cell's frame lies beneath those of the stand-ins and of chai.
Error.stackTraceLimit = 50;
for (const stream of ['stdout', 'stderr'] as const) {
  process[stream].write = (text) => {
    link({ print: Buffer.from(text).toString(), stream });
    return true;
  };
}
process.on('uncaughtException', (error) => runner.failFromOutside(error));
process.on('unhandledRejection', (error) => runner.failFromOutside(error));

parentPort?.on('message', async (script: Script | 'quit') => {
  if (script === 'quit') process.exit();
  parentPort?.postMessage(await runner.run(script));
});
parentPort?.postMessage('ready');
