// Maximum matching in a bipartite graph whose edges are too many to list.

/** For each expected item, the index of its actual one, or `UNPAIRED`. */
export type Pairing = Int32Array;
export const UNPAIRED = -1;

export type Window = [from: number, to: number];

interface Graph {
  actualCount: number;
  /** The only actual items that can fit this expected one. */
  windowOf(expected: number): Window;
  fits(expected: number, actual: number): boolean;
}

/** Grows a pairing, in place, until no larger one exists. */
export function pairAsManyAsPossible(pairing: Pairing, graph: Graph): void {
  const matcher = new Matcher(pairing, graph);
  let waiting = unpairedOf(pairing).filter((expected) => !matcher.takeFree(expected));
  // The searches of one round share their visited set, which keeps the round linear.
  for (let before = Infinity; waiting.length > 0 && waiting.length < before;) {
    const unvisited = new RemainingItems(graph.actualCount);
    before = waiting.length;
    waiting = waiting.filter((expected) => !matcher.augment(expected, unvisited));
  }
}

/** Grows a pairing, in place, but gives up at the first item that cannot have a partner. */
export function pairUntilStuck(pairing: Pairing, graph: Graph): void {
  const matcher = new Matcher(pairing, graph);
  for (const expected of unpairedOf(pairing)) {
    if (matcher.takeFree(expected)) continue;
    if (!matcher.augment(expected, new RemainingItems(graph.actualCount))) return;
  }
}

function unpairedOf(pairing: Pairing): number[] {
  return [...pairing.keys()].filter((expected) => pairing[expected] === UNPAIRED);
}

/** An expected item on a path, which would give its partner to the step before it. */
interface Step {
  expected: number;
  yields?: { actual: number; to: Step };
}

class Matcher {
  private readonly owners: Int32Array;
  private readonly free: RemainingItems;

  constructor(
    private readonly pairing: Pairing,
    private readonly graph: Graph,
  ) {
    this.owners = new Int32Array(graph.actualCount).fill(UNPAIRED);
    this.free = new RemainingItems(graph.actualCount);
    pairing.forEach((actual, expected) => actual !== UNPAIRED && this.pair(expected, actual));
  }

  takeFree(expected: number): boolean {
    const [actual] = this.fitting(expected, this.free);
    if (actual !== undefined) this.pair(expected, actual);
    return actual !== undefined;
  }

  /** Searches breadth first for an augmenting path from `root`, and applies it. */
  augment(root: number, unvisited: RemainingItems): boolean {
    const queue: Step[] = [{ expected: root }];
    for (const step of queue) {
      for (const actual of this.fitting(step.expected, unvisited)) {
        unvisited.remove(actual);
        const next = { expected: this.owners[actual]!, yields: { actual, to: step } };
        queue.push(next);
        if (next.expected !== UNPAIRED) continue;
        for (let move: Step['yields'] = next.yields; move; move = move.to.yields)
          this.pair(move.to.expected, move.actual);
        return true;
      }
    }
    return false;
  }

  private *fitting(expected: number, pool: RemainingItems): Generator<number> {
    const [start, end] = this.graph.windowOf(expected);
    for (let i = pool.next(start); i < end; i = pool.next(i + 1))
      if (this.graph.fits(expected, i)) yield i;
  }

  private pair(expected: number, actual: number): void {
    this.pairing[expected] = actual;
    this.owners[actual] = expected;
    this.free.remove(actual);
  }
}

/** The numbers from 0 to a size, which can be scanned without passing over the removed ones. */
class RemainingItems {
  private readonly links: Int32Array;

  constructor(size: number) {
    this.links = new Int32Array(size + 1).map((_, i) => i);
  }

  remove(item: number): void {
    this.links[item] = item + 1;
  }

  /** The first remaining number at or after `from`, or the size if there is none. */
  next(from: number): number {
    const { links } = this;
    let item = from;
    while (links[item] !== item) {
      links[item] = links[links[item]!]!;
      item = links[item]!;
    }
    return item;
  }
}
