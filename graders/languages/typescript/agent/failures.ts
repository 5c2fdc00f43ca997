// Reads what was thrown, keeping only the frames of the submission's scripts.

import { sep } from 'node:path';
import { inspect, types } from 'node:util';
import type { Frame } from '../../../model/result';
import type { Fault, Thrown } from '../../../runtime/protocol/messages';
import { Unwind } from './exchange';
import { isObject, pristine, typeNames } from './realm';
import { folder } from './submission';

/** Before a source's path, in the name of its compiled code. `assert` would quote a real file's wrong line. */
export const SCRIPT_PREFIX = 'compiled:';

const MAX_FRAMES = 200;
const MAX_MESSAGE_LENGTH = 10_000;

const LIMITS = new Map<unknown, string>([
  ['ENOSPC', 'The code reached the disk limit: its working folder is full.'],
  ['EDQUOT', 'The code reached the disk limit: its working folder is full.'],
  ['EFBIG', 'The code reached the disk limit: a file grew too large.'],
  ['EMFILE', 'The code reached the limit on open files.'],
  ['EAGAIN', 'The code reached the limit on processes and threads.'],
  ['ERR_WORKER_INIT_FAILED', 'The code reached the limit on processes and threads.'],
]);
const OUT_OF_MEMORY =
  /^(Array buffer allocation failed|Invalid string length|\w+ maximum size exceeded)/;

/** The grader's mistake, or ours, and never the student's. */
export class ProtocolError extends Error {}

/** Thrown by the agent's own lookups, which have no student code above them to unwind. */
export class Refusal extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

const traces = new WeakMap<object, Frame[]>();
const marked = new WeakMap<object, Fault>();

export function install(): void {
  for (const errors of [Error, pristine.Error]) {
    errors.stackTraceLimit = MAX_FRAMES;
    errors.prepareStackTrace = (error, sites) => formatStack(error, sites);
  }
}

export function here(): Frame[] {
  return traceOf(new Error());
}

/** An error that the student's code may catch, and that is this fault if it does not. */
export function catchable(fault: Fault, code: string): Error {
  const error = Object.assign(new pristine.Error(fault.message), { code });
  marked.set(error, fault);
  return error;
}

export function thrown(error: unknown): Thrown {
  const types = isObject(error) ? typeNames(error) : [typeof error];
  return {
    types: types.length > 1 ? types.filter((name) => name !== 'Object') : types,
    message: messageOf(error)
      .slice(0, MAX_MESSAGE_LENGTH)
      .replaceAll(folder + sep, ''),
    trace: traceOf(error),
  };
}

/** Whether the student's code threw it, and a check may expect it. */
export function isOrdinary(error: unknown): boolean {
  return !(error instanceof Unwind) && !faultOf(error);
}

/** The fault that an exception stands for, unless it is an ordinary one. */
export function faultOf(error: unknown): Fault | undefined {
  if (!isObject(error)) return undefined;
  if (error instanceof Refusal || error instanceof Unwind) return error.fault;
  const known = marked.get(error);
  if (known || !types.isNativeError(error)) return known;

  const { types: names, message, trace } = thrown(error);
  if (names[0] === 'RangeError' && message === 'Maximum call stack size exceeded') {
    const message = 'There was a stack overflow: calls kept nesting and never returned.';
    return { status: 'error', message, trace };
  }
  if (names[0] === 'RangeError' && OUT_OF_MEMORY.test(message)) {
    return { status: 'memory', message: 'The code ran out of memory.', trace };
  }
  const limit = LIMITS.get(Object.getOwnPropertyDescriptor(error, 'code')?.value);
  return limit === undefined ? undefined : { status: 'limit', message: limit, trace };
}

/** For an exception that no caller can receive. `lead` says where it came from. */
export function uncaught(error: unknown, lead: string): Fault {
  const fault = faultOf(error);
  if (fault) return fault;
  const { types, message, trace } = thrown(error);
  return { status: 'error', message: `${lead} ${types[0]}: ${message}`, trace };
}

function traceOf(error: unknown): Frame[] {
  if (!isObject(error)) return [];
  // V8 formats a stack only when it is first read.
  quietly(() => (error as Error).stack);
  return traces.get(error) ?? [];
}

function formatStack(error: Error, sites: NodeJS.CallSite[]): string {
  const frames = sites.filter((site) => site.getFileName()?.startsWith(SCRIPT_PREFIX)).map(frameOf);
  traces.set(error, frames);
  const title = quietly(() => Error.prototype.toString.call(error)) ?? 'Error';
  // These line numbers are the compiled code's, so a stack that the student prints has none.
  const lines = frames.slice(0, 10).map(({ name }) => `    at ${name ?? '<anonymous>'}`);
  return [title, ...lines].join('\n');
}

function frameOf(site: NodeJS.CallSite): Frame {
  const name = site.getFunctionName();
  return {
    file: site.getFileName()?.slice(SCRIPT_PREFIX.length) ?? '',
    line: site.getLineNumber() ?? 0,
    column: site.getColumnNumber() ?? 1,
    name: name ? (site.isConstructor() ? `new ${name}` : name) : undefined,
  };
}

function messageOf(error: unknown): string {
  if (!isObject(error)) return String(error);
  const message = quietly(() => (error as Error).message);
  if (typeof message === 'string') return message;
  return quietly(() => inspect(error, { breakLength: Infinity, customInspect: false })) ?? '';
}

// What was thrown may be anything, such as an object whose getters throw in their turn.
function quietly<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
