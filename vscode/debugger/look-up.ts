// Hover, Watch and the Debug Console. Nothing can run in a recording, so they only look values up.

import { childrenAt, type Trace, type TraceVariable } from '../../graders';

const NAME = String.raw`#?[\p{L}_$][\p{L}\p{N}_$]*`;
/** A field, or a subscript whose key has at most one level of subscripts of its own. */
const ACCESS = String.raw`\s*(?:\??\.\s*(${NAME})|\[((?:"[^"]*"|'[^']*'|\[[^\]]*\]|[^\][])+)\])`;

/** The value of an expression such as `board[row][2].colour`, among a frame's variables. */
export function lookUp(
  trace: Trace,
  index: number,
  variables: TraceVariable[],
  expression: string,
): TraceVariable | undefined {
  const child = (
    parent: TraceVariable | undefined,
    ...names: string[]
  ): TraceVariable | undefined =>
    parent?.object === undefined
      ? undefined
      : childrenAt(trace, parent.object, index).find(({ name }) => names.includes(name));
  const variable = (wanted: string): TraceVariable | undefined =>
    variables.find(({ name }) => name === wanted);

  const text = expression.trim();
  // A static field is recorded under a name with a dot in it.
  const [dotted = '', plain] = new RegExp(`^(${NAME})(?:\\.${NAME})?`, 'u').exec(text) ?? [];
  const first = variable(dotted) ? dotted : plain;
  if (first === undefined) return undefined;
  // A method may name a field without `this` or its class.
  let found =
    variable(first) ??
    child(variable('this'), first) ??
    variables.find(({ name }) => name.endsWith(`.${first}`));
  const access = new RegExp(ACCESS, 'uy');
  for (access.lastIndex = first.length; found && access.lastIndex < text.length;) {
    const [, field, subscript] = access.exec(text) ?? [];
    if (field !== undefined) found = child(found, field);
    else if (subscript === undefined) return undefined;
    else {
      const key = lookUp(trace, index, variables, subscript)?.value ?? subscript.trim();
      const bare = /^(["'])(.*)\1$/.exec(key)?.[2];
      const spellings = bare === undefined ? [`[${key}]`, key] : [`"${bare}"`, `'${bare}'`, bare];
      found = child(found, ...spellings);
    }
  }
  return found;
}
