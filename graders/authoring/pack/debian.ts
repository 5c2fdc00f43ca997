import { usesFramework } from '../../cases';
import { KNOWN_LANGUAGES } from '../../languages';
import type { Exercise } from '../../model/exercise';

/** What a machine needs to grade an exercise, apart from Node and any language that it defines. */
export function debianPackagesOf({ languages, cases }: Exercise): string[] {
  const runsTests = cases.some(usesFramework);
  return Object.entries(languages).flatMap(([id, setup]) => {
    const language = KNOWN_LANGUAGES.find((known) => known.id === id);
    return language?.authoring().debianPackages(setup, runsTests) ?? [];
  });
}
