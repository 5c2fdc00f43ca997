import { posix } from 'node:path';
import type { Language } from '../../languages/language';
import type { ClassOutline, MemberOutline, Outline } from '../outline';
import { GraderFault } from '../../model/errors';
import type { CompileError, PartStatus, Verdict } from '../../model/result';
import type { SourceFile } from '../../model/submission';

export interface RuleContext {
  language: Language;
  sources: SourceFile[];
  /** The exercise's files that were not handed in. */
  missing: string[];
  /** The build's errors, with files by `path`. */
  errors: CompileError[];
}

export interface CodeFile {
  source: SourceFile;
  outline: Outline;
}

/** A class, or a module of functions that stands for one. */
export interface FoundClass extends ClassOutline {
  file: CodeFile;
  isModule?: true;
}

/** Thrown to end a rule's evaluation with a failing verdict. */
export class RuleFailure extends Error {
  constructor(readonly verdict: Verdict) {
    super(verdict.message);
  }
}

export function fail(
  message: string,
  file?: CodeFile,
  line = 1,
  status: PartStatus = 'failed',
): never {
  const place = file && { trace: [{ file: file.source.path, line }] };
  throw new RuleFailure({ status, message, ...place });
}

export function failNotFound(message: string, file?: CodeFile, line?: number): never {
  return fail(message, file, line, 'not-found');
}

export function failAbsent(path: string): never {
  return failNotFound(`${path} was not handed in, so this rule cannot be checked.`);
}

/** The outlines of a submission's files, and the look-ups that rules make in them. */
export class OutlinedCode {
  /** The exercise's files and the helpers that they use. An extra runner or test is left out. */
  readonly judged: CodeFile[];

  constructor(
    readonly context: RuleContext,
    readonly files: CodeFile[],
  ) {
    const asked = files.filter(({ source }) => !source.helper);
    this.judged = this.reachedFrom(asked).filter(isStudentFile);
  }

  /** The `start` files, and the helpers that they refer to, directly or indirectly. */
  reachedFrom(start: CodeFile[]): CodeFile[] {
    const reached = new Set(start);
    const helpers = this.files.filter(({ source }) => source.helper);
    for (const { outline } of reached) {
      const free = new Set(
        outline.uses.flatMap(({ kind, name }) => (kind === 'free' ? name.split('.') : [])),
      );
      // A name that one of the exercise's files declares does not lead to a helper's copy of it.
      for (const { outline: other } of start)
        for (const name of topLevelNames(other)) free.delete(name);
      for (const helper of helpers) {
        const imported = modulesOf(helper).some((module) => outline.imports.includes(module));
        if (imported || topLevelNames(helper.outline).some((name) => free.has(name)))
          reached.add(helper);
      }
    }
    return [...reached];
  }

  /** Prefers the student's class to a helper's copy or the course's, and a class to a module. */
  findClass(name: string, files = this.files): FoundClass | undefined {
    const rank = (file: CodeFile): number =>
      (this.isFileOf(name, file.source.path) ? 0 : 1) + (this.judged.includes(file) ? 0 : 2);
    const ranked = files.toSorted((a, b) => rank(a) - rank(b));
    for (const file of ranked) {
      const found = file.outline.classes.filter((one) => one.name === name);
      const best = found.find(({ topLevel }) => topLevel) ?? found[0];
      if (best) return { ...best, file };
    }
    const file = ranked.find(({ source }) => this.isFileOf(name, source.path));
    if (!file) return undefined;
    const { functions: methods, variables: fields } = file.outline;
    const members = { constructors: [], methods, fields };
    return { name, line: 1, topLevel: true, parents: [], ...members, file, isModule: true };
  }

  /** Finds a class. Fails the rule if it is missing or its file cannot be parsed. */
  requireClass(name: string): FoundClass {
    const found = this.findClass(name);
    if (found) {
      this.requireReadable(found.file);
      return found;
    }
    this.requireHandedIn(name);
    for (const file of this.judged) if (file.source.text.includes(name)) this.requireReadable(file);
    return failNotFound(`There is no class ${name} in your files.`);
  }

  isReadable(file: CodeFile): boolean {
    return !this.syntaxErrorIn(file) && !file.outline.tooComplex;
  }

  /** A file is unparsable only if the real compiler agrees, since a grammar may be out of date. */
  private syntaxErrorIn({ source, outline }: CodeFile): CompileError | undefined {
    if (outline.errorLine === undefined && !outline.compilerChecksOnlySyntax) return undefined;
    return this.context.errors.find(({ file }) => file === source.path);
  }

  requireReadable(file: CodeFile): void {
    const { source, outline } = file;
    if (!isStudentFile(file)) return;
    const error = this.syntaxErrorIn(file);
    if (error) {
      const [cause] = error.message.split('\n');
      const message = `This rule cannot be checked until ${source.shownAs} compiles: ${cause}`;
      fail(message, file, error.line, 'not-compiled');
    }
    if (outline.tooComplex) {
      throw new GraderFault(
        `${source.shownAs} is too long or too tangled to check against a rule. Check it yourself.`,
      );
    }
  }

  /** Fails the rule if the file that is named after a class was not handed in. */
  requireHandedIn(className: string): void {
    const absent = this.context.missing.find((path) => this.isFileOf(className, path));
    if (absent !== undefined) failAbsent(absent);
  }

  /** Whether one of the exercise's files is named after the class. */
  isExerciseClass(name: string): boolean {
    return this.files.some(({ source }) => !source.helper && this.isFileOf(name, source.path));
  }

  isFileOf(className: string, path: string): boolean {
    return this.context.language.classOfFile(path) === className;
  }

  /** Whether a member has the wanted name, as written or in the language's own spelling. */
  isNamed(member: Pick<MemberOutline, 'name' | 'alias'>, wanted: string): boolean {
    return [wanted, this.spell(wanted)].includes(member.name) || member.alias === wanted;
  }

  /** The language's spelling of a dotted name. Classes are the same in every language. */
  spell(name: string): string {
    const { notation } = this.context.language;
    return name.replace(/(?<=^|\.)\p{Ll}[\p{L}\p{N}]*(?=\.|$)/gu, (part) => notation.member(part));
  }
}

export function isStudentFile({ source }: CodeFile): boolean {
  return source.origin === 'student';
}

/** The names by which an import can mean the file: its own, and its folder's. */
export function modulesOf({ source }: CodeFile): string[] {
  const { name, dir } = posix.parse(source.path);
  return dir === '' ? [name] : [name, posix.basename(dir)];
}

export function topLevelNames({ classes, functions, variables }: Outline): string[] {
  return [...classes.filter(({ topLevel }) => topLevel), ...functions, ...variables].map(
    ({ name }) => name,
  );
}

export function isUnread({ outline }: CodeFile, line: number): boolean {
  return outline.unread.some((range) => range.line <= line && line <= range.endLine);
}

/** Whether one of the words is in lines that the grammar could not parse. The rule then passes. */
export function unparsedTextHas({ source, outline }: CodeFile, words: string[]): boolean {
  if (outline.unread.length === 0) return false;
  const lines = source.text.split(/\r\n?|\n/);
  const unread = new Uint8Array(lines.length);
  for (const { line, endLine } of outline.unread) unread.fill(1, line - 1, endLine);
  const text = lines.filter((_, index) => unread[index]).join('\n');
  const present = new Set(text.match(/[\p{L}\p{N}_$]+/gu));
  return words.some((word) => present.has(word));
}
