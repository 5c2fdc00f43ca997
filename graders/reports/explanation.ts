// The wording of what a failure printed, and of where to look.

import { describePlace } from '../model/cells';
import type { Explanation, Frame } from '../model/result';

export function describeSuspects(suspects: Frame[]): string {
  const [first, ...others] = suspects.map(
    ({ name, ...place }) => `${name} (${describePlace(place)})`,
  );
  const then = others.length > 0 ? `, then ${others.join(' and ')}` : '';
  return `Look first at ${first}${then}. This is a guess, from the code that failing parts run more than passing ones do.`;
}

/** What the code printed, unless the actual value already shows all of it. */
export function printedOf({ printed, actual }: Explanation): string | undefined {
  return printed?.trim() === actual?.trim() ? undefined : printed;
}
