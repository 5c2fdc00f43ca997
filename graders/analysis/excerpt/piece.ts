import type { SyntaxNode } from '../tree';

export interface KnownTest {
  name: string;
  /** The titles, or the names of classes and method, outermost first. */
  path: string[];
  hidden: boolean;
}

/** A stretch of a file that is kept or left out as a whole, apart from the pieces inside it. */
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
  /** What it declares or fills. `.x` is a member that can be reached through any object. */
  names: string[];
  inner: Piece[];
  /** The inner pieces have commas between them. */
  isList?: true;
  /** The hidden tests that are gone if it is left out. */
  hides?: KnownTest[];
}

/** What differs between grammars. */
export interface ExcerptDialect {
  grammar: string;
  comments: RegExp;
  /** Stands in a block that has lost all its statements, where the grammar needs something. */
  emptyBlock?: string;
  /** Files that a test runner loads without anything naming them. */
  implicitFiles?: string[];
  /** Reads the id that this language's agent gives a test. */
  pathOfTest(id: string): string[];
  pieces(root: SyntaxNode, tests: KnownTest[]): Piece[];
  /** The receiver of an identifier that names a member. */
  receiverOf(identifier: SyntaxNode): SyntaxNode | undefined;
  /** The variables that a function declares for itself. */
  localsOf(node: SyntaxNode): string[];
}

/** One piece of code makes both hidden and visible tests. */
export class InseparableTests extends Error {
  constructor(
    readonly line: number,
    readonly hiddenTest: KnownTest | undefined,
    public file = '',
  ) {
    super('The hidden and the visible tests cannot be parted.');
  }
}

/** No piece is known to make a hidden test, so the code that does might be among those kept. */
export class UntracedTest extends InseparableTests {}

export function piece(
  node: SyntaxNode,
  kept: Piece['kept'],
  names: string[] = [],
  inner: Piece[] = [],
): Piece {
  return { node, kept, names, inner };
}

/** Such as the variables of one declaration, or the names of one import. */
export function listOf(node: SyntaxNode, items: Piece[]): Piece {
  const names = items.flatMap((item) => item.names);
  const kept = items.every((item) => item.kept === 'named') ? 'named' : 'unless-secret';
  return { ...piece(node, kept, names, items), isList: true };
}

/** Code that makes these tests. With none it is switched off, and may hold anything. */
export function testPiece(node: SyntaxNode, made: KnownTest[]): Piece {
  const hidden = made.filter((test) => test.hidden);
  if (hidden.length === made.length) return { ...piece(node, 'never'), hides: hidden };
  if (hidden.length > 0) throw new InseparableTests(node.span.line, hidden[0]);
  return piece(node, 'always');
}

/** The tests of a method. A class that inherits it lends the tests its own name. */
export function testsOfMethod(tests: KnownTest[], owner: string, method: string): KnownTest[] {
  const named = tests.filter(({ path }) => path.at(-1) === method);
  const own = named.filter(({ path }) => (path.at(-2) ?? '') === owner);
  return own.length > 0 ? own : named;
}

/** One that has no visible test stays only if kept code names it, as by extending it. */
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

export function descendants(node: SyntaxNode): SyntaxNode[] {
  const found = [node];
  for (const each of found) for (const child of each.children) found.push(child);
  return found;
}
