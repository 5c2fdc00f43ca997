import type { LineRange } from './tree';

/** What a source file declares and uses, read from its syntax tree, the same in every language. */
export interface Outline {
  path: string;
  /** The line of the first syntax error. The rest of the outline is then a best effort. */
  errorLine?: number;
  /** The lines that the grammar could not read. It may be the grammar that is out of date. */
  unread: LineRange[];
  /** The file is too large for the parser, so the outline is empty. */
  tooComplex?: true;
  /** The compiler checks only syntax, so any error that it reports makes the file unparsable. */
  compilerChecksOnlySyntax: boolean;
  classes: ClassOutline[];
  /** The classes of other files whose members it defines, as `Stack::push` does in C++. */
  continues?: string[];
  /** Functions at the top level. */
  functions: MemberOutline[];
  /** Variables and constants at the top level. */
  variables: MemberOutline[];
  /** What it imports that may be a file of the submission, without folders or extension. */
  imports: string[];
  uses: Use[];
}

/** A class, or the like: an interface, enum or record. */
export interface ClassOutline {
  name: string;
  line: number;
  topLevel: boolean;
  /** The simple names of what it extends or implements. */
  parents: string[];
  constructors: MemberOutline[];
  methods: MemberOutline[];
  fields: MemberOutline[];
}

export interface MemberOutline {
  name: string;
  line: number;
  /** What an exercise calls it in every language, such as `toString` for `__str__`. */
  alias?: string;
  /** The types of a method, as they are written, in a language whose calls depend on them. */
  parameters?: string[];
  returns?: string;
}

/** A type, function, member or construct that the code uses. An import alone is not one. */
export interface Use {
  /** Dotted, with imports and aliases undone: `java.util.Stack.push`, `append`, `while`. */
  name: string;
  /**
   * `declared` in this file; `imported` by name; `free`, so built in, behind a wildcard or in
   * another file; or a `member` of an object whose class is unknown.
   */
  kind: 'construct' | 'declared' | 'imported' | 'free' | 'member';
  /** For a free name, the packages that may hold it, unless another file declares it. */
  packages?: string[];
  /** A free name that keeps its meaning whatever other files declare. */
  builtIn?: true;
  /** For an imported name, the entry of `imports` that it comes through. */
  module?: string;
  /** The name may mean something else, so it can satisfy a rule but never break one. */
  doubtful?: true;
  line: number;
  /** The enclosing top-level class and outermost method or function. */
  inClass?: string;
  inMethod?: string;
}
