import type { Notation } from '../../languages/language';
import type { Explanation } from '../../model/result';
import { shorten } from '../protocol/faults';
import type { Request, Shape, Target, Wire, WireHandle } from '../protocol/messages';

const FIRST_STEPS = 4;
const LAST_STEPS = 8;
/** A long test keeps its opening and this many of its latest steps. */
const KEPT_STEPS = 2000;
const ARGUMENT_LENGTH = 120;
const SECRET_STEPS = '… set-up that hidden rows use';
/** Words that could name a class, and that some language keeps for itself. */
const RESERVED =
  /^(case|class|double|enum|float|function|import|lambda|long|package|pass|return|switch|yield)$/;

type Action = Extract<Request, { op: 'new' | 'call' | 'apply' | 'get' | 'set' | 'show' }>;

export interface Step {
  action: Action;
  /** How much had been printed when it began. */
  printed: number;
  /** The variable that its result is known by, when that was a new object. */
  declares?: number;
  /** It could give a hidden row away, so it is never told. */
  isSecret?: boolean;
}

/** What has been asked of the student's code since state was last fresh, to be shown in their language. */
export class Steps {
  private readonly steps: Step[] = [];
  private dropped = 0;
  private readonly variables = new Map<number, { name: string; type: string }>();
  private readonly timesNamed = new Map<string, number>();

  constructor(
    private readonly notation: Notation,
    /** The check's functions, by their numbers on the wire. */
    private readonly functions: readonly unknown[],
  ) {}

  add(action: Action, printed: number, isSecret: boolean): Step {
    if (this.steps.length > 2 * KEPT_STEPS) {
      this.dropped += this.steps.splice(FIRST_STEPS, KEPT_STEPS).length;
    }
    const step = { action, printed, isSecret };
    this.steps.push(step);
    return step;
  }

  /** Gives a new object a variable: rook, rook2, rook3. */
  name({ handle, type = 'Object' }: WireHandle): void {
    const stem = type.replace(/^./, (first) => first.toLowerCase());
    const count = (this.timesNamed.get(stem) ?? 0) + 1;
    this.timesNamed.set(stem, count);
    const isFree = count === 1 && stem !== type && !RESERVED.test(stem);
    this.variables.set(handle, { type, name: isFree ? stem : stem + count });
  }

  /** The latest step, or the one that was under way when the output reached `offset`. */
  latest(offset = Infinity): Step | undefined {
    return this.steps.findLast(({ printed }) => printed <= offset);
  }

  /** A step as `call`, and those before it as `steps`. */
  retell(last: Step | undefined): Pick<Explanation, 'call' | 'steps'> {
    if (!last) return {};
    const all = this.steps.slice(0, this.steps.indexOf(last));
    // A run of secret steps is told as one line.
    const before = all.filter(({ isSecret }, index) => !isSecret || !all[index - 1]?.isSecret);
    const gap = before.length + this.dropped - FIRST_STEPS - LAST_STEPS;
    const told = (steps: Step[]): string[] =>
      steps.map((step) => (step.isSecret ? SECRET_STEPS : this.statement(step)));
    const steps =
      gap > 1
        ? [
            ...told(before.slice(0, FIRST_STEPS)),
            `… ${gap} more calls`,
            ...told(before.slice(-LAST_STEPS)),
          ]
        : told(before);
    const call = last.isSecret ? SECRET_STEPS : this.expression(last.action);
    return { ...(steps.length > 0 && { steps }), call };
  }

  /** The class and method that a step ran, where it ran one. */
  methodOf({ action }: Step): { className: string; name: string } | undefined {
    if (action.op === 'show') return { className: this.typeOf(action), name: 'toString' };
    return action.op === 'call'
      ? { className: this.typeOf(action.target), name: action.name }
      : undefined;
  }

  /** A value as the student's language writes it. */
  write(wire: Wire, length: number): string {
    return shorten(this.literal(wire, length), length);
  }

  private typeOf(target: Target): string {
    return 'class' in target ? target.class : (this.variables.get(target.handle)?.type ?? 'Object');
  }

  private statement({ action, declares }: Step): string {
    const variable = declares === undefined ? undefined : this.variables.get(declares);
    const expression = this.expression(action);
    return variable ? this.notation.declare(variable.name, variable.type, expression) : expression;
  }

  private expression(action: Action): string {
    const { notation } = this;
    const write = (wire: Wire): string => this.write(wire, ARGUMENT_LENGTH);
    switch (action.op) {
      case 'new':
        return notation.construct(action.class, action.args.map(write));
      case 'call':
        return notation.call(write(action.target), action.name, action.args.map(write));
      case 'apply':
        return `${write({ handle: action.handle })}(${action.args.map(write).join(', ')})`;
      case 'show':
        return notation.call(write({ handle: action.handle }), 'toString', []);
      case 'get':
        return `${write(action.target)}.${notation.member(action.name)}`;
      case 'set':
        return `${write(action.target)}.${notation.member(action.name)} = ${write(action.value)}`;
    }
  }

  private literal(wire: Wire, length: number): string {
    if (wire === null) return this.notation.null;
    if (typeof wire === 'boolean') return wire ? this.notation.true : this.notation.false;
    if (typeof wire === 'string') return JSON.stringify(shorten(wire, length));
    if (typeof wire === 'number') return String(wire);

    const item = (inner: Wire): string => this.write(inner, length);
    const entry = ([key, value]: [Wire, Wire]): string => `${item(key)}: ${item(value)}`;
    if (Array.isArray(wire)) return `[${wire.slice(0, length).map(item).join(', ')}]`;
    if ('tuple' in wire) {
      const items = wire.tuple.slice(0, length).map(item);
      return this.notation.tuple?.(items) ?? `[${items.join(', ')}]`;
    }
    if ('undefined' in wire) return 'undefined';
    if ('function' in wire) return String(this.functions[wire.function]).replace(/\s+/g, ' ');
    // Sorted, since hash order can differ between runs.
    if ('set' in wire) return `{${wire.set.map(item).sort().join(', ')}}`;
    if ('map' in wire) return `{${wire.map.map(entry).sort().join(', ')}}`;
    if ('object' in wire) return `{${wire.object.map(entry).join(', ')}}`;
    if ('int' in wire) return wire.int;
    if ('float' in wire) return wire.float;
    if ('class' in wire) return wire.class;
    if ('handle' in wire) return this.variables.get(wire.handle)?.name ?? 'an object';
    const maker = this.notation.makers?.[wire.as as Shape];
    if (maker) return `${maker}(${item(wire.value)})`;
    const isFloating = wire.as === 'double' || wire.as === 'float';
    return isFloating && typeof wire.value === 'number' ? `${wire.value}.0` : item(wire.value);
  }
}
