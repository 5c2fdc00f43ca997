// Student code shares a process with the agent, so nothing that an agent sends is taken on trust.

import { z } from 'zod';
import { MAX_VALUE_DEPTH, type Notice, type Reply, SHAPES } from './messages';

const FLOAT = /^(-?(\d+(\.\d*)?([eE][+-]?\d+)?|Infinity)|NaN)$/;

const only = z.strictObject;
const [text, whole, yes] = [z.string(), z.int(), z.literal(true)];
const value = z.custom((wire) => isWire(wire, 0));
const args = z.array(value).optional();
const frame = only({
  file: text,
  line: whole,
  column: whole.optional(),
  name: text.optional(),
  repeats: whole.optional(),
});
const trace = z.array(frame);
const thrown = only({
  types: z.array(text),
  message: text,
  trace,
  outcome: z.enum(['failed', 'skipped']).optional(),
  call: text.optional(),
  expected: text.optional(),
  actual: text.optional(),
});
const fault = only({
  status: z.enum(['error', 'exited', 'timeout', 'memory', 'limit', 'not-compiled', 'not-found']),
  message: text,
  trace: trace.optional(),
  wanted: text.optional(),
  found: z.array(text).optional(),
});
const score = z.number().optional();
const flag = yes.optional();
const handle = only({
  handle: whole,
  type: text.optional(),
  iterable: flag,
  record: flag,
  callable: flag,
  shape: z.enum(SHAPES).optional(),
});
const callback = only({ function: whole, arity: whole });
const cause = z.enum(['read', 'exit', 'broken', 'import', 'raise', 'stopped']);
const shown = z.union([text, whole]);
const variables = z.array(z.tuple([text, shown]));
const depth = whole.min(1);
const objects = z.array(
  only({
    id: whole,
    open: text,
    close: text,
    values: z.array(shown),
    names: z.array(text).optional(),
    isRecord: flag,
    between: text.optional(),
    more: whole.optional(),
  }),
);

/** Each is known by its first key. */
const MESSAGES = [
  only({ value, args, score }),
  only({ method: yes }),
  only({ ended: yes, reusable: z.boolean(), late: fault.optional() }),
  only({ thrown, args, score }),
  only({ stderr: text }),
  only({ reached: z.array(whole) }),
  only({
    step: whole,
    at: frame,
    depth,
    entered: flag,
    callers: trace.optional(),
    variables,
    objects,
  }),
  only({ returned: shown.nullable(), depth, objects }),
  only({ counted: whole }),
  only({ looping: trace, ms: whole }),
  only({ waiting: yes }),
  only({ callback: whole, args: z.array(value) }),
  only({ abandoned: only({ file: text, line: whole, cause, raised: text.optional() }) }),
  only({ statement: text.nullable() }),
  only({ unguarded: yes }),
  only({ peakMemoryMB: whole }),
  only({ importing: yes }),
  only({ importedMs: whole.min(0) }),
  only({ done: yes }),
  only({ exited: whole, thrown: thrown.optional(), trace: trace.optional(), score }),
  only({ fault, score }),
  only({ ready: yes }),
  only({ tampered: yes }),
  only({ broken: text }),
].map((schema) => ({ key: Object.keys(schema.shape)[0] as string, schema }));

/** Undefined unless the text is exactly one of the protocol's messages. */
export function parseMessage(json: string): Reply | Notice | undefined {
  try {
    const message = JSON.parse(json);
    const fits = MESSAGES.some(
      ({ key, schema }) => key in message && schema.safeParse(message).success,
    );
    return fits ? message : undefined;
  } catch {
    return undefined;
  }
}

/** Checked by hand, since a value may hold millions of items, or nest deeper than the stack. */
function isWire(wire: unknown, depth: number): boolean {
  if (typeof wire === 'number') return Number.isSafeInteger(wire);
  if (typeof wire !== 'object' || wire === null) return wire !== undefined;
  if (depth > MAX_VALUE_DEPTH + 1) return false;

  const areItems = (items: unknown): items is unknown[] =>
    Array.isArray(items) && items.every((item) => isWire(item, depth + 1));
  if (Array.isArray(wire)) return areItems(wire);
  if ('handle' in wire) return handle.safeParse(wire).success;
  if ('function' in wire) return callback.safeParse(wire).success;
  if (Object.keys(wire).length !== 1) return false;
  const { undefined: isUndefined, int, float, tuple, set, map } = wire as Record<string, unknown>;
  if (typeof int === 'string') return /^-?\d+$/.test(int);
  if (typeof float === 'string') return FLOAT.test(float);
  if (Array.isArray(map)) return map.every((entry) => areItems(entry) && entry.length === 2);
  return isUndefined === true || areItems(tuple ?? set);
}
