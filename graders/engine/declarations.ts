// What a submission's source declares, looked up as a call would find it.

import { posix } from 'node:path';
import type { MemberOutline, Outline } from '../analysis/outline';
import type { Language } from '../languages/language';
import type { Frame } from '../model/result';
import type { SourceFile } from '../model/submission';
import type { Declarations } from '../runtime/worker/retell';

type Declared = MemberOutline & { file: string };

export class SourceDeclarations implements Declarations {
  private readonly found = new Map<string, Declared[]>();

  private constructor(
    private readonly language: Language,
    private readonly outlines: Outline[],
  ) {}

  static async of(language: Language, sources: SourceFile[]): Promise<SourceDeclarations> {
    // A file past the parser's bounds only goes without types and places.
    const outlines = await Promise.all(
      sources.map(({ path, text }) => language.outline(path, text)),
    ).catch(() => []);
    return new SourceDeclarations(language, outlines);
  }

  hasClass(className: string): boolean {
    return this.outlines.some(({ classes }) =>
      classes.some(({ name, topLevel }) => topLevel && name === className),
    );
  }

  signatures(className: string, name?: string): Declared[] {
    const key = `${className} ${name}`;
    if (!this.found.has(key)) this.found.set(key, this.search(className, name));
    return this.found.get(key) as Declared[];
  }

  /** Where a method is, unless it has overloads. */
  placeOf(className: string, name: string): Frame | undefined {
    const [method, other] = this.signatures(className, name);
    return method && !other
      ? { file: method.file, line: method.line, name: method.name }
      : undefined;
  }

  /** Those of the nearest class that has any. */
  private search(className: string, name?: string): Declared[] {
    const { language } = this;
    const spellings = name === undefined ? undefined : [name, language.notation.member(name)];
    const lineage = new Set([className]);
    for (const owner of lineage) {
      for (const { path, classes, functions } of this.outlines) {
        const declared = classes.find((candidate) => candidate.name === owner);
        const isModule = !declared && language.classOfFile(posix.basename(path)) === owner;
        const methods = isModule ? functions : (declared?.methods ?? []);
        const members = spellings
          ? methods.filter((method) => spellings.includes(method.name))
          : (declared?.constructors ?? []);
        if (members.length > 0) return members.map((member) => ({ ...member, file: path }));
        if (spellings) for (const parent of declared?.parents ?? []) lineage.add(parent);
      }
    }
    return [];
  }
}
