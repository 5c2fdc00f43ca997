// Kattis's default output validator, in terms of `compare`.

import type { CompareOptions } from '../../../model/comparison';
import type { Note } from '../differences';

const TOKEN = /[^ \t-\r]+/g;
const FLOAT = /^[+-]?(\d*\.\d+|\d+\.|\d+)(e[+-]?\d+)?$/i;
const BOUNDS: Record<string, ('absolute' | 'relative')[]> = {
  float_tolerance: ['absolute', 'relative'],
  float_absolute_tolerance: ['absolute'],
  float_relative_tolerance: ['relative'],
};

/** Translates the default validator's flags. Returns the first unknown flag, if there is one. */
export function compareFor(flags: string[]): CompareOptions | string {
  const compare: CompareOptions = { whitespace: 'collapse', case: 'ignore' };
  for (const rest = [...flags]; rest.length > 0;) {
    const flag = rest.shift() as string;
    if (flag === 'case_sensitive') delete compare.case;
    else if (flag === 'space_change_sensitive') compare.whitespace = 'exact';
    else if (!Object.hasOwn(BOUNDS, flag)) return flag;
    else {
      const bound = rest.shift() ?? '';
      if (!FLOAT.test(bound) || Number(bound) < 0) return `${flag} ${bound}`.trim();
      for (const kind of BOUNDS[flag] ?? [])
        compare.tolerance = { ...compare.tolerance, [kind]: Number(bound) };
    }
  }
  return compare;
}

/** Turns an answer file into a golden, and notes where verdicts may differ. */
export function goldenFor(answer: string, compare: CompareOptions, note: Note): string {
  if (compare.case && /(?=\P{ASCII})\p{Changes_When_Casemapped}/u.test(answer))
    note('Kattis ignores the case of A to Z alone. Here the case of other letters is ignored too.');
  if (!compare.tolerance) return answer;

  note(
    'Under a tolerance, Kattis takes a number that ends in a bare point, such as "5.". Here that fails.',
  );
  return answer.replace(TOKEN, (token) => {
    if (!FLOAT.test(token)) {
      if (/\.\d|\de[-+]?\d/i.test(token))
        note(
          'Kattis compares a word with a number in it, such as "x=0.5", letter by letter. Here the tolerance applies to the number.',
        );
      return token;
    }
    const written = token.replace(/^([+-]?\d+)\.?$/, '$1.0').replace(/\.e/i, '.0e');
    if (written !== token)
      note(
        'Kattis applies its tolerance to whole numbers too, so those are now written as 5.0 in the answers, which has the same effect.',
      );
    return written;
  });
}
