import type { CompareOptions, Tolerance } from '../model/comparison';
import { asTuple } from '../model/tuple';
import { UNPAIRED } from './bipartite';
import { quote, snapToCharacter } from './excerpt';
import { firstLeftOver, pairUp, type MatchCriteria } from './matching';
import { describeTolerance, isNear, mustBeEqual, type Numeric } from './tolerance';
import { itemsOf, kindOf, showValue, showWithKind } from './value-kinds';

export interface ValueOptions extends Pick<CompareOptions, 'tolerance' | 'order'> {
  /** Whether a tuple and a list are different values. */
  tuples?: boolean;
  /** Words for a place in the given value, where indexes and keys would say less. */
  placeOf?(path: unknown[]): string | undefined;
}

/** Says how the values differ. Undefined if they match. */
export function compareValues(
  wanted: unknown,
  given: unknown,
  { tolerance, order, tuples = false, placeOf }: ValueOptions,
): string | undefined {
  const [expected, actual] = [withTuples(wanted, tuples), withTuples(given, tuples)];
  const comparer = new Comparer(tolerance);
  const kind = kindOf(expected);
  const anyOrder = order === 'any' && Array.isArray(expected) && kindOf(actual) === kind;
  const difference = anyOrder
    ? comparer.unordered(itemsOf(expected), itemsOf(actual), kind)
    : comparer.values(expected, actual);
  if (!difference) return undefined;
  const place =
    placeOf?.(difference.path) ?? difference.path.map((step) => `[${showValue(step)}]`).join('');
  const sentence = place ? `the values differ at ${place}: ${difference.say()}` : difference.say();
  return `${sentence[0]!.toUpperCase()}${sentence.slice(1)}.`;
}

/**
 * Turns tuples into lists unless `kept`. In keys and sets it always does, as no list can be there.
 */
function withTuples(value: unknown, kept: boolean): unknown {
  const kind = kindOf(value);
  if (kind === 'set') return new Set(itemsOf(value).map((item) => withTuples(item, false)));
  if (kind === 'map') {
    const entries = itemsOf(value) as MapEntry[];
    return new Map(entries.map(([key, item]) => [withTuples(key, false), withTuples(item, kept)]));
  }
  if (!Array.isArray(value)) return value;
  const items = value.map((item) => withTuples(item, kept));
  return kept && kind === 'tuple' ? asTuple(items) : items;
}

interface ValueDifference {
  /** Indexes and keys, from the outside in. */
  path: unknown[];
  /** Lazy, since pairing meets many differences and reports only one. */
  say(): string;
}

type MapEntry = [key: unknown, value: unknown];

const here = (say: () => string): ValueDifference => ({ path: [], say });

function inside(step: unknown, difference: ValueDifference): ValueDifference {
  return { ...difference, path: [step, ...difference.path] };
}

class Comparer {
  private readonly handles = new Map<unknown, number>();

  constructor(private readonly tolerance?: Tolerance) {}

  values(expected: unknown, actual: unknown): ValueDifference | undefined {
    if (expected === actual) return undefined;
    const kind = kindOf(expected);
    if (kind !== kindOf(actual)) {
      return here(() => `expected ${showWithKind(expected)} but got ${showWithKind(actual)}`);
    }
    switch (kind) {
      case 'null':
        return undefined;
      case 'boolean':
        return here(() => `expected ${expected} but got ${actual}`);
      case 'string':
        return here(() => contrastStrings(expected as string, actual as string));
      case 'number':
        return this.numbers(expected as Numeric, actual as Numeric);
      case 'list':
      case 'tuple':
        return this.lists(expected as unknown[], actual as unknown[]);
      case 'set':
        return this.unordered(itemsOf(expected), itemsOf(actual), 'set');
      case 'map':
        return this.maps(itemsOf(expected) as MapEntry[], itemsOf(actual) as MapEntry[]);
      case 'object':
        return here(() => 'expected one particular object but got another');
    }
  }

  unordered(expected: unknown[], actual: unknown[], noun: string): ValueDifference | undefined {
    const pairing = pairUp(expected, actual, this.criteria());
    const missing = pairing.indexOf(UNPAIRED);
    const extra = firstLeftOver(pairing, actual.length);
    if (missing < 0 && extra < 0) return undefined;
    return here(() => {
      const [wanted, found] = [expected[missing], actual[extra]];
      const show =
        missing < 0 || extra < 0 || kindOf(wanted) === kindOf(found) ? showValue : showWithKind;
      const faults = [];
      if (missing >= 0) {
        const hasSome = actual.some((item) => !this.values(wanted, item));
        faults.push(`${hasSome ? 'has too few of' : 'is missing'} ${show(wanted)}`);
      }
      if (extra >= 0) {
        const wantsSome = expected.some((item) => !this.values(item, found));
        faults.push(`${wantsSome ? 'has too many of' : 'should not have'} ${show(found)}`);
      }
      return `the ${noun} ${faults.join(' and ')}`;
    });
  }

