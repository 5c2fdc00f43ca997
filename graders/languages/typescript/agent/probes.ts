// Serves the probes of a build: counts steps and reports those that are wanted, and times loops.

import type { Frame } from '../../../model/result';
import { LoopTimer } from '../../../runtime/protocol/loop-timer';
import type { Request, StepPlan } from '../../../runtime/protocol/messages';
import type { Call, Probes, Readers } from '../probes';
import * as exchange from './exchange';
import * as failures from './failures';
import { isData, privateFields, readAll, snapshot } from './snapshots';

const MOST_CALLERS = 50;

interface Running extends Call, Required<Pick<Frame, 'file' | 'line' | 'name'>> {
  /** Its place in the stack, from 1, if it is there. */
  depth: number;
  isNew: boolean;
  /** What its variables held at its latest step that was reported. */
  held?: unknown[];
}

/** A variable is being read for a step, which is no use of it. */
export let isLooking = false;
let plan: StepPlan | undefined;
let isOn = false;
let count = 0;
/** Until this count, a step needs only to be counted. */
let due = 0;
let wasReported = false;
let stack: Running[] = [];

/** Told of each request, before it is served. */
export function follow(request: Request): void {
  if (request.op === 'reset') {
    plan = request.steps;
    [count, due, stack, wasReported] = [plan?.count ?? 0, 0, [], false];
  }
  isOn = plan !== undefined && (request.recorded ?? isOn);
}

export function counted(): { counted: number } | undefined {
  return plan && { counted: count };
}

export function probesFor(file: string): Probes {
  const callOf = (name: string): Running => ({ file, line: 1, name, depth: 0, isNew: true });
  return {
    top: callOf('<module>'),
    enter: (name) => resume(callOf(name)),
    leave,
    at,
    show,
    pause: (call: Running, value) => (pause(call), value),
    resume: (call: Running, value) => (resume(call), value),
    fields: ({ prototype }, read) => privateFields.set(prototype, read),
    loop: (line) => new LoopTimer(line, reportLoop),
  };
}

/** Calls above it have ended with an exception, or are waiting in a `for await`. */
function resume(call: Running): Running {
  if (stack[call.depth - 1] === call) stack.length = call.depth;
  else [call.depth, call.isNew] = [stack.push(call), true];
  return call;
}

function pause(call: Running): void {
  if (stack[call.depth - 1] !== call) return;
  while (stack.length >= call.depth) stack.pop();
}

function leave(call: Running): void {
  pause(call);
  if (!wasReported || !isOn || !call.held) return;
  const { values, objects } = snapshot([call.value, ...call.held]);
  const returned = 'value' in call ? (values[0] as string) : null;
  exchange.notify({ returned, depth: call.depth, objects });
}

function at(call: Running, line: number, again = false): boolean {
  if (stack[stack.length - 1] !== call) resume(call);
  if (again && call.line === line) return false;
  call.line = line;
  // Unwinding runs `catch` and `finally` blocks that a real exit would not.
  if (!isOn || exchange.isStopped) return false;
  const isWanted = ++count >= due && decide(plan as StepPlan, count - 1);
  if (!isWanted) call.isNew = false;
  return isWanted;
}

function decide({ head, tail, end }: StepPlan, index: number): boolean {
  if (index < head || (index >= tail && index < end)) return true;
  wasReported = false;
  // The count is told as it grows, so that a kill loses little of it.
  due = Math.min(Math.floor(count * 1.05), index < tail ? tail + 1 : Infinity);
  exchange.notify({ counted: count });
  return false;
}

function show(call: Running, ownReaders: Readers, sharedReaders: Readers): void {
  isLooking = true;
  const [own = [], shared = []] = [ownReaders, sharedReaders].map(readAll);
  isLooking = false;
  const isTop = call.name === '<module>';
  const locals = own.filter(([, value]) => !isTop || isData(value));
  const variables = [...locals, ...shared.filter(([, value]) => isData(value))];
  call.held = variables.map(([, value]) => value);
  const { values, objects } = snapshot(call.held);
  const pairs = variables.map(([name], index): [string, string] => [name, values[index] as string]);
  const callers = wasReported ? undefined : stack.slice(-1 - MOST_CALLERS, -1).reverse();
  exchange.notify({
    step: count - 1,
    at: frameOf(call),
    depth: call.depth,
    entered: call.isNew || undefined,
    callers: callers?.map(frameOf),
    variables: pairs,
    objects,
  });
  call.isNew = false;
  wasReported = true;
}

function frameOf({ file, line, name }: Running): Frame {
  return { file, line, name };
}

function reportLoop(line: number, ms: number): void {
  const [inner, ...callers] = failures.here();
  // A frame with no column names a line of the source.
  if (inner) exchange.notify({ looping: [{ ...inner, line, column: undefined }, ...callers], ms });
}
