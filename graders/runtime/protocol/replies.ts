// Student code shares a process with the agent, so nothing that an agent sends is taken on trust.

import { MAX_VALUE_DEPTH, type Notice, type Reply } from './messages';

const AGENT_STATUSES = [
  'error',
  'exited',
  'timeout',
  'memory',
  'limit',
  'not-compiled',
  'not-found',
];
const FLOAT = /^(-?(\d+(\.\d*)?([eE][+-]?\d+)?|Infinity)|NaN)$/;

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === 'string';
const isTrue: Check = (value) => value === true;
const isWhole: Check = Number.isSafeInteger;
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const shaped = (shape: Record<string, Check>): Check => {
  const checks = Object.entries(shape);
  return (value) =>
    isObject(value) &&
    checks.every(([key, check]) => check(value[key])) &&
    Object.keys(value).every((key) => Object.hasOwn(shape, key));
};

const isTrace = listOf(
  shaped({
    file: isText,
    line: isWhole,
    column: optional(isWhole),
    name: optional(isText),
    repeats: optional(isWhole),
  }),
);
const isThrown = shaped({
  types: listOf(isText),
  message: isText,
  trace: isTrace,
  outcome: optional((outcome) => outcome === 'failed' || outcome === 'skipped'),
  expected: optional(isText),
  actual: optional(isText),
});
const isFault = shaped({
  status: (status) => AGENT_STATUSES.includes(status as string),
  message: isText,
  trace: optional(isTrace),
  wanted: optional(isText),
  found: optional(listOf(isText)),
});
const isHandle = shaped({
  handle: isWhole,
  type: optional(isText),
  iterable: optional(isTrue),
  record: optional(isTrue),
  callable: optional(isTrue),
});
const isFunction = shaped({ function: isWhole, arity: isWhole });
const isAbandoned = shaped({
  file: isText,
  line: isWhole,
  cause: (cause) => ['read', 'exit', 'broken', 'import'].includes(cause as string),
});
const isValue: Check = (value) => isWire(value, 0);
const isArgs = optional(listOf(isValue));

const MESSAGES = [
  shaped({ value: isValue, args: isArgs }),
  shaped({ method: isTrue }),
  shaped({
    ended: isTrue,
    reusable: (value) => typeof value === 'boolean',
    late: optional(isFault),
  }),
  shaped({ thrown: isThrown, args: isArgs }),
  shaped({ stderr: isText }),
  shaped({ reached: listOf(isWhole) }),
  shaped({ waiting: isTrue }),
  shaped({ callback: isWhole, args: listOf(isValue) }),
  shaped({ abandoned: isAbandoned }),
  shaped({ unguarded: isTrue }),
  shaped({ peakMemoryMB: isWhole }),
  shaped({ done: isTrue }),
  shaped({ exited: isWhole, thrown: optional(isThrown), trace: optional(isTrace) }),
  shaped({ fault: isFault }),
  shaped({ ready: isTrue }),
  shaped({ broken: isText }),
];

/** Undefined unless the text is exactly one of the protocol's messages. */
export function parseMessage(json: string): Reply | Notice | undefined {
  let message: unknown;
  try {
    message = JSON.parse(json);
  } catch {
    return undefined;
  }
  return MESSAGES.some((check) => check(message)) ? (message as Reply | Notice) : undefined;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function isWire(value: unknown, depth: number): boolean {
  if (typeof value === 'number') return Number.isSafeInteger(value);
  if (typeof value !== 'object' || value === null) return value !== undefined;
  if (depth > MAX_VALUE_DEPTH + 1) return false;

  const areItems: Check = listOf((item) => isWire(item, depth + 1));
  if (!isObject(value)) return areItems(value);
  if ('handle' in value) return isHandle(value);
  if ('function' in value) return isFunction(value);
  if (Object.keys(value).length !== 1) return false;
  if ('undefined' in value) return isTrue(value.undefined);
  if ('tuple' in value) return areItems(value.tuple);
  if (typeof value.int === 'string') return /^-?\d+$/.test(value.int);
  if (typeof value.float === 'string') return FLOAT.test(value.float);
  if ('set' in value) return areItems(value.set);
  return listOf((entry) => areItems(entry) && (entry as unknown[]).length === 2)(value.map);
}
