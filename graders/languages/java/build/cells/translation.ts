// A cell becomes several small classes. One holds its methods and classes, one holds each variable
// as a static field, and each statement is a step: a class that the agent constructs. Every class
// imports just the names that were in force at its place, which is how a name can be declared again.

import type { Token } from '../source/tokens';
import { type Declared, type Scope, simpleName } from './scope';
import type { Snippet, Statement, Variable } from './snippets';
import { type Piece, Unit } from './unit';

/** How the name of each of those classes starts. */
export const CLASS_PREFIX = 'katabook$cell';
/** A new variable's first value, or the value of the last expression. */
export const VALUE = 'katabook$value';

export interface Terms {
  /** The package, whose non-public classes the cell can use. */
  home: string;
  /** Different for each cell of a session. */
  number: number;
  /** Whether a last expression is taken to have a value, rather than to be a void call. */
  wantsValue: boolean;
  /** The types that are known so far. */
  types: Map<Variable, string>;
}

export class Translation {
  readonly units: Unit[] = [];
  /** The classes to construct, in order. */
  readonly steps: string[] = [];
  /** After the whole cell. */
  scope: Scope;

  private readonly declarations: Scope;
  private readonly declared: { variable: Variable; field: Declared; step: string }[] = [];

  constructor(
    snippets: Snippet[],
    before: Scope,
    readonly terms: Terms,
  ) {
    const imports = snippets.filter((one) => one.kind === 'import');
    const members = snippets.filter((one) => 'detail' in one);
    for (const { tokens } of imports) {
      this.units.push(
        new Unit(this.nextName(), [`package ${terms.home};`, tokens, ending(tokens)]),
      );
    }
    const owner = `${terms.home}.${CLASS_PREFIX}${terms.number}`;
    this.scope = this.declarations = imports
      .reduce((scope, line) => scope.withImport(line), before)
      .withMembers(members, owner);

    for (const snippet of snippets) {
      if (snippet.kind === 'variable') this.declare(snippet);
      else if (snippet.kind === 'statement' || snippet.kind === 'expression') this.perform(snippet);
    }
    const body = members.flatMap(({ tokens }) => ['public static', tokens]);
    if (members.length > 0) this.add(owner, this.scope, body);
  }

  /** Notes the variables' types, which javac gives by step. True if any is a new one. */
  learnTypes(probed: Record<string, string>): boolean {
    for (const { variable, field, step } of this.declared)
      this.terms.types.set(variable, probed[step] ?? field.detail);
    return this.declared.some(
      ({ variable, field }) => this.terms.types.get(variable) !== field.detail,
    );
  }

  /**
   * The scope after a cell that stopped on this line, if that is known. Where it is in doubt
   * whether a declaration ran, a new name stays, and an old name keeps its old value.
   */
  scopeAfterStop(line: number | undefined): Scope {
    return this.declared.reduce((scope, { variable, field }) => {
      const { name, initializer } = variable;
      const hasRun = line !== undefined && (initializer.at(-1) ?? name).line < line;
      const mayHaveRun = line === undefined || name.line <= line;
      return hasRun || (mayHaveRun && !scope.variable(name.text))
        ? scope.withVariable(field)
        : scope;
    }, this.declarations);
  }

  private perform({ kind, tokens }: Statement): void {
    if (kind === 'expression' && this.terms.wantsValue) {
      this.addStep(this.scope, [`${VALUE} =`, tokens, ';']);
    } else {
      this.addStep(this.scope, [tokens, kind === 'expression' ? ';' : ending(tokens)]);
    }
  }

  private declare(variable: Variable): void {
    const { name, dimensions, initializer } = variable;
    const type = this.terms.types.get(variable) ?? 'java.lang.Object';
    const earlier = this.scope.variable(name.text);
    // With the same field, earlier methods and lambdas see the new value.
    const isReused = earlier?.detail === type && initializer.length > 0;
    const owner = isReused ? earlier.owner : this.nextName();
    if (!isReused) this.add(owner, this.scope, [`public static ${type}`, [name], ';']);
    const field: Declared = { kind: 'variable', name: name.text, owner, detail: type };
    const after = this.scope.withVariable(field);

    // The cast through Object lets the field's type be coarser than one that cannot be written.
    const store = `${owner}.${name.text} = (${type}) (java.lang.Object) ${VALUE};`;
    const local = [variable.type, VALUE, dimensions, initializer, ';'];
    // The first value may use the variable's last one, or else the new variable, as a lambda does.
    const scope = earlier || variable.type[0]!.text === 'var' ? this.scope : after;
    const step = this.addStep(scope, [...local, initializer.length > 0 ? store : '']);
    this.declared.push({ variable, field, step });
    this.scope = after;
  }

  /** An initializer may throw whatever the constructor declares, and cannot `return`. */
  private addStep(scope: Scope, code: Piece[]): string {
    const path = this.nextName();
    const constructor = `public ${simpleName(path)}() throws java.lang.Throwable {}`;
    const start = `public java.lang.Object ${VALUE}; { if (true) {`;
    this.add(path, scope, [start, ...code, `} } ${constructor}`]);
    this.steps.push(path);
    return path;
  }

  private add(path: string, scope: Scope, body: Piece[]): void {
    const tokens = body.filter((piece) => typeof piece !== 'string').flat();
    const header = scope.header(this.terms.home, tokens);
    this.units.push(
      new Unit(path, [header, `public final class ${simpleName(path)} {`, ...body, '}']),
    );
  }

  private nextName(): string {
    return `${this.terms.home}.${CLASS_PREFIX}${this.terms.number}_${this.units.length}`;
  }
}

/** The semicolon that a cell may leave out at its end. */
function ending(tokens: Token[]): string {
  return /^[;}]$/.test(tokens.at(-1)!.text) ? '' : ';';
}
