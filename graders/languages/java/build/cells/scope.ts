import { spell, type Token, wordsOf } from '../source/tokens';
import type { Import, Member } from './snippets';

/** Those of JShell that a beginner meets. */
const DEFAULT_IMPORTS = 'io math nio.file util util.concurrent util.function util.regex util.stream'
  .split(' ')
  .map((name) => `java.${name}.*`);

/** A name that a cell declared, as a static member of the class `owner`. */
export interface Declared {
  kind: 'variable' | 'method' | 'class';
  name: string;
  owner: string;
  /** A variable's type in full, or a method's signature. */
  detail: string;
}

/** What a snippet can name: the student's classes, and all that came before it. It never changes. */
export class Scope {
  constructor(
    /** The student's top-level classes, by qualified name. Of two with one name, the first wins. */
    private readonly classes: string[],
    private readonly imports: string[] = DEFAULT_IMPORTS,
    private readonly declared: Declared[] = [],
  ) {}

  variable(name: string): Declared | undefined {
    return this.declared.find((one) => one.kind === 'variable' && one.name === name);
  }

  withImport({ tokens }: Import): Scope {
    const line = spell(tokens.slice(1).filter(({ text }) => text !== ';')).replace(/ ?\. ?/g, '.');
    const name = simpleName(line);
    const isOfClass = namesOneClass(line);
    const kept = this.imports.filter((old) =>
      isOfClass ? simpleName(old) !== name : old !== line,
    );
    const declared = this.declared.filter(
      (one) => !(isOfClass && one.kind === 'class' && one.name === name),
    );
    return new Scope(this.classes, [...kept, line], declared);
  }

  withMembers(members: Member[], owner: string): Scope {
    const added = members.map(({ kind, name, detail }) => ({ kind, name, owner, detail }));
    // An import takes all of a class's methods of one name, so they are replaced together.
    const replaced = this.declared.filter((old) =>
      added.some((one) => isNamesake(one, old) && one.detail === old.detail),
    );
    const kept = this.declared.filter(
      (old) => !replaced.some((one) => isNamesake(one, old) && one.owner === old.owner),
    );
    return new Scope(this.classes, this.imports, [...kept, ...added]);
  }

  withVariable(variable: Declared): Scope {
    const kept = this.declared.filter((old) => !isNamesake(old, variable));
    return new Scope(this.classes, this.imports, [...kept, variable]);
  }

  /** The package and import lines that give these tokens their meaning in the package `home`. */
  header(home: string, tokens: Token[]): string {
    const words = new Set(wordsOf(tokens));
    const declared = this.declared.filter(({ name }) => words.has(name));
    const taken = new Set(declared.filter(({ kind }) => kind === 'class').map(({ name }) => name));
    const lines = declared.map(({ owner, name }) => `static ${owner}.${name}`);
    const classes = this.classes.filter((name) => words.has(simpleName(name)));
    for (const line of [...this.imports, ...classes]) {
      const name = simpleName(line);
      if (taken.has(name)) continue;
      if (namesOneClass(line)) taken.add(name);
      lines.push(line);
    }
    return `package ${home}; ${lines.map((line) => `import ${line}; `).join('')}`;
  }
}

export function simpleName(qualified: string): string {
  return qualified.slice(qualified.lastIndexOf('.') + 1);
}

function namesOneClass(line: string): boolean {
  return !line.endsWith('*') && !line.startsWith('static ');
}

function isNamesake(a: Declared, b: Declared): boolean {
  return a.kind === b.kind && a.name === b.name;
}
