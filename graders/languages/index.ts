import { java } from './java';
import type { Language } from './language';
import { python } from './python';
import { typescript } from './typescript';

export const LANGUAGES: readonly Language[] = [java, typescript, python];

export function languageById(id: string): Language {
  const language = LANGUAGES.find((candidate) => candidate.id === id);
  if (!language) throw new Error(`No language has the id ${id}.`);
  return language;
}
