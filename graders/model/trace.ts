// A recording of one part, and how to read the stack and the variables at any step of it.

import { cellsOf } from './cells';
import type { Verdict } from './result';

/** One part's run, as `katabook trace --json` prints it. Every text in it is untrusted. */
export interface Trace {
  case: string;
  part: string;
  /** Whether steps were left out, as `gap` says. */
  cut: boolean;
  steps: TraceStep[];
  /** `omitted` steps ran before the step of index `at`, and were not kept. */
  gap?: { at: number; omitted: number };
  /** How the part ends when it is graded. */
  verdict?: Verdict;
  /** The recorded run ended otherwise than `verdict` says, as code that reads the clock may. */
  diverged?: true;
  language?: string;
  /** The text of each file that a step names, as it was run. */
  sources?: Record<string, string>;
  /** For each object that a variable reaches, its states in the order of the steps. */
  objects?: ObjectState[][];
}

/** A line of the student's own code, about to run. */
export interface TraceStep {
  /** As a result's frames name it. */
  file: string;
  /** In a Jupyter notebook, counting cells of every type. `line` then counts within the cell. */
  cell?: number;
  line: number;
  function: string;
  /** How many of the student's functions are running, this one included. */
  depth: number;
  /** Before the line runs, as the language writes them. Long values are shortened. */
  variables: Record<string, string>;
  /** From this step until the next. */
  printed: string;
  /** What this line itself printed, where that is not `printed`, as in `print(f())` and the last line of `f`. */
  printedByLine?: string;
  /** For the variables that have fields or items, their indexes in the trace's `objects`. */
  objects?: Record<string, number>;
  /** It is the first step of a call. */
  entered?: true;
  /** What the function returned, on its last step. */
  returned?: string;
  /** After the gap, or a step of another thread: where its callers stood, outermost first. */
  callers?: TraceStep[];
}

/** A text, or an index in the trace's `objects`. */
export type TraceValue = string | number;

/** What an object holds, from the step of index `from` until its next state. */
export interface ObjectState {
  from: number;
  /** What stands around its children when it is written, as `[` and `]`, or `Rook{` and `}`. */
  open: string;
  close: string;
  values: TraceValue[];
  /** Of its fields, or its keys. Absent for a sequence or a set. */
  names?: string[];
  /** Its `names` are those of fields, and not keys. */
  isRecord?: true;
  /** What stands between a name and its value. By default `=`. */
  between?: string;
  /** How many more children it has. */
  more?: number;
}

/** A variable, field or item, as it was at one step. */
export interface TraceVariable {
  name: string;
  value: string;
  /** For `childrenAt`. Absent where there is nothing to expand. */
  object?: number;
}

/** One of the calls that are running at a step. */
export interface TraceFrame extends Pick<TraceStep, 'file' | 'cell' | 'line' | 'function'> {
  variables: TraceVariable[];
}

/** A value's text leaves out further children once it is this long. */
const TEXT_LENGTH = 80;
const TEXT_DEPTH = 3;

/** The running functions at the step of this index, innermost first. */
export function stackAt(trace: Trace, index: number): TraceFrame[] {
  return runningSteps(trace.steps, index).map((step) => ({
    file: step.file,
    ...(step.cell !== undefined && { cell: step.cell }),
    line: step.line,
    function: step.function,
    // A caller's objects may have changed since it made its call.
    variables: Object.entries(step.variables).map(([name, text]) => {
      const isObject = step.objects !== undefined && Object.hasOwn(step.objects, name);
      return variableAt(trace, name, isObject ? (step.objects?.[name] as number) : text, index);
    }),
  }));
}

/** The step of this index, then the step at which each of its callers stands. */
export function runningSteps(steps: TraceStep[], index: number): TraceStep[] {
  const running: TraceStep[] = [];
  const keep = (step: TraceStep): void => {
    if (step.depth < (running.at(-1)?.depth ?? Infinity)) running.push(step);
  };
  for (let at = index; at >= 0 && running.at(-1)?.depth !== 1; at--) {
    const step = steps[at];
    if (!step) break;
    keep(step);
    if (step.callers) {
      step.callers.toReversed().forEach(keep);
      break;
    }
  }
  return running;
}

/** An object's fields or items, at the step of this index. */
export function childrenAt(trace: Trace, object: number, index: number): TraceVariable[] {
  const state = stateAt(trace, object, index);
  if (!state) return [];
  const children = state.values.map((value, at) =>
    variableAt(trace, state.names?.[at] ?? `[${at}]`, value, index),
  );
  return state.more ? [...children, { name: '…', value: `${state.more} more` }] : children;
}

/** A value on one line, at the step of this index. */
export function textAt(trace: Pick<Trace, 'objects'>, value: TraceValue, index: number): string {
  const write = (value: TraceValue, room: number, outer: number[]): string => {
    if (typeof value === 'string') return value;
    const state = stateAt(trace, value, index);
    if (!state) return '…';
    const isShown = outer.length < TEXT_DEPTH && !outer.includes(value);
    const pieces: string[] = [];
    room -= state.open.length;
    for (const [at, child] of state.values.entries()) {
      if (!isShown || room <= 0) break;
      const name = state.names ? `${state.names[at]}${state.between ?? '='}` : '';
      const piece = name + write(child, room - name.length, [...outer, value]);
      pieces.push(piece);
      room -= piece.length + 2;
    }
    if (state.more || pieces.length < state.values.length) pieces.push('…');
    return state.open + pieces.join(', ') + state.close;
  };
  return write(value, TEXT_LENGTH, []);
}

/** The lines of a step's file, or of its cell, so that `line - 1` is an index into them. */
export function linesOf(trace: Trace, { file, cell }: Pick<TraceStep, 'file' | 'cell'>): string[] {
  const text = trace.sources?.[file] ?? '';
  if (cell === undefined) return text.split(/\r\n?|\n/);
  return cellsOf(text).find(({ number }) => number === cell)?.lines ?? [];
}

function variableAt(trace: Trace, name: string, value: TraceValue, index: number): TraceVariable {
  const expands = typeof value === 'number' && stateAt(trace, value, index)?.values.length;
  return { name, value: textAt(trace, value, index), ...(expands && { object: value }) };
}

/** What an object holds at the step of this index. */
export function stateAt(
  { objects }: Pick<Trace, 'objects'>,
  object: number,
  index: number,
): ObjectState | undefined {
  const states = objects?.[object] ?? [];
  let [low, high] = [0, states.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((states[middle] as ObjectState).from <= index) low = middle + 1;
    else high = middle;
  }
  return states[low - 1];
}
