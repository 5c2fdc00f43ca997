// A Java file down to its members, which is as deep as repairs go. The compiler's own tree will not
// do: it is least reliable where braces are wrong, and differs between JDKs there.

import type { Edit } from './edits';
import type { Token } from './tokens';

export interface Unit {
  tokens: Token[];
  packageLines: Directive[];
  imports: Directive[];
  types: TypeDeclaration[];
  /** Whatever else stands outside the classes. */
  unparsed: Unparsed[];
  braceErrors: BraceError[];
}

export interface Directive {
  kind: 'directive';
  tokens: Token[];
  /** The dotted name, such as `java.util.*`. For a module, just `*`. */
  name: string;
}

interface Declaration {
  tokens: Token[];
  /** With annotations, as in `@Override`. */
  modifiers: string[];
}

export interface TypeDeclaration extends Declaration {
  kind: 'type';
  keyword: string;
  name: string;
  /** As in `Outer.Inner`. */
  path: string;
  owner?: TypeDeclaration;
  /** Up to the opening brace. */
  header: Token[];
  typeParameters: Token[];
  /** The offset from which members may be added. */
  membersStart: number;
  members: Member[];
}

export interface Method extends Declaration {
  kind: 'method' | 'constructor';
  owner: TypeDeclaration;
  name: string;
  typeParameters: Token[];
  returnType: Token[];
  /** Undefined when there is no list that can be read. */
  parameters?: Token[][];
  /** Everything after the header. */
  body: Token[];
}

export interface Field extends Declaration {
  kind: 'field';
  owner: TypeDeclaration;
  names: string[];
  /** From the first `=`. */
  initializer: Token[];
}

export interface Initializer extends Declaration {
  kind: 'initializer';
  owner: TypeDeclaration;
}

export interface Unparsed {
  kind: 'unparsed';
  tokens: Token[];
  owner?: TypeDeclaration;
}

export type Member = TypeDeclaration | Method | Field | Initializer | Unparsed;

/** A missing or an extra brace. */
export interface BraceError {
  /** The compiler notices it at this offset or later. */
  start: number;
  edits: Edit[];
  /** The members whose meaning it leaves in doubt. */
  affected: Member[];
}

export function isMethod(member: Member | Directive): member is Method {
  return member.kind === 'method' || member.kind === 'constructor';
}

/** With those nested in them. */
export function allTypes(members: Member[]): TypeDeclaration[] {
  return members.flatMap((member) =>
    member.kind === 'type' ? [member, ...allTypes(member.members)] : [],
  );
}
