// Comparing people's names, which systems write in different orders and students in any way.

import { distance } from 'fastest-levenshtein';
import type { Person } from '../model/class';

export function wordsOf(name: string): string[] {
  const plain = name.normalize('NFC').toLowerCase().replace(/['’]/g, '');
  return plain.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The same for "Placeholder, Ada" and "ada_placeholder". */
export function nameKey(name: string): string {
  return wordsOf(name).sort().join(' ');
}

/** A person, reduced to what a slip in typing or a change of system leaves alone. */
export interface Likeness {
  words: string[];
  letters: string;
  ids: string[];
}

export function likenessOf({ id, name, aliases }: Person): Likeness {
  const words = wordsOf(name.normalize('NFKD').replace(/\p{M}/gu, '')).sort();
  const ids = [id, ...aliases].map((text) => wordsOf(text.replace(/@.*/s, '')).join(''));
  return { words, letters: [...words.join('')].sort().join(''), ids: ids.filter(Boolean) };
}

/** Enough to doubt that they are two people, and never enough to take them for one. */
export function resemble(a: Likeness, b: Likeness): boolean {
  if (a.words.length === 0 || b.words.length === 0) return false;
  const within = (x: Likeness, y: Likeness): boolean =>
    x.words.every((word) => y.words.includes(word)) || x.ids.some((id) => y.words.includes(id));
  if (within(a, b) || within(b, a)) return true;

  // "student12" and "student21" are no slip.
  const [left, right] = [a.words.join(' '), b.words.join(' ')];
  if (left.replace(/\D/g, '') !== right.replace(/\D/g, '')) return false;
  return a.letters === b.letters || (left.length >= 8 && distance(left, right) <= 2);
}
