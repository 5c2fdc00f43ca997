// How a marker's items, adjustments and comments on lines are worded. The texts still need escaping.

import { writePlace } from '../model/place';
import type { Override } from '../model/result';

export function signed(points: number): string {
  return points > 0 ? `+${points}` : String(points);
}

/** Such as `Style, Rook.java:23`. Lines that are gone are named as they were. */
export function subjectOf({ case: name, place, madeAt }: Override): string {
  const lines = place ? writePlace(place) : madeAt && `${writePlace(madeAt)} of an earlier hand-in`;
  return [name, lines].filter(Boolean).join(', ');
}

/** Such as `Unclear name (-1). A name should say what the value is for.` */
export function describeItem({ item, worth, says }: Override): string {
  const points = worth === undefined ? ' (not counted)' : worth === 0 ? '' : ` (${signed(worth)})`;
  return `${item}${points}.${says ? ` ${says}` : ''}`;
}
