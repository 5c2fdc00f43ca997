// Numbers as they are written in a text.

import type { Tolerance } from '../model/comparison';
import { isNear } from './tolerance';

/** Stands for a numeral in a text that is read under a tolerance. */
export const SLOT = '\ufffc';

export const NUMERAL = new RegExp(
  [
    // A version, a date or an address is one exact thing, not two fractions.
    String.raw`\d+\.\d+\.\d(?:[\d.]*\d)?`,
    // After a digit, a sign is an operator or a dash. After a word, a point is a full stop.
    String.raw`(?:(?<!\d)[-+])?(?:\d+(?:\.\d+)?|(?<![\w.])\.\d+)(?:e[-+]?\d+)?`,
    String.raw`-inf(?:inity)?\b`,
    // A printed SLOT is read as an exact numeral, so that it cannot match a number.
    SLOT,
  ].join('|'),
  'gi',
);

/** Whether a tolerance applies to a numeral of the golden. */
export function isApproximate(numeral: string): boolean {
  return /[.e]/i.test(numeral) && Number.isFinite(Number(numeral));
}

export function numeralFits(golden: string, actual: string, tolerance?: Tolerance): boolean {
  if (golden === actual) return true;
  return isApproximate(golden) && isNear(Number(golden), Number(actual), tolerance);
}

/** Flags each offset at which a cut would split a number. A plus sign can be left off. */
export function insidesOfNumbers(text: string): Uint8Array {
  const inside = new Uint8Array(text.length + 1);
  for (const { 0: numeral, index } of text.matchAll(NUMERAL)) {
    inside.fill(1, index + (numeral.startsWith('+') ? 2 : 1), index + numeral.length);
  }
  return inside;
}
