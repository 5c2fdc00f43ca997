import type { CompareOptions, Tolerance } from '../model/comparison';
import { diagnose, diagnoseNumber, type Side } from './diagnosis';
import { snapToCharacter } from './excerpt';
import { numeralFits } from './numerals';
import { slotsOf, type Mismatch, type Reading } from './reading';

export function compareInOrder(
  golden: Reading,
  output: Reading,
  options: CompareOptions,
): Mismatch | undefined {
  const agreed = agreement(golden, output, 0, options.tolerance);
  if (agreed === golden.text.length && agreed === output.text.length) return undefined;
  return mismatchAt(golden, output, 0, agreed, options);
}

/** How much of the golden's normal form agrees with the output's, from `start` in the output. */
export function agreement(
  golden: Reading,
  output: Reading,
  start: number,
  tolerance?: Tolerance,
): number {
  let length = 0;
  if (output.text.startsWith(golden.text, start)) length = golden.text.length;
  else while (golden.text[length] === output.text[start + length]) length++;

  const skipped = numeralsBefore(output, start);
  const wrongSlot = slotsOf(golden).find(
    (slot, i) =>
      slot < length && !numeralFits(golden.numerals[i]!, output.numerals[skipped + i]!, tolerance),
  );
  return wrongSlot ?? length;
}

/** Explains why the agreement that began at `start` in the output went no further. */
export function mismatchAt(
  golden: Reading,
  output: Reading,
  start: number,
  agreed: number,
  options: CompareOptions,
): Mismatch {
  const expected = sideOf(golden, agreed);
  const actual = sideOf(output, start + agreed);
  const wanted = numeralAt(golden, agreed);
  const found = numeralAt(output, start + agreed);
  if (wanted && found) return diagnoseNumber(expected, actual, wanted, found, options);

  // Where only one text has an accent or a skin tone, both marks go back to the base character.
  const [first, second] = [expected, actual].map(
    ({ text, offset }) => offset - snapToCharacter(text, offset),
  );
  const back = Math.min(Math.max(first!, second!), agreed);
  if (back === 0) return diagnose(expected, actual, options);
  return diagnose(sideOf(golden, agreed - back), sideOf(output, start + agreed - back), options);
}

function sideOf(reading: Reading, at: number): Side {
  const ended = at >= reading.text.length;
  return { text: reading.plain, offset: ended ? reading.endOf(at) : reading.startOf(at), ended };
}

function numeralsBefore(reading: Reading, offset: number): number {
  return offset === 0 ? 0 : slotsOf(reading).findLastIndex((slot) => slot < offset) + 1;
}

function numeralAt(reading: Reading, offset: number): string | undefined {
  return reading.numerals[slotsOf(reading).indexOf(offset)];
}
