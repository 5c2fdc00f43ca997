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
  /** The keywords and punctuation directly inside it. */
  readonly tokens: string[] = [];

  constructor(
    readonly type: string,
    /** The grammar's name for its place in the parent. */
    readonly role: string | null,
    readonly span: Span,
    private readonly source: string,
    readonly parent?: SyntaxNode,
  ) {}

  get text(): string {
    return this.source.slice(this.span.start, this.span.end);
  }

  get isIndented(): boolean {
    return /[ \t]/.test(this.source[this.span.start - 1] ?? '');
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
