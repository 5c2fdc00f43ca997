/** What a source file declares and uses, read from its syntax tree, the same in every language. */
export interface Outline {
  path: string;
  /** The line of the first syntax error. The rest of the outline is then a best effort. */
  errorLine?: number;
  classes: ClassOutline[];
  /** Functions at the top level. */
  functions: MemberOutline[];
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
}

/** A type, function, member or construct that the code uses. An import alone is not one. */
export interface Use {
  /** Every name that it goes by, such as `Stack` and `java.util.Stack`. */
  names: string[];
  line: number;
  /** The enclosing top-level class and outermost method or function. */
  inClass?: string;
  inMethod?: string;
}
