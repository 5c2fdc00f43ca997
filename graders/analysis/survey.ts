import { indexBy } from '../system/group-by';
import { type Chain, readChain } from './chains';
import { CONSTRUCTS } from './constructs';
import type { ClassOutline, MemberOutline } from './outline';
import { type Binding, type Routine, Scope } from './scope';
import type { SyntaxNode } from './tree';

/** A node, and where it stands. */
export interface Found {
  node: SyntaxNode;
  place: Place;
}

export interface Reference extends Chain, Found {
  how: 'read' | 'type' | 'call' | 'new' | 'assign';
  /** The number of arguments of a call. */
  args?: number;
}

export type Handler = (node: SyntaxNode, at: Place) => void;

/** The packages that may hold a name, unless it is built in or an inherited variable. */
export type Origin = string[] | 'built-in' | 'variable';

/** How to read one language's trees. */
export interface Dialect {
  /** By node type. A node without one has its children visited. */
  handlers: Record<string, Handler>;
  /** The names for the current object or class. */
  selves: string[];
  /** Methods are called by their bare names, which never mean a variable. */
  bareMethods: boolean;
  compilerChecksOnlySyntax: boolean;
  /** Where a name may come from that the file neither declares nor imports by name. */
  packagesOf(reference: Reference & { root: string }, wildcards: string[]): Origin;
}

const ASSIGNMENT = /assignment(_expression)?$|^update_expression$|^delete_statement$/;
const CONSTRUCTS_BY_TYPE = indexBy(CONSTRUCTS, ([, { types }]) => types);

/** The declarations and references of one file. Its outline starts from it. */
export class Survey {
  readonly scope = new Scope('file');
  readonly classes: ClassOutline[] = [];
  readonly functions: MemberOutline[] = [];
  readonly routines: Routine[] = [];
  readonly references: Reference[] = [];
  readonly constructs: (Found & { name: string; doubtful?: true })[] = [];
  readonly assignments: Found[] = [];
  readonly heritage: { child: ClassOutline; parent: string[]; scope: Scope }[] = [];
  /** What is imported with a star. */
  readonly wildcards: string[] = [];
  readonly imports = new Set<string>();
  /** Handlers schedule nodes instead of recursing, so that no nesting overflows the stack. */
  readonly scheduled: Found[] = [];

  constructor(
    readonly path: string,
    readonly dialect: Dialect,
    root?: SyntaxNode,
  ) {
    new Place(this, this.scope).visit(root?.children);
    const stack = this.scheduled.splice(0).reverse();
    for (let found = stack.pop(); found; found = stack.pop()) {
      const { node, place } = found;
      for (const [name] of CONSTRUCTS_BY_TYPE.get(node.type) ?? [])
        this.constructs.push({ name, node, place });
      if (ASSIGNMENT.test(node.type)) this.assignments.push(found);
      const handler = dialect.handlers[node.type];
      if (handler) handler(node, place);
      else place.visit(node.children);
      while (this.scheduled.length > 0) stack.push(this.scheduled.pop()!);
    }
  }
}

/** Where a node stands. Handlers record in the survey through it. */
export class Place {
  /** The innermost routine and class. */
  readonly routine?: Routine;
  readonly owner?: ClassOutline;
  /** The outermost class and named routine. */
  readonly inClass?: string;
  readonly inMethod?: string;

  constructor(
    readonly survey: Survey,
    readonly scope: Scope,
  ) {}

  get isTopLevel(): boolean {
    return !this.owner && !this.routine;
  }

  with(changes: Partial<Place>): Place {
    return Object.assign(new Place(this.survey, this.scope), this, changes);
  }

  open(kind: Scope['kind']): Place {
    return this.with({ scope: this.scope.open(kind) });
  }

  visit(nodes: SyntaxNode | SyntaxNode[] | undefined): void {
    for (const node of [nodes ?? []].flat()) this.survey.scheduled.push({ node, place: this });
  }

  /** Records a chain as a reference, and visits the expressions inside it. */
  refer(
    how: Reference['how'],
    node: SyntaxNode,
    chain: Chain = readChain(node),
    args?: number,
  ): void {
    const { root, members, inner } = chain;
    if (root !== undefined || members.length > 0)
      this.survey.references.push({ how, node, root, members, args, place: this });
    this.visit(inner);
  }

  /** Declares a name, and records that the place gives it a value. */
  bind(node: SyntaxNode, details: Partial<Binding> = {}): void {
    const { name = node.text, scope = this.scope, module } = details;
    scope.declare({ name, kind: 'variable', line: node.span.line, ...details });
    if (module !== undefined) this.survey.imports.add(module);
    this.refer('assign', node, { root: name, members: [] });
  }

  /** Records a class, and gives the place inside it. */
  enterClass(name: string, node: SyntaxNode, parents: (string[] | undefined)[]): Place {
    const { survey, scope, isTopLevel: topLevel } = this;
    const members = { constructors: [], methods: [], fields: [] };
    const owner: ClassOutline = { name, line: node.span.line, topLevel, parents: [], ...members };
    if (name !== '') survey.classes.push(owner);
    for (const parent of parents) if (parent) survey.heritage.push({ child: owner, parent, scope });
    return this.with({ owner, inClass: topLevel && name !== '' ? name : this.inClass });
  }

  /** Records a routine, and gives the place of its parameters and body. */
  enterRoutine(routine: Routine): Place {
    this.survey.routines.push(routine);
    return this.open('function').with({ routine, inMethod: this.inMethod ?? routine.name });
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
export const openBlock: Handler = (node, at) => at.open('block').visit(node.children);
/** For a node that starts with a label or a keyword argument's name. */
export const skipLabel: Handler = (node, at) => at.visit(node.children.slice(1));
/** Other languages write it as a call. */
export const assertStatement: Handler = (node, at) =>
  at.refer('call', node, { root: 'assert', members: [], inner: node.children });
