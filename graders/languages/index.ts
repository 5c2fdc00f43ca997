import type { Exercise } from '../model/exercise';
import { definedLanguage, READY_MADE } from './command';
import { java } from './java';
import type { KnownLanguage, Language } from './language';
import { python } from './python';
import { typescript } from './typescript';

/** The languages in which every kind of case runs. */
export const LANGUAGES: readonly KnownLanguage[] = [java, typescript, python];

/** Those that an exercise can name without defining them. */
export const KNOWN_LANGUAGES: readonly KnownLanguage[] = [...LANGUAGES, ...READY_MADE];

export function isKnown(language: Language): boolean {
  return KNOWN_LANGUAGES.some((known) => known === language);
}

/** An exercise may define languages of its own, so for one of an exercise's use `languageOf`. */
export function languageById(id: string): KnownLanguage {
  const language = KNOWN_LANGUAGES.find((candidate) => candidate.id === id);
  if (!language) throw new Error(`No language has the id ${id}.`);
  return language;
}

/** By its id, or by another name that it goes by. */
export function languageCalled(name: string): KnownLanguage | undefined {
  return KNOWN_LANGUAGES.find(({ id, aliases = [] }) =>
    [id, ...aliases].includes(name.toLowerCase()),
  );
}

export function languageOf({ languages }: Pick<Exercise, 'languages'>, id: string): Language {
  const commands = languages[id]?.commands;
  return commands ? definedLanguage(id, commands) : languageById(id);
}

export function languagesOf(exercise: Pick<Exercise, 'languages'>): Language[] {
  return Object.keys(exercise.languages).map((id) => languageOf(exercise, id));
}
