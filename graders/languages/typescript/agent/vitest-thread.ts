// Runs in the thread that vitest starts for a test file, and extends vitest's own test runner.

import crypto from 'node:crypto';
import Module, { syncBuiltinESMExports } from 'node:module';
import { BroadcastChannel } from 'node:worker_threads';
import { HOOKS, isFault, NO_TIMEOUT } from '../program';
import * as chance from './chance';
import { relayNotices } from './exchange';
import { type Callable, replace, world } from './realm';
import { fileAt } from './runner';
import { hold } from './submission';
import type { Declared } from './test-ids';
import { Trial } from './trial';
import { type Briefing, CHANNEL, failureIn, type FromThread, type Reported } from './vitest';

/** A file, a block or a test. */
interface Task {
  name: string;
  mode: string;
  tasks?: Task[];
  timeout?: number;
  result?: { state: string; errors?: Reported[] };
}

/** Each is missing from some version. */
type Hook =
  'onBeforeTryTask' | 'onAfterTryTask' | 'onBeforeRunFiles' | 'onAfterRunFiles' | 'importFile';
type Base = { new (): object; prototype: Partial<Record<Hook, Callable>> };

interface Api {
  expect: unknown;
  assert: object;
  chai: { Assertion: { prototype: object } };
}

async function extend(base: Base, { expect, assert, chai }: Api): Promise<unknown> {
  const channel = new BroadcastChannel(CHANNEL);
  const tell = (message: FromThread): void => channel.postMessage(message);
  const { job, program, folder } = await new Promise<Briefing>((resolve) => {
    channel.onmessage = (event) => resolve((event as { data: Briefing }).data);
    tell({ wantsJob: true });
  });
  channel.unref();
  hold(program, { folder, isChild: true });
  relayNotices(tell);
  const trial = new Trial(job, tell);
  Reflect.set(world, HOOKS, trial.hooks);
  chance.install();
  chance.seedCrypto(crypto);
  syncBuiltinESMExports();
  // vitest leaves `require` to Node, which would read the source as it was handed in.
  replace(
    Module.prototype,
    '_compile',
    (compile) =>
      function (this: unknown, text: string, filename: string, ...rest: unknown[]) {
        const compiled = fileAt(filename)?.compiled;
        return compile.call(
          this,
          compiled && !isFault(compiled) ? compiled.code : text,
          filename,
          ...rest,
        );
      },
  );

  let chosen: Task | undefined;
  let stopClock = (): void => {};
  const runner: Base = class extends base {};
  const before = (name: Hook, own: (first: never) => void): void => {
    runner.prototype[name] = function (this: unknown, ...args) {
      own(args[0] as never);
      return base.prototype[name]?.apply(this, args);
    };
  };
  before('importFile', (filename: string) =>
    trial.begin(fileAt(filename), {
      global: world,
      expect,
      matchers: [chai.Assertion.prototype, assert],
    }),
  );
  before('onBeforeRunFiles', ([file]: [Task]) => {
    const [error] = file.result?.errors ?? [];
    if (error) trial.failToLoad(failureIn(error));
    else chosen = trial.choose(testsIn(file, [], false))?.test;
    if (!keepOnly(file, chosen)) file.mode = 'skip';
  });
  before('onBeforeTryTask', ({ timeout = 0 }: Task) => {
    stopClock = trial.startClock(timeout - NO_TIMEOUT, 'waits and work');
  });
  before('onAfterTryTask', () => stopClock());
  before('onAfterRunFiles', ([file]: [Task]) => {
    const hasRun = chosen?.result?.state === 'pass';
    // The snapshots of the tests that were left out look obsolete.
    const error = errorsIn(file).find(({ message }) => !message?.startsWith('Obsolete snapshots'));
    if (chosen) trial.finish({ hasRun, ...(error && { failure: failureIn(error) }) });
    tell({ reply: trial.reply });
  });
  return runner;
}

function testsIn(block: Task, outer: string[], isOff: boolean): (Declared & { test: Task })[] {
  return (block.tasks ?? []).flatMap((task) => {
    const titles = [...outer, task.name];
    // It is only a title, so nothing could switch it on.
    if (task.mode === 'todo') return [];
    const isSkipped = isOff || task.mode === 'skip';
    return task.tasks ? testsIn(task, titles, isSkipped) : { titles, isSkipped, test: task };
  });
}

function keepOnly(task: Task, test: Task | undefined): boolean {
  if (!task.tasks) return task === test;
  task.tasks = task.tasks.filter((inner) => keepOnly(inner, test));
  return task.tasks.length > 0;
}

/** A test that passed on a retry keeps its earlier errors. */
function errorsIn({ tasks = [], result }: Task): Reported[] {
  return [...tasks.flatMap(errorsIn), ...(result?.state === 'fail' ? (result.errors ?? []) : [])];
}

Reflect.set(world, HOOKS, extend);