  private numbers(expected: Numeric, actual: Numeric): ValueDifference | undefined {
    const { tolerance } = this;
    if (isNear(expected, actual, tolerance)) return undefined;
    return here(() => {
      const leeway =
        tolerance && !mustBeEqual(expected, actual) ? ` (${describeTolerance(tolerance)})` : '';
      return `expected ${showValue(expected)}${leeway} but got ${showValue(actual)}`;
    });
  }

  private lists(expected: unknown[], actual: unknown[]): ValueDifference | undefined {
    const lengths = (): string =>
      `${expected.length} ${expected.length === 1 ? 'item' : 'items'} but got ${actual.length}`;
    const shared = Math.min(expected.length, actual.length);
    for (let i = 0; i < shared; i++) {
      const difference = this.values(expected[i], actual[i]);
      if (!difference) continue;
      if (expected.length === actual.length) return inside(i, difference);
      const say = (): string => `${difference.say()} (also expected ${lengths()})`;
      return inside(i, { ...difference, say });
    }
    if (expected.length === actual.length) return undefined;
    return here(() =>
      shared < expected.length
        ? `expected ${lengths()}: the first one missing is ${showValue(expected[shared])}`
        : `expected ${lengths()}: the first extra one is ${showValue(actual[shared])}`,
    );
  }

  /** A key says which entry is meant, so a tolerance never applies to it. */
  private maps(expected: MapEntry[], actual: MapEntry[]): ValueDifference | undefined {
    const keyOf = ([key]: MapEntry): string => this.shapeOf(key, true);
    const { shapeOf, near } = this.criteria();
    const pairing = pairUp<MapEntry>(expected, actual, {
      shapeOf: (entry) => `${keyOf(entry)}:${shapeOf(entry[1])}`,
      near: near && { ...near, numbersOf: (entry) => numbersOf(entry[1]) },
    });
    const missing = expected[pairing.indexOf(UNPAIRED)];
    const extra = actual[firstLeftOver(pairing, actual.length)];
    if (!missing)
      return extra && here(() => `the map should not have the key ${showValue(extra[0])}`);

    const taken = new Set(pairing);
    const key = keyOf(missing);
    const sameKey = actual.find((entry, i) => !taken.has(i) && keyOf(entry) === key);
    if (sameKey) return inside(missing[0], this.values(missing[1], sameKey[1])!);
    return here(() =>
      extra && kindOf(extra[0]) !== kindOf(missing[0])
        ? `expected ${showWithKind(missing[0])} as a key but got ${showWithKind(extra[0])}`
        : `the map is missing the key ${showValue(missing[0])}`,
    );
  }

  private criteria(): MatchCriteria<unknown> {
    const { tolerance } = this;
    return {
      shapeOf: (value) => this.shapeOf(value, !tolerance),
      near: tolerance && { tolerance, numbersOf, fits: (a, b) => !this.values(a, b) },
    };
  }

  /** A key that equal values share. Unless `exact`, it leaves the numbers out. */
  private shapeOf(value: unknown, exact: boolean): string {
    const shapes = (): string[] => itemsOf(value).map((item) => this.shapeOf(item, exact));
    switch (kindOf(value)) {
      case 'number':
        if (!exact) return '#';
        // As a double, 2 ** 70 is written 1.1805916207174113e+21.
        return String(Number.isInteger(value) ? BigInt(value as number) : value);
      case 'list':
        return `[${shapes().join()}]`;
      case 'tuple':
        return `(${shapes().join()})`;
      case 'set':
        return `<${shapes().sort().join()}>`;
      case 'map': {
        const entries = (itemsOf(value) as MapEntry[]).map(
          ([key, item]) => `${this.shapeOf(key, true)}:${this.shapeOf(item, exact)}`,
        );
        return `{${entries.sort().join()}}`;
      }
      case 'object':
        if (!this.handles.has(value)) this.handles.set(value, this.handles.size);
        return `@${this.handles.get(value)}`;
      default:
        return JSON.stringify(value ?? null);
    }
  }
}

/** The numbers that have a fixed place in a value: not those inside a set or a map. */
function numbersOf(value: unknown): number[] {
  if (Array.isArray(value)) return value.flatMap(numbersOf);
  return typeof value === 'number' || typeof value === 'bigint' ? [Number(value)] : [];
}

function contrastStrings(expected: string, actual: string): string {
  let offset = 0;
  while (expected[offset] === actual[offset]) offset++;
  const from = offset < 30 ? 0 : snapToCharacter(expected, offset - 10);
  const show = (text: string): string => quote((from > 0 ? '…' : '') + text.slice(from));
  const contrast = `expected ${show(expected)} but got ${show(actual)}`;
  if (from > 0) return `${contrast} (they first differ at index ${offset})`;
  if (expected.toLowerCase() === actual.toLowerCase()) {
    return `${contrast}, which differs only in upper and lower case`;
  }
  const squeeze = (text: string): string => text.replace(/\s+/g, '');
  return squeeze(expected) === squeeze(actual)
    ? `${contrast}, which differs only in spacing`
    : contrast;
}
