import type { Exercise } from '../model/exercise';

/** On Debian and Ubuntu. Ubuntu 22.04's default JDK is too old, so a version is named. */
function packagesOf(language: string, release = 17): { runtime: string[]; tests?: string[] } {
  const jdk = [17, 21, 25].find((version) => version >= release) ?? release;
  const known = {
    java: { runtime: [`openjdk-${jdk}-jdk-headless`], tests: ['junit4', 'junit5'] },
    python: { runtime: ['python3'], tests: ['python3-pytest'] },
    c: { runtime: ['gcc', 'libc6-dev'] },
    cpp: { runtime: ['g++'] },
  };
  return new Map(Object.entries(known)).get(language) ?? { runtime: [] };
}

/** What a machine needs to grade an exercise, apart from Node and any language that it defines. */
export function debianPackagesOf({ languages, cases }: Exercise): string[] {
  const runsTests = cases.some(({ kind }) => kind === 'suite' || kind === 'studentTests');
  return Object.entries(languages).flatMap(([language, { release }]) => {
    const { runtime, tests = [] } = packagesOf(language, release);
    return runsTests ? [...runtime, ...tests] : runtime;
  });
}
