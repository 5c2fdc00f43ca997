import type { ClassOutline, Construct, MemberOutline } from './outline';
import { type Binding, type Routine, Scope } from './scope';
import type { SyntaxNode, SyntaxTree } from './tree';

/** Where a node stands. */
export interface Place {
  scope: Scope;
  /** The innermost routine and class. */
  routine?: Routine;
  owner?: ClassOutline;
  /** The outermost class and named routine. */
  inClass?: string;
  inMethod?: string;
}

/** A name with the members after it, such as `a.b[i].c`, which has the members `b`, `[]` and `c`. */
export interface Chain {
  /** Absent when the chain starts from some other expression. */
  root?: string;
  members: string[];
}

export interface Reference extends Chain {
  how: 'read' | 'type' | 'call' | 'new' | 'assign';
  node: SyntaxNode;
  place: Place;
  /** The number of arguments of a call. */
  args?: number;
}

export type Handler = (node: SyntaxNode, at: Place, survey: Survey) => void;

/** The packages that may hold a name, unless it is built in or an inherited variable. */
export type Origin = string[] | 'built-in' | 'variable';

/** How to read one language's trees. */
export interface Dialect {
  /** By node type. A node without one has its children visited. */
  handlers: Record<string, Handler>;
  constructs: Record<string, Construct[]>;
  /** The names for the current object or class. */
  selves: string[];
  /** Methods are called by their bare names, which never mean a variable. */
  bareMethods: boolean;
  compilerChecksOnlySyntax: boolean;
  /** Where a name may come from that the file neither declares nor imports by name. */
  packagesOf(reference: Reference & { root: string }, wildcards: string[]): Origin;
}

const ASSIGNMENT = /assignment(_expression)?$|^update_expression$|^delete_statement$/;

/** The declarations and references of one file. Its outline starts from it. */
export class Survey {
  readonly scope = new Scope('file');
  readonly classes: ClassOutline[] = [];
  readonly functions: MemberOutline[] = [];
  readonly routines: Routine[] = [];
  readonly references: Reference[] = [];
  readonly constructs: { name: Construct; node: SyntaxNode; place: Place }[] = [];
  readonly assignments: { node: SyntaxNode; place: Place }[] = [];
  readonly heritage: { child: ClassOutline; parent: string[]; scope: Scope }[] = [];
  /** What is imported with a star. */
  readonly wildcards: string[] = [];
  readonly imports = new Set<string>();
  private scheduled: [SyntaxNode, Place][] = [];

  constructor(
    readonly tree: SyntaxTree,
    readonly dialect: Dialect,
  ) {
    this.visit(tree.root.children, { scope: this.scope });
    // Handlers schedule nodes instead of recursing, so that no nesting overflows the stack.
    const stack: [SyntaxNode, Place][] = [];
    for (;;) {
      while (this.scheduled.length > 0) stack.push(this.scheduled.pop()!);
      const next = stack.pop();
      if (!next) break;
      this.read(...next);
    }
  }

  private read(node: SyntaxNode, place: Place): void {
    for (const name of this.dialect.constructs[node.type] ?? []) {
      this.constructs.push({ name, node, place });
    }
    if (ASSIGNMENT.test(node.type)) this.assignments.push({ node, place });
    const handler = this.dialect.handlers[node.type];
    if (handler) handler(node, place, this);
    else this.visit(node.children, place);
  }

  visit(nodes: SyntaxNode | SyntaxNode[] | undefined, at: Place): void {
    for (const node of [nodes ?? []].flat()) this.scheduled.push([node, at]);
  }

  refer(reference: Reference): void {
    this.references.push(reference);
  }

  /** Declares a name, and records that the place gives it a value. */
  bind(
    node: SyntaxNode,
    at: Place,
    details: Partial<Omit<Binding, 'scope'>> = {},
    scope = at.scope,
  ): void {
    const name = details.name ?? node.text;
    scope.declare({ name, kind: 'variable', line: node.span.line, ...details });
    if (details.module !== undefined) this.imports.add(details.module);
    this.refer({ root: name, members: [], how: 'assign', node, place: at });
  }

  /** Records a class, and gives the place of its body. */
  enterClass(name: string, node: SyntaxNode, at: Place, parents: (string[] | undefined)[]): Place {
    const topLevel = !at.owner && !at.routine;
    const members = { constructors: [], methods: [], fields: [] };
    const owner: ClassOutline = { name, line: node.span.line, topLevel, parents: [], ...members };
    if (name !== '') this.classes.push(owner);
    for (const parent of parents) {
      if (parent) this.heritage.push({ child: owner, parent, scope: at.scope });
    }
    return { ...at, owner, inClass: at.inClass ?? (topLevel && name !== '' ? name : undefined) };
  }

  /** Records a routine, and gives the place of its parameters and body. */
  enterRoutine(routine: Routine, at: Place): Place {
    this.routines.push(routine);
    const scope = at.scope.open('function');
    return { ...at, scope, routine, inMethod: at.inMethod ?? routine.name };
  }
}

export function memberNamed(name: SyntaxNode): MemberOutline {
  return { name: name.text, line: name.span.line };
}

/** The same handler for several node types. */
export function forTypes(types: string[], handler: Handler): Record<string, Handler> {
  return Object.fromEntries(types.map((type) => [type, handler]));
}

export const ignore: Handler = () => undefined;

export const openBlock: Handler = (node, at, survey) => {
  survey.visit(node.children, { ...at, scope: at.scope.open('block') });
};

/** For a statement that other languages write as a call. */
export function referToKeyword(root: string): Handler {
  return (node, at, survey) => {
    survey.refer({ root, members: [], how: 'call', node, place: at });
    survey.visit(node.children, at);
  };
}
