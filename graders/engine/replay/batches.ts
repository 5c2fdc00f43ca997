// Which requests of a transcript may be sent before the replies to earlier ones are in. Student
// code can read the agent's input, so a request must not give away a reply that is still awaited.
// It waits if it holds that reply's value, or if the check would have asked something else, or
// nothing, had the reply been different. We find that out by running the check on wrong replies.

import { type Link, NO_OUTPUT } from '../../runtime/protocol/link';
import type { Reply, Request, Wire } from '../../runtime/protocol/messages';
import { END, lineOf, type Turn } from '../../runtime/host/transcript';

/** Finding a batch costs two runs of the check. Past this many batches, requests go one at a time. */
const MOST_BATCHES = 200;
const ASTRAY = { ...NO_OUTPUT, stop: { ours: 'The check went another way.' } };

type Step = Omit<Turn, 'reply'> & { request: Request; reply: Reply };

/** Runs the check with its assertions switched off. */
export type Rehearse = (link: Link) => Promise<unknown>;

/** Where each batch ends, as a count of turns. */
export async function batchEnds(turns: Turn[], rehearse: Rehearse): Promise<number[]> {
  const steps = turns.map(stepOf);
  const ends: number[] = [];
  for (let start = 0; start < steps.length; start = ends.at(-1) as number) {
    let end = ends.length < MOST_BATCHES ? firstGiveaway(steps, start) : start + 1;
    for (const way of ['more', 'less'] as const) {
      if (end > start + 1) end = await firstDeparture(steps.slice(0, end), start, way, rehearse);
    }
    ends.push(Math.max(end, start + 1));
  }
  return ends;
}

function stepOf({ sent, printed, reply }: Turn): Step {
  const request = JSON.parse(sent.trimEnd().split('\n').at(-1) as string) as Request;
  return { sent, request, printed, reply: JSON.parse(reply) as Reply };
}

/** The first step from `start` whose request holds a value of an awaited reply, or rests on its numbering. */
function firstGiveaway(steps: Step[], start: number): number {
  const awaited = new Set<unknown>();
  const texts: string[] = [];
  const isAwaited = (atom: unknown): boolean =>
    awaited.has(atom) || (typeof atom === 'string' && texts.some((text) => atom.includes(text)));

  let lastHandle = 0;
  for (const [index, { sent, request, printed, reply }] of steps.entries()) {
    const passed = 'args' in request ? request.args : 'value' in request ? [request.value] : [];
    if (index > start && atomsOf(passed).some(isAwaited)) return index;

    const given = 'value' in reply ? [reply.value, reply.args ?? null] : [];
    const newest = Math.max(sent === END ? 0 : lastHandle, ...handlesIn(given));
    const isNewObject = newest > lastHandle && request.op !== 'new';
    lastHandle = newest;
    if (index < start) continue;
    if (isNewObject && steps[index + 1]?.sent !== END) return index + 1;
    for (const atom of [...atomsOf(given), ...atomsOf(printed.split('\n'))]) {
      if (typeof atom !== 'string') awaited.add(atom);
      else if (atom !== '') texts.push(atom);
    }
  }
  return steps.length;
}

/** The first step that the check does not ask for when the replies from `start` on are wrong. */
async function firstDeparture(
  steps: Step[],
  start: number,
  way: Way,
  rehearse: Rehearse,
): Promise<number> {
  let next = 0;
  let isAstray = false;
  const takes = (line: string): boolean => {
    isAstray ||= steps[next]?.sent.endsWith(line) !== true;
    if (!isAstray) next++;
    return !isAstray;
  };
  await rehearse((question) => {
    if ('finish' in question) takes(END);
    if (!('requests' in question)) return ASTRAY;
    if (question.fresh && next > 0) takes(END);
    if (!takes(question.requests.map(lineOf).join(''))) return ASTRAY;
    const step = steps[next - 1] as Step;
    const { printed, reply } = next > start ? wrongly(step, way, next) : step;
    return { stdout: printed, stderr: '', reply };
  });
  return next;
}

/** One way pushes every value up, each by its own amount, and the other pushes them all down. */
type Way = 'more' | 'less';

function wrongly(
  { request, printed, reply }: Step,
  way: Way,
  salt: number,
): Omit<Step, 'sent' | 'request'> {
  const wrong = (value: Wire): Wire => wrongValue(value, way, salt);
  const output = wrong(printed) as string;
  if ('done' in reply) return { printed: output, reply: { value: wrong(null) } };
  if (!('value' in reply) || request.op === 'new') return { printed: output, reply };
  if (request.op === 'next' && way === 'less') return { printed: output, reply: { done: true } };
  const args = reply.args?.map((arg) => arg && wrong(arg));
  return { printed: output, reply: { value: wrong(reply.value), ...(args && { args }) } };
}

function wrongValue(value: Wire, way: Way, salt: number): Wire {
  const isMore = way === 'more';
  const items = (list: Wire[]): Wire[] =>
    isMore ? [...list, list[0] ?? 0].map((item, at) => wrongValue(item, way, salt + at)) : [];
  if (value === null || (typeof value === 'object' && 'undefined' in value))
    return isMore ? salt : null;
  if (typeof value === 'boolean') return isMore ? !value : false;
  if (typeof value === 'string') return isMore ? `~${salt}~\n`.repeat(2) : '';
  if (Array.isArray(value)) return items(value);
  if (typeof value === 'object' && 'tuple' in value) return { tuple: items(value.tuple) };
  if (typeof value === 'object' && 'set' in value) return { set: items(value.set) };
  if (typeof value === 'object' && 'map' in value) return { map: isMore ? [[salt, salt]] : [] };
  if (typeof value === 'object' && 'handle' in value)
    return isMore ? { ...value, handle: -salt } : null;
  const [number = 0] = atomsOf(value) as number[];
  return { float: String(isMore ? 2 * Math.abs(number) + 1000 + salt : -1) };
}

/** The texts, numbers and booleans in a value. */
function atomsOf(value: Wire): unknown[] {
  if (value === null) return [];
  if (typeof value === 'string') return [value.trim().toLowerCase()];
  if (typeof value !== 'object') return [value];
  if ('int' in value) return [Number(value.int)];
  if ('float' in value) return [Number(value.float)];
  return within(value).flatMap(atomsOf);
}

function handlesIn(value: Wire): number[] {
  if (typeof value !== 'object' || value === null) return [];
  return 'handle' in value ? [value.handle] : within(value).flatMap(handlesIn);
}

function within(value: Extract<Wire, object>): Wire[] {
  if (Array.isArray(value)) return value;
  if ('as' in value) return [value.value];
  if ('set' in value) return value.set;
  if ('tuple' in value) return value.tuple;
  return 'map' in value ? value.map : 'object' in value ? value.object : [];
}
