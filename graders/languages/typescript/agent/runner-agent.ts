// Serves a build whose suite runs on jest or vitest, in the place of agent.ts.

import type { Reply, Request } from '../../../runtime/protocol/messages';
import { isImplicit, type RunnerName } from '../program';
import * as channel from './channel';
import * as exchange from './exchange';
import * as failures from './failures';
import { jest } from './jest';
import * as keyboard from './keyboard';
import * as graph from './module-graph';
import * as output from './output';
import { type Job, laySuite, type Progress, type Runner } from './runner';
import { program } from './submission';
import type { Identity } from './test-ids';
import { vitest } from './vitest';

const RUNNERS: Record<RunnerName, Runner> = { jest, vitest };
/** What the runner may keep of earlier tests, which would count against a later one's memory. */
const MOST_KEPT_MB = 96;
const { cpuUsage, memoryUsage } = process;

let runner: Runner;
let reset: Job['reset'] = { op: 'reset', seed: 0 };
let recorded: boolean | undefined;
let heldAtFirst: number | undefined;
let runnerSince: NodeJS.CpuUsage | undefined;

export async function install(): Promise<void> {
  for (const part of [failures, output, graph]) part.install();
  runner = RUNNERS[program.runner as RunnerName];
  await runner.start();
}

export async function serve(request: Request): Promise<void> {
  recorded = request.recorded ?? recorded;
  switch (request.op) {
    case 'reset':
      reset = request;
      return output.reset();
    case 'input':
      return keyboard.type(request.text, request.end);
    case 'end': {
      const isClean = await runner.isReusable();
      const heldMB = memoryUsage.rss() / 2 ** 20;
      const reusable = isClean && heldMB < (heldAtFirst ??= heldMB) + MOST_KEPT_MB;
      return channel.send({ ended: true, reusable });
    }
    case 'tests':
      if (isImplicit(request.file)) return channel.send({ value: [] });
      return run({ file: request.file, reset, recorded });
    case 'test':
      return run({ file: request.file, test: JSON.parse(request.id) as Identity, reset, recorded });
    default:
      throw new failures.ProtocolError(`A ${program.runner} suite cannot serve ${request.op}.`);
  }
}

async function run(job: Job): Promise<void> {
  const answer = exchange.begin(false);
  let hasBegun = false;
  const listen = (progress: Progress): void => {
    hasBegun = true;
    tell(progress);
  };
  const settle = (reply: Reply): void => {
    tell({ runnerWorks: false });
    answer(reply);
  };
  // Once the student's code has run, it is the likely cause of a run that breaks off.
  const breakOff = (cause: string): void => {
    const message = `The code ended ${program.runner} before the test was over.`;
    settle(
      hasBegun
        ? { fault: { status: 'exited', message } }
        : { broken: `${program.runner} failed: ${cause}` },
    );
  };
  tell({ runnerWorks: true });
  laySuite();
  runner.run(job, listen).then(
    (reply) => (reply ? settle(reply) : breakOff('it ran no test file.')),
    (error: unknown) => breakOff(String(error)),
  );
  await exchange.answered();
}

function tell(progress: Progress): void {
  if (!exchange.isOpen) return;
  if (!('runnerWorks' in progress)) return exchange.notify(progress);
  if (progress.runnerWorks && !runnerSince) {
    runnerSince = cpuUsage();
    channel.send({ importing: true });
  } else if (!progress.runnerWorks && runnerSince) {
    const { user, system } = cpuUsage(runnerSince);
    runnerSince = undefined;
    channel.send({ importedMs: Math.round((user + system) / 1000) });
  }
}
