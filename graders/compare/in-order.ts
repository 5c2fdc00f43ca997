import type { CompareOptions, Tolerance } from '../model/comparison';
import { diagnose, diagnoseNumber, type Side } from './diagnosis';
import { snapToCharacter } from './excerpt';
import { numeralFits } from './numerals';
import { slotsOf, type Mismatch, type NormalForm } from './normal-form';

export function compareInOrder(
  golden: NormalForm,
  output: NormalForm,
  options: CompareOptions,
): Mismatch | undefined {
  const matched = matchingLength(golden, output, 0, options.tolerance);
  if (matched === golden.text.length && matched === output.text.length) return undefined;
  return mismatchAt(golden, output, 0, matched, options);
}

/** The length of the golden's prefix that matches the output from `start`, in normal form. */
export function matchingLength(
  golden: NormalForm,
  output: NormalForm,
  start: number,
  tolerance?: Tolerance,
): number {
  let length = 0;
  if (output.text.startsWith(golden.text, start)) length = golden.text.length;
  else while (golden.text[length] === output.text[start + length]) length++;

  const skipped = slotsOf(output).findLastIndex((slot) => slot < start) + 1;
  const wrongSlot = slotsOf(golden).find(
    (slot, i) =>
      slot < length && !numeralFits(golden.numerals[i]!, output.numerals[skipped + i]!, tolerance),
  );
  return wrongSlot ?? length;
}

/** Explains why the match that began at `start` in the output ends where it does. */
export function mismatchAt(
  golden: NormalForm,
  output: NormalForm,
  start: number,
  matched: number,
  options: CompareOptions,
): Mismatch {
  const expected = sideOf(golden, matched);
  const actual = sideOf(output, start + matched);
  const wanted = numeralAt(golden, matched);
  const found = numeralAt(output, start + matched);
  if (wanted && found) return diagnoseNumber(expected, actual, wanted, found, options);

  // Where only one text has an accent or a skin tone, both marks go back to the base character.
  const [first, second] = [expected, actual].map(
    ({ text, offset }) => offset - snapToCharacter(text, offset),
  );
  const back = Math.min(Math.max(first!, second!), matched);
  if (back === 0) return diagnose(expected, actual, options);
  return diagnose(sideOf(golden, matched - back), sideOf(output, start + matched - back), options);
}

function sideOf(form: NormalForm, at: number): Side {
  const ended = at >= form.text.length;
  return { text: form.plain, offset: ended ? form.endOf(at) : form.startOf(at), ended };
}

function numeralAt(form: NormalForm, offset: number): string | undefined {
  return form.numerals[slotsOf(form).indexOf(offset)];
}
