import { Lookahead } from '../source/lookahead';
import { covers, type Token } from '../source/tokens';

/**
 * The code of the `dynamicTest(name, code)` that holds an offset. One method may make many such
 * tests, and an error in one of them must not cost the others.
 */
export function dynamicTestAt(body: Token[], offset: number): Token[] | undefined {
  return body
    .flatMap(({ text }, at) =>
      text === 'dynamicTest' && body[at + 1]?.text === '(' ? [lastArgument(body, at + 2)] : [],
    )
    .findLast((code) => covers(code, offset));
}

function lastArgument(tokens: Token[], from: number): Token[] {
  const look = new Lookahead(tokens);
  let start = from;
  let inLambda = false;
  for (let at = from; at < tokens.length; at = look.skipOne(at)) {
    if (/^[)\]}]$/.test(look.text(at))) return tokens.slice(start, at);
    // A comma in a lambda's expression is one among type arguments.
    inLambda ||= look.text(at) === '-' && look.text(at + 1) === '>';
    if (look.text(at) === ',' && !inLambda) start = at + 1;
  }
  return [];
}
