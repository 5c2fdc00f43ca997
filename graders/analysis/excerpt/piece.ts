import type { SyntaxNode } from '../tree';

export interface KnownTest {
  name: string;
  /** The titles, or the names of classes and method, outermost first. */
  path: string[];
  hidden: boolean;
}

/** A syntax node that is kept or removed as a whole, apart from its inner pieces. */
export interface Piece {
  node: SyntaxNode;
  /**
   * When it is kept, provided that the piece around it is:
   * - `always`;
   * - `never`: a hidden test;
   * - `named`: if kept code names it;
   * - `unless-secret`: running it may matter, so unless hidden code alone names it.
   */
  kept: 'always' | 'never' | 'named' | 'unless-secret';
  /** The names that it declares or assigns. `.x` is a member of any object. */
  names: string[];
  inner: Piece[];
  /** The inner pieces have commas between them. */
  isList?: true;
  /** The hidden tests that removing this piece removes. */
  hides?: KnownTest[];
}

/** What excerpting needs to know of one grammar. */
export interface ExcerptDialect {
  grammar: string;
  comments: RegExp;
  /** The filler for a block that has lost all its statements, such as Python's `pass`. */
  emptyBlock?: string;
  /** Files that a test runner loads without anything naming them. */
  implicitFiles?: string[];
  /** Whether a runner loads the file by itself, for code that no test names, so that all of it is needed. */
  isWhole?(path: string): boolean;
  /** Reads the id that this language's agent gives a test. */
  pathOfTest(id: string): string[];
  pieces(root: SyntaxNode, tests: KnownTest[]): Piece[];
  /** The receiver of an identifier that names a member. */
  receiverOf(identifier: SyntaxNode): SyntaxNode | undefined;
  /** The variables that a function declares for itself. */
  localsOf(node: SyntaxNode): string[];
}

/** One piece of code defines both hidden and visible tests. */
export class InseparableTests extends Error {
  constructor(
    readonly line: number,
    readonly hiddenTest: KnownTest | undefined,
    public file = '',
    /** Every test that the code defines, where that is known. */
    readonly tests: KnownTest[] = [],
  ) {
    super('The hidden and the visible tests cannot be parted.');
  }
}

/** A hidden test's code was not found, so it might be among the pieces that are kept. */
export class UntracedTest extends InseparableTests {}

export function piece(
  node: SyntaxNode,
  kept: Piece['kept'],
  names: string[] = [],
  inner: Piece[] = [],
): Piece {
  return { node, kept, names, inner };
}

/** A piece with comma-separated items, such as the names of one import. */
export function listOf(node: SyntaxNode, items: Piece[]): Piece {
  const names = items.flatMap((item) => item.names);
  const kept = items.every((item) => item.kept === 'named') ? 'named' : 'unless-secret';
  return { ...piece(node, kept, names, items), isList: true };
}

/** The piece that defines these tests. One that defines none is a disabled test, and is removed. */
export function testPiece(node: SyntaxNode, made: KnownTest[]): Piece {
  const hidden = made.filter((test) => test.hidden);
  if (hidden.length === made.length) return { ...piece(node, 'never'), hides: hidden };
  if (hidden.length > 0) throw new InseparableTests(node.span.line, hidden[0], '', made);
  return piece(node, 'always');
}

/** The tests of a method. An inherited method's tests are listed under the subclass's name. */
export function testsOfMethod(tests: KnownTest[], owner: string, method: string): KnownTest[] {
  const named = tests.filter(({ path }) => path.at(-1) === method);
  const own = named.filter(({ path }) => (path.at(-2) ?? '') === owner);
  return own.length > 0 ? own : named;
}

/** A class with no visible test is kept only if kept code refers to it, as by extending it. */
export function classPiece(
  node: SyntaxNode,
  name: string,
  inner: Piece[],
  tests: KnownTest[],
): Piece {
  const own = tests.filter(({ path }) => path.slice(0, -1).includes(name));
  if (own.some(({ hidden }) => !hidden)) return piece(node, 'always', [name], inner);
  return { ...piece(node, 'named', [name], inner), hides: own };
}
