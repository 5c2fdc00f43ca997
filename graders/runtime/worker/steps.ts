import type { Request, Wire, WireHandle } from '../protocol/messages';

/** Only this many of the latest steps keep a result that may be large. */
const STEPS_WITH_LARGE_RESULTS = 20;
const LONGEST_KEPT_TEXT = 2000;
/** Words that could name a class, and that some language or a loop keeps for itself. */
const RESERVED =
  /^(case|class|double|enum|float|function|i|import|lambda|list|long|package|pass|return|str|switch|text|yield)$/;

export type Action = Extract<
  Request,
  { op: 'new' | 'call' | 'apply' | 'get' | 'set' | 'show' | 'iterate' }
>;

export interface Step {
  action: Action;
  /** How much standard output there was when it began. */
  offset: number;
  /** What it wrote to standard output. */
  printed: string;
  /** Absent until it has returned, and once a large one is forgotten. */
  result?: { value: unknown; wire: Wire };
  /** The object that it returned. */
  gave?: number;
  gaveValue?: true;
  threw?: true;
}

export interface Variable {
  name: string;
  type: string;
  /** The step in whose result it was first seen, and the indexes that lead to it there. */
  origin?: { step: Step; path: number[] };
  /** A failure's message or values name it. */
  isMentioned?: true;
}

/** What has been asked of the student's code since state was last fresh, and what came of it. */
export class Steps {
  readonly all: Step[] = [];
  readonly variables = new Map<number, Variable>();
  /** The step that is under way, or was last. */
  current?: Step;
  private readonly timesNamed = new Map<string, number>();
  /** Where the steps that led up to the latest assertion begin and end. */
  private asserted = { start: 0, end: 0 };

  add(action: Action, offset: number): Step {
    const old = this.all.at(-STEPS_WITH_LARGE_RESULTS);
    if (old?.result && isLarge(old.result.wire)) delete old.result;
    this.all.push((this.current = { action, offset, printed: '' }));
    return this.current;
  }

  /** Gives a new object a variable: rook, rook2, rook3. */
  name({ handle, type = 'Object' }: WireHandle): void {
    const plain = /^[\p{L}_][\p{L}\p{N}_]*$/u.test(type) ? type : 'Object';
    const stem = plain.replace(/^./, (first) => first.toLowerCase());
    const count = (this.timesNamed.get(stem) ?? 0) + 1;
    this.timesNamed.set(stem, count);
    const isFree = count === 1 && stem !== plain && !RESERVED.test(stem);
    this.variables.set(handle, { type, name: isFree ? stem : stem + count });
  }

  /** Notes where the objects in a step's result came from. They have been named. */
  locate(wire: Wire, step: Step, path: number[] = []): void {
    if (typeof wire !== 'object' || wire === null) return;
    if ('handle' in wire) {
      const variable = this.variables.get(wire.handle);
      if (variable) variable.origin ??= { step, path };
    } else if (Array.isArray(wire) || 'tuple' in wire) {
      (Array.isArray(wire) ? wire : wire.tuple).forEach((item, index) => {
        if (typeof item === 'object') this.locate(item, step, [...path, index]);
      });
    }
  }

  /** Tells that the check has just asserted something. */
  noteAssertion(): void {
    const { end } = this.asserted;
    if (this.all.length > end) this.asserted = { start: end, end: this.all.length };
  }

  /** The steps that the latest assertion can be about. Where none was noted, the latest step alone. */
  recent(): Step[] {
    const { start, end } = this.asserted;
    return this.all.slice(end === this.all.length ? start : -1);
  }
}

function isLarge(wire: Wire): boolean {
  if (typeof wire === 'string') return wire.length > LONGEST_KEPT_TEXT;
  if (typeof wire !== 'object' || wire === null) return false;
  if (Array.isArray(wire)) return wire.length > 100 || wire.some(isLarge);
  return 'map' in wire || 'set' in wire || 'tuple' in wire;
}
