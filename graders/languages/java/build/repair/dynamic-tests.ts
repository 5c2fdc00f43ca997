import type { Token } from '../source/tokens';

/**
 * The code of the `dynamicTest(name, code)` that holds an offset. One method may make many such
 * tests, and an error in one of them must not cost the others.
 */
export function dynamicTestAt(body: Token[], offset: number): Token[] | undefined {
  return body
    .flatMap(({ text }, at) =>
      text === 'dynamicTest' && body[at + 1]?.text === '(' ? [lastArgument(body, at + 2)] : [],
    )
    .findLast((code) => code.length > 0 && code[0]!.start <= offset && offset < code.at(-1)!.end);
}

function lastArgument(tokens: Token[], from: number): Token[] {
  let start = from;
  let depth = 0;
  let inLambda = false;
  for (let at = from; at < tokens.length; at++) {
    const { text } = tokens[at]!;
    if (/^[([{]$/.test(text)) depth++;
    else if (/^[)\]}]$/.test(text) && depth-- === 0) return tokens.slice(start, at);
    // A comma in a lambda's expression is one among type arguments.
    else if (depth === 0 && text === '-' && tokens[at + 1]?.text === '>') inLambda = true;
    else if (depth === 0 && text === ',' && !inLambda) start = at + 1;
  }
  return [];
}
