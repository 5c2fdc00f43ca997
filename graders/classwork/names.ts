// Comparing people's names, which systems write in different orders and students in any way.

import { distance } from 'fastest-levenshtein';
import { fold, wordsOf } from '../lms/downloads/roster';
import type { Person } from '../model/class';

/** Spreadsheets drop the zeros that an id starts with. */
export const withoutZeros = (text: string): string => fold(text).replace(/^0+(?=\d+$)/, '');

/** The parts of a name and its ids that survive a typo or a change of system. */
export interface NameFeatures {
  words: string[];
  /** The sorted words, joined. */
  text: string;
  letters: string;
  digits: string;
  ids: string[];
}

export function featuresOf({ id, name, aliases }: Person): NameFeatures {
  const words = wordsOf(name.normalize('NFKD').replace(/\p{M}/gu, '')).sort();
  const ids = [id, ...aliases].map((text) => wordsOf(text.replace(/@.*/s, '')).join(''));
  const text = words.join(' ');
  const letters = [...words.join('')].sort().join('');
  return { words, text, letters, digits: text.replace(/\D/g, ''), ids: ids.filter(Boolean) };
}

/** Whether two people may be the same. It justifies a warning, never a match. */
export function resemble(a: NameFeatures, b: NameFeatures): boolean {
  if (a.words.length === 0 || b.words.length === 0) return false;
  if (isWithin(a, b) || isWithin(b, a)) return true;
  // "student12" and "student21" are different people, not a typo.
  if (a.digits !== b.digits) return false;
  return a.letters === b.letters || (a.text.length >= 8 && distance(a.text, b.text) <= 2);
}

function isWithin(part: NameFeatures, { words }: NameFeatures): boolean {
  return (
    part.words.every((word) => words.includes(word)) || part.ids.some((id) => words.includes(id))
  );
}
