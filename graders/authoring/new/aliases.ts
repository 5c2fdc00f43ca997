// Points a project's aliases at the places that its files have in the exercise.

import { posix } from 'node:path';
import type { RunnerSettings } from '../../languages/authoring';
import { withoutExtension } from '../../model/paths';
import type { ProjectSource, ProjectSources } from './project-sources';

type Aliases = RunnerSettings['aliases'];

const STAND_IN = /mock|stub|fake/i;

function isTarget({ path }: ProjectSource, target: string): boolean {
  const file = target.replace(/\$\d$/, '');
  return file === `./${path}` || file === `./${withoutExtension(path)}`;
}

/** A file that an alias puts in the place of a style sheet or a package is given to students. */
export function supplyStandIns(sources: ProjectSources, aliases: Aliases): void {
  const standIns = [...sources.solution, ...sources.tests].filter(
    (source) =>
      (source.role === 'test-helper' || STAND_IN.test(source.path)) &&
      aliases.some(([, target]) => isTarget(source, target)),
  );
  sources.solution = sources.solution.filter((source) => !standIns.includes(source));
  sources.tests = sources.tests.filter((source) => !standIns.includes(source));
  sources.standIns = standIns.map((source) => ({
    ...source,
    place: `stand-ins/${source.path.replaceAll('__mocks__/', '')}`,
  }));
}

export function placedAliases({ solution, standIns = [] }: ProjectSources, all: Aliases): Aliases {
  return all.map(([pattern, target]) => {
    const standIn = standIns.find((source) => isTarget(source, target));
    return [pattern, standIn ? `./${standIn.place}` : placed(solution, target)];
  });
}

/** The files that an import means, each by its place and by its path in the project. */
export function aliasedFiles(
  { solution }: ProjectSources,
  aliases: Aliases,
  name: string,
): [place: string, path: string][] {
  return aliases.flatMap(([pattern, target]) => {
    const match = new RegExp(pattern).exec(name);
    if (!match || !target.startsWith('./')) return [];
    const filled = (one: string): string =>
      posix.normalize(one.replace(/\$(\d)/g, (_, group) => match[group] ?? ''));
    return [[filled(placed(solution, target)), filled(target)]];
  });
}

/** Without the folders, such as `src`, that the solution was taken out of. */
function placed(solution: ProjectSource[], target: string): string {
  for (const { path, place } of solution.filter((one) => one.path.endsWith(`/${one.place}`))) {
    const top = `./${path.slice(0, -place.length - 1)}`;
    const rest = target.slice(top.length);
    if (target.startsWith(top) && /^(\/|\$|$)/.test(rest)) return `./${rest.replace(/^\//, '')}`;
  }
  return target;
}
