import type { TypeFacts } from '../compiler-process';
import { isMethod, type TypeDeclaration } from '../source/structure';
import { REWRITTEN, type Replacements } from './replacements';
import type { Addition } from './render';

/**
 * The stubs for the abstract methods that a class owes, and for the inherited ones that would run
 * in place of a lost override.
 *
 * @param lackError The error that says that the class owes a method, if there is one.
 */
export function stubsForGaps(
  type: TypeDeclaration,
  gaps: TypeFacts['gaps'],
  lackError: number | undefined,
  replacements: Replacements,
): Addition[] {
  const methods = type.members.filter(isMethod);
  const additions = gaps.flatMap(({ name, header, isOwed }) => {
    if (isOwed && lackError === undefined) return [];
    const lost = methods.find((one) => one.name === name && replacements.levelOf(one) >= REWRITTEN);
    const error = lost ? replacements.byPart.get(lost)!.error : lackError;
    return error === undefined ? [] : [{ type, error, header }];
  });
  if (lackError === undefined || additions.length > 0) return additions;

  // What it owes is an abstract method of its own, or something that no stub can give.
  const own = methods.filter(
    (one) => one.modifiers.includes('abstract') && replacements.levelOf(one) === 0,
  );
  for (const method of own) replacements.lose(method, lackError);
  if (own.length === 0) replacements.replace(type, replacements.levelOf(type) + 1, lackError);
  return [];
}
