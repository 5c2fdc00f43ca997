import { listed } from '../model/listed';
import type { Choice } from '../model/submission';

/** Why a person must look at a submission before it is graded, and what they can choose between. */
export class Undecided extends Error {
  constructor(
    message: string,
    readonly choices: Choice[] = [],
  ) {
    super(message);
  }
}

export function severalVersions(file: string, versions: { path: string }[]): Undecided {
  const paths = versions.map(({ path }) => path).sort();
  return new Undecided(
    `Several different files could be ${file}: ${listed(paths)}. Keep only the right one, or say which one to grade.`,
    paths.map((path) => ({ file, path })),
  );
}
