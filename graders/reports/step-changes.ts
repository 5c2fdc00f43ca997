// What each step of a trace changed, and which steps only repeat a loop.

import { stateAt, textAt, type Trace, type TraceStep, type TraceValue } from '../model/trace';

/** So many of a loop's turns are shown at its start, and at its end. */
const SHOWN = 2;
/** Fewer are not worth folding. Calls differ more from each other than turns do, unless they construct. */
const [FEWEST_TURNS, FEWEST_CALLS] = [2, 6];
const CONSTRUCTOR = /^(new |__init__$)/;

/** The steps from `from` until `to`, which are so many turns of a loop, or calls of a function. */
export interface Fold {
  from: number;
  to: number;
  count: number;
  of: 'turns' | 'calls';
}

/** Such as `count = 3` and `this.grid[1][2] = "X"`. */
export function changesAt(trace: Trace, index: number): string[] {
  const step = trace.steps[index] as TraceStep;
  if (index + 1 === trace.gap?.at) return [];
  const changes: string[] = [];
  const seen = new Set<number>();
  const compare = (path: string, object: TraceValue): void => {
    if (typeof object === 'string' || seen.has(object)) return;
    seen.add(object);
    const [before, after] = [index, index + 1].map((at) => stateAt(trace, object, at));
    // An object that is too far from every variable has no children on record.
    if (!before || !after || [before, after].some(({ values, more }) => more && !values.length))
      return;
    const sizes = [before, after].map(({ values, more = 0 }) => values.length + more);
    const hasFields = after.isRecord;
    if (!hasFields && sizes[0] !== sizes[1])
      return void changes.push(`${path} = ${textAt(trace, object, index + 1)}`);
    for (const [at, value] of after.values.entries()) {
      const name = after.names?.[at];
      const child = hasFields ? `${path}.${name}` : `${path}[${name ?? at}]`;
      const earlier = name === undefined ? at : (before.names?.indexOf(name) ?? -1);
      if (before.values[earlier] === value) compare(child, value);
      else if (!before.more || before.values[earlier] !== undefined)
        changes.push(`${child} = ${textAt(trace, value, index + 1)}`);
    }
  };

  const next = nextInCall(trace, index);
  const isSame = (name: string): boolean =>
    next?.objects?.[name] === step.objects?.[name] &&
    (step.objects?.[name] !== undefined || next?.variables[name] === step.variables[name]);
  for (const [name, text] of Object.entries(next?.variables ?? {}))
    if (!isSame(name)) changes.push(`${name} = ${text}`);
  for (const [name, object] of Object.entries(step.objects ?? {}))
    if (!next || isSame(name)) compare(name, object);
  return changes;
}

function nextInCall({ steps, gap }: Trace, index: number): TraceStep | undefined {
  const { depth } = steps[index] as TraceStep;
  let at = index + 1;
  while ((steps[at]?.depth ?? 0) > depth && at !== gap?.at) at++;
  const next = steps[at];
  return next?.depth === depth && !next.entered && !next.callers && at !== gap?.at
    ? next
    : undefined;
}

/** In order. A loop is a line that comes again within one call, or a function that is called again and again. */
export function foldsOf(trace: Trace): Fold[] {
  const kinds = [
    { of: 'calls', fewest: FEWEST_CALLS, again: recurrences(trace, 'calls') },
    { of: 'turns', fewest: FEWEST_TURNS, again: recurrences(trace, 'turns') },
  ] as const;
  /** For the first step of each turn or call that has been found, where the next one starts. */
  const nextStarts = kinds.map(() => new Map<number, number | undefined>());
  const folds = new Map<number, Fold>();
  const ends: number[] = [];
  const shown: Fold[] = [];
  for (let index = 0; index < trace.steps.length; index++) {
    const fold = folds.get(index);
    if (fold) index = shown[shown.push(fold) - 1]!.to;
    while ((ends.at(-1) ?? Infinity) <= index) ends.pop();
    for (const [kind, { of, fewest, again }] of kinds.entries()) {
      const known = nextStarts[kind]!;
      if (!known.has(index)) {
        const starts = [index];
        const limit = ends.at(-1) ?? Infinity;
        for (let at = again[index] ?? limit; at < limit; at = again[at] ?? limit) starts.push(at);
        starts.forEach((start, turn) => known.set(start, starts[turn + 1]));
        const [from = 0, to = 0] = [starts[SHOWN], starts.at(-SHOWN)];
        const count = starts.length - 2 * SHOWN;
        const constructs = CONSTRUCTOR.test(trace.steps[index]?.function ?? '');
        if (count >= (constructs ? FEWEST_TURNS : fewest)) folds.set(from, { from, to, count, of });
      }
      const end = known.get(index);
      if (end !== undefined) ends.push(end);
    }
  }
  return shown;
}

/** For each step, the next on the same line and at the same depth, while the caller stands still. */
function recurrences({ steps, gap }: Trace, of: Fold['of']): (number | undefined)[] {
  const again: (number | undefined)[] = [];
  let levels: Map<string, number>[] = [];
  for (const [index, { file, cell, line, depth, entered }] of steps.entries()) {
    if (index === gap?.at) levels = [];
    levels.length = Math.min(levels.length, entered && of === 'turns' ? depth : depth + 1);
    if (of === 'calls' && !entered) continue;
    const latest = (levels[depth] ??= new Map());
    const key = `${line} ${cell} ${file}`;
    if (latest.has(key)) again[latest.get(key) as number] = index;
    latest.set(key, index);
  }
  return again;
}
