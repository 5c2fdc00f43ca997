import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Language } from '../languages/language';
import { installPackages } from '../languages/packages';
import type { Exercise, LanguageSetup } from '../model/exercise';

/** The setup as a toolchain takes it: with its packages in place, and their jars among its libraries. */
export async function installedSetup(
  exercise: Exercise,
  language: Language,
): Promise<LanguageSetup> {
  const setup = exercise.languages[language.id] as LanguageSetup;
  if (!setup.packages) return setup;
  const installed = await installPackages(exercise.id, language, setup.packages);
  const jars = installed.classPath.map((jar) => ({
    path: basename(jar),
    bytes: readFileSync(jar),
  }));
  return { ...setup, installed, libraries: [...setup.libraries, ...jars] };
}
