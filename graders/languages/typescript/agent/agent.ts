// Holds one submission, and serves the requests that follow `load`.

import { join } from 'node:path';
import type { Reply, Request, Wire } from '../../../runtime/protocol/messages';
import * as calls from './calls';
import * as chance from './chance';
import * as channel from './channel';
import * as classes from './classes';
import * as environment from './environment';
import * as loop from './event-loop';
import * as exchange from './exchange';
import * as exits from './exits';
import * as failures from './failures';
import * as guards from './guards';
import { hooksFor, resetCounters } from './hooks';
import * as imports from './imports';
import * as streams from './input-streams';
import * as keyboard from './keyboard';
import * as libraries from './libraries';
import * as graph from './module-graph';
import * as modules from './modules';
import * as output from './output';
import * as probes from './probes';
import { pristine } from './realm';
import * as shared from './shared-state';
import * as statements from './statements';
import { folder, program } from './submission';
import * as suites from './suites';
import * as timers from './timers';
import * as values from './values';

export function install(): void {
  for (const part of [failures, chance, streams, output, exits, timers, environment])
    part.install();
  libraries.install(environment.load);
  for (const part of [graph, imports, loop, suites]) part.install();
  modules.install(hooksFor);
  values.install(callBack);
  reset();
  shared.watchGlobals(['console', ...program.shared.map(([name]) => name)]);
}

export async function serve(request: Request): Promise<void> {
  probes.follow(request);
  switch (request.op) {
    case 'load':
      throw new failures.ProtocolError('A submission is already loaded.');
    case 'eval':
      throw new failures.ProtocolError('TypeScript cells run in the grader.');
    case 'input':
      return keyboard.type(request.text, request.end);
    case 'return':
      throw new failures.ProtocolError('No callback is open.');
    case 'reset':
      return reset(request.seed);
    case 'end': {
      if (!(await loop.windDown())) shared.doubt();
      const late = exchange.takeLate();
      const counted = probes.counted();
      if (counted) channel.send(counted);
      return channel.send({ ended: true, reusable: shared.isUnchanged(), late });
    }
    case 'run':
      return run(request);
    case 'cellTest':
      throw new failures.ProtocolError('TypeScript has no Jupyter notebooks.');
    case 'tests':
    case 'test':
      return call(() => suites.perform(request));
    default:
      return call(() => calls.perform(request));
  }
}

function reset(seed?: number): void {
  exchange.takeLate();
  for (const part of [statements, guards, libraries, modules, values]) part.reset();
  for (const part of [keyboard, streams, output, exits]) part.reset();
  chance.reset(seed);
  resetCounters();
  environment.setArguments();
}

async function run(request: Extract<Request, { op: 'run' }>): Promise<void> {
  exchange.begin(true);
  const file = classes.findProgram(request.name);
  if (!file) return exchange.answer({ fault: classes.missingProgram(request.name) });
  guards.runAs(request, file.origin === 'course');
  environment.setArguments(join(folder, file.path), request.args);
  loop.watchMain(modules.runMain(file));
  await loop.untilAnswered();
}

async function call(perform: () => Reply | Promise<Reply>): Promise<void> {
  const answer = exchange.begin(false);
  // A promise may still call back, which it can do only while the request is open.
  const settle = (reply: Reply): void => {
    if (!values.hasFunctions()) return answer(reply);
    void Promise.resolve().then(() => pristine.nextTick(answer, reply));
  };
  const fail = (error: unknown): void => {
    if (!(error instanceof exchange.Unwind) || error.fault) settle(replyFor(error));
  };
  guards.guardAll();
  try {
    const reply = perform();
    if (reply instanceof Promise) reply.then(settle).catch(fail);
    else settle(reply);
  } catch (error) {
    fail(error);
  }
  if (exchange.isOpen) await loop.untilAnswered();
}

/** Blocks until the grader's function returns, and serves what that function asks meanwhile. */
function callBack(callback: number, args: Wire[]): values.Return {
  if (!exchange.isOpen) exchange.unwind();
  exchange.send({ callback, args });
  for (;;) {
    const request = channel.read();
    if (request.op === 'return') return request;
    if (request.op === 'end') exchange.withdraw(request);
    if (request.op === 'input') keyboard.type(request.text, request.end);
    else exchange.send(callWithin(request as calls.Call));
  }
}

function callWithin(call: calls.Call): Reply {
  let reply: Reply | Promise<Reply>;
  try {
    reply = calls.dispatch(call) ?? { broken: `A callback cannot ask for ${call.op}.` };
  } catch (error) {
    reply = replyFor(error);
  }
  if (reply instanceof Promise) reply.catch(() => undefined);
  // The code has exited or reached broken code, and that was the reply.
  if (!exchange.isOpen) exchange.unwind();
  if (!(reply instanceof Promise)) return reply;
  const message =
    'The code gave a promise to a function that it was calling, which cannot wait for it.';
  return { fault: { status: 'error', message } };
}

function replyFor(error: unknown): Reply {
  if (error instanceof failures.ProtocolError) return { broken: error.message };
  const fault = failures.faultOf(error);
  if (fault?.status === 'memory') shared.doubt();
  return fault ? { fault } : { thrown: failures.thrown(error) };
}
