import { SUBSCRIPT } from './chains';
import type { Place, Survey } from './survey';
import type { SyntaxNode } from './tree';

// A stack need not call a method: it may be an array with a top index, or a list cut by slices.
// The patterns read one assignment node, without its blanks. The first group is its target.
const PUSHES = [
  /^(?!del )[^=]+\]=/,
  /^([\w.#$]+)(\+=[[(]|=\1\+\[|=\[(\.\.\.|\*)\1,|=\1\.concat\()/,
];
const POPS = [
  /^del [\w.]+\[(-|len\()/,
  /^[\w.]+\[-\w+:\]=/,
  /^([\w.#$]+)=\1(\[0?:(-|len\()|\.slice\(0,(-|\1\.length-))/,
  /^\*([\w.]+),.*=\1$/,
  /^([\w.#$]+\.length)(--|-=|=\1-)|^--[\w.#$]+\.length$/,
];
const DECREMENT = /^(?:--([\w.#$]+)$|([\w.#$]+)(?:--|-=|=\2-))/;
const MAX_CHARACTERS = 200;

/** The `index-push` and `index-pop` constructs. */
export function indexStacks(survey: Survey): Survey['constructs'] {
  const keyOf = (name: string, { inClass, inMethod }: Place): string =>
    `${inClass ?? inMethod} ${name}`;
  const indexes = new Set(
    survey.references
      .filter(({ node }) => isInSubscript(node))
      .map(({ root, members, place }) => keyOf([root, ...members].join('.'), place)),
  );
  return survey.assignments.flatMap(({ node, place }) => {
    const text = node.text.slice(0, MAX_CHARACTERS).replace(/\s/g, '');
    const written = node.type === 'delete_statement' ? text.replace('del', 'del ') : text;
    const [, before, after] = DECREMENT.exec(written) ?? [];
    const lowered = before ?? after;
    const names: string[] = [];
    if (PUSHES.some((pattern) => pattern.test(written))) names.push('index-push');
    if (
      POPS.some((pattern) => pattern.test(written)) ||
      (lowered && indexes.has(keyOf(lowered, place)))
    ) {
      names.push('index-pop');
    }
    return names.map((name) => ({ name, node, place }));
  });
}

function isInSubscript(start: SyntaxNode): boolean {
  let node = start;
  for (let step = 0; step < 4 && node.parent; step++, node = node.parent) {
    if (SUBSCRIPT.test(node.parent.type) && node.parent.children[0] !== node) return true;
  }
  return false;
}
