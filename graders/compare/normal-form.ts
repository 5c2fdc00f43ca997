// A text is compared in a normal form, from which everything that the options ignore is gone.

import type { CompareOptions } from '../model/comparison';
import { insidesOfNumbers, NUMERAL, SLOT } from './numerals';
import { rewrite, unchanged, type Rewritten, type RewriteRule } from './rewriting';

/** A range of a normal form. */
export interface Segment {
  start: number;
  text: string;
  /** Under a tolerance, what each `SLOT` in `text` stands for. */
  numerals: string[];
}

/** A whole normal form. Its offsets lead back to `plain`. */
export interface NormalForm extends Segment, Rewritten {
  plain: string;
  /** Whether an offset of `plain` is in the middle of a number. */
  splitsNumber(offset: number): boolean;
}

/** Where two texts first differ, as offsets into the plain golden and the plain output. */
export interface Mismatch {
  expected: number;
  actual: number;
  message: string;
  /** There is no offset to mark, as when nothing resembles the text looked for. */
  unmarked?: true;
}

const drop = (pattern: RegExp): RewriteRule => ({ pattern, replace: () => '' });

// Normalizing is quadratic in a run of combining marks, so long runs are taken 30 at a time.
const COMPOSE: RewriteRule = {
  pattern: /[\u1100-\u11ff\uac00-\ud7a3][\u1160-\u11ff]{1,2}|\P{M}?\p{M}{1,30}|\P{ASCII}/gu,
  replace: (character) => character.normalize(),
  skip: (text) => !/\p{M}{31}/u.test(text) && text.normalize() === text,
};

// The round trip brings together the forms of letters such as ß and σ.
const FOLD_CASE: RewriteRule = {
  pattern: /[A-Z]{1,64}|(?=\P{ASCII})\p{Changes_When_Casemapped}/gu,
  replace: (letters) => letters.toLowerCase().toUpperCase().toLowerCase(),
};

// A lookbehind keeps a pattern from being tried again at each blank of a long run.
const WHITESPACE: Record<NonNullable<CompareOptions['whitespace']>, RewriteRule[]> = {
  exact: [],
  trailing: [drop(/(?<![ \t\v\f])[ \t\v\f]+(?=\n|$)/g), drop(/(?<!\n)\n+$/g)],
  collapse: [{ pattern: /[ \t-\f]{2,}|[\t-\f]/g, replace: () => ' ' }, drop(/^ | $/g)],
  ignore: [drop(/[ \t-\f]+/g)],
};

/** Normalizes line endings, accents and the BOM, except under `exact`. Reports show this text. */
export function plainText(raw: string, options: CompareOptions): Rewritten {
  if (options.whitespace === 'exact') return unchanged(raw);
  const lineEndings = { pattern: /\r\n?/g, replace: () => '\n' };
  return rewrite(unchanged(raw), drop(/^\ufeff/g), lineEndings, COMPOSE);
}

export function normalize(plain: string, options: CompareOptions): NormalForm {
  const { whitespace = 'trailing' } = options;
  let form = unchanged(plain);
  if (options.case === 'ignore') {
    form = rewrite(form, FOLD_CASE, ...(whitespace === 'exact' ? [] : [COMPOSE]));
  }
  // Numbers are found while whitespace still keeps them apart.
  const numerals = (options.tolerance && form.text.match(NUMERAL)) || [];
  if (options.tolerance) form = rewrite(form, { pattern: NUMERAL, replace: () => SLOT });
  const keepsLines = whitespace === 'ignore' && options.order === 'any';
  form = rewrite(form, ...(keepsLines ? [drop(/[ \t\v\f]+/g)] : WHITESPACE[whitespace]));

  let insides: Uint8Array | undefined;
  const splitsNumber = (offset: number): boolean =>
    (insides ??= insidesOfNumbers(plain))[offset] === 1;
  return { ...form, start: 0, plain, numerals, splitsNumber };
}

/** The offsets of a piece's numerals in its text. */
export function slotsOf({ text, numerals }: Segment): number[] {
  let offset = -1;
  return numerals.map(() => (offset = text.indexOf(SLOT, offset + 1)));
}
