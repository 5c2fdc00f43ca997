// The annotations and decorators of tests, read from their text. A case's points must be known
// before anything runs, so this comes first, and the listing on the reference then checks it.

import type { SyntaxNode } from './tree';

/** An annotation or a decorator. A value with no key has its place as one, from `0`. */
export interface Mark {
  name: string;
  values: Record<string, string>;
}

export interface WrittenClass {
  name: string;
  parents: string[];
  /** False for one whose tests run only in the classes that extend it. */
  runs: boolean;
  marks: Mark[];
  tests: { name: string; marks: Mark[] }[];
}

/** Each test's marks with those of its class, once for every class that runs it. */
export function marksOfTests(classes: WrittenClass[]): Mark[][] {
  return classes
    .filter(({ runs }) => runs)
    .flatMap((owner) => {
      const tests = lineageOf(owner, classes).flatMap((one) => one.tests.toReversed());
      return tests
        .filter((test) => tests.find(({ name }) => name === test.name) === test)
        .map(({ marks }) => [...marks, ...owner.marks]);
    });
}

/** The class, then those that it extends. */
export function lineageOf(owner: WrittenClass, classes: WrittenClass[]): WrittenClass[] {
  const found = new Set([owner]);
  for (const { parents } of found)
    for (const other of classes) if (parents.includes(other.name)) found.add(other);
  return [...found];
}

const MAX_DEPTH = 20;
const OPERATIONS: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
};

/** A literal, a named constant, or arithmetic on those. Anything else gives `NaN`. */
export function valueOf(
  node: SyntaxNode | undefined,
  constants: Map<string, SyntaxNode | undefined>,
  depth = 0,
): string {
  if (!node || depth > MAX_DEPTH) return 'NaN';
  const inner = (other?: SyntaxNode): string => valueOf(other, constants, depth + 1);
  if (node.type.startsWith('string')) return node.text.replace(/^\w*(['"])(.*)\1$/s, '$2');
  if (node.type.startsWith('parenthesized')) return inner(node.children[0]);
  if (node.type.startsWith('binary')) {
    const [left, right] = [inner(node.field('left')), inner(node.field('right'))];
    return String(OPERATIONS[node.tokens[0] ?? '']?.(Number(left), Number(right)) ?? NaN);
  }
  if (/^[-.\d]/.test(node.text)) return String(parseFloat(node.text.replaceAll('_', '')));
  return inner(constants.get(lastName(node)));
}

/** `c` of `a.b.c`, or of `a.b.c<T>`. */
export function lastName({ text }: SyntaxNode): string {
  return text.replace(/<[^]*/, '').split('.').at(-1)?.trim() ?? '';
}
