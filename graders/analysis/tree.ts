/** Lines count from 1, and both ends are included. */
export interface LineRange {
  line: number;
  endLine: number;
}

/** `start` and `end` are UTF-16 offsets, and `end` is past the last character. */
export interface Span extends LineRange {
  start: number;
  end: number;
}

export interface SyntaxTree {
  root: SyntaxNode;
  /** What the grammar could not read, in order. The compiler may still accept it. */
  errors: LineRange[];
}

export class SyntaxNode {
  readonly children: SyntaxNode[] = [];
  /** Its children, and the keywords and punctuation among them. */
  readonly parts: SyntaxNode[] = [];

  constructor(
    readonly type: string,
    /** False for a keyword or punctuation. */
    readonly isNamed: boolean,
    /** The grammar's name for its place in the parent. */
    readonly role: string | null,
    readonly span: Span,
    private readonly source: string,
    readonly parent?: SyntaxNode,
  ) {}

  get text(): string {
    return this.source.slice(this.span.start, this.span.end);
  }

  /** The keywords and punctuation directly inside it. */
  get tokens(): string[] {
    return this.parts.filter(({ isNamed }) => !isNamed).map(({ type }) => type);
  }

  /** Its parent, and so on up to the root. */
  get ancestors(): SyntaxNode[] {
    const found = [];
    for (let above = this.parent; above; above = above.parent) found.push(above);
    return found;
  }

  /** Itself and the nodes inside it, breadth first. */
  get descendants(): SyntaxNode[] {
    const found: SyntaxNode[] = [this];
    for (const each of found) for (const child of each.children) found.push(child);
    return found;
  }

  field(role: string): SyntaxNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role);
  }

  without(...roles: string[]): SyntaxNode[] {
    return this.children.filter((child) => child.role === null || !roles.includes(child.role));
  }

  ofType(...types: string[]): SyntaxNode[] {
    return this.children.filter((child) => types.includes(child.type));
  }
}
