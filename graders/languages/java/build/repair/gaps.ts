import type { TypeFacts } from '../compiler-process';
import { isMethod, type TypeDeclaration } from '../source/structure';
import { REWRITTEN, type Damage } from './damage';
import type { Addition } from './render';

/**
 * The stubs for the abstract methods that a class owes, and for the inherited ones that would run
 * in place of a lost override.
 *
 * @param owedSince The error that says that the class owes a method, if there is one.
 */
export function stubsForGaps(
  type: TypeDeclaration,
  gaps: TypeFacts['gaps'],
  owedSince: number | undefined,
  damage: Damage,
): Addition[] {
  const methods = type.members.filter(isMethod);
  const additions = gaps.flatMap(({ name, header, isOwed }) => {
    if (isOwed && owedSince === undefined) return [];
    const lost = methods.find((one) => one.name === name && damage.levelOf(one) >= REWRITTEN);
    const error = lost ? damage.wounds.get(lost)!.error : owedSince;
    return error === undefined ? [] : [{ type, error, header }];
  });
  if (owedSince === undefined || additions.length > 0) return additions;

  // What it owes is an abstract method of its own, or something that no stub can give.
  const own = methods.filter(
    (one) => one.modifiers.includes('abstract') && damage.levelOf(one) === 0,
  );
  for (const method of own) damage.lose(method, owedSince);
  if (own.length === 0) damage.wound(type, damage.levelOf(type) + 1, owedSince);
  return [];
}
