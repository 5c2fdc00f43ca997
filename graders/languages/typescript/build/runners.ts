// Which runner a suite is for, and what a build must leave out for it.

import { RuntimeMissing } from '../../../model/errors';
import { dataOf, type LanguageSetup } from '../../../model/exercise';
import type { SourceFile } from '../../../model/submission';
import type { RunnerName } from '../program';

/** What only a suite for that runner has. */
const SIGNS: [RunnerName | 'mocha', RegExp][] = [
  ['vitest', /['"]vitest['"]|\bvi\.\w+\(/],
  ['jest', /['"]@jest\/globals['"]|\bjest\.\w+\(|\)\s*\.(not\.)?to[A-Z]\w*\(/],
  ['mocha', /['"](mocha|chai)['"/]|^\s*(before|after|context|setup|this\.timeout)\(/m],
];
const RUNNERS: RunnerName[] = ['jest', 'vitest'];
const OLDEST: Record<RunnerName, number> = { jest: 28, vitest: 3 };
const DOMS: Record<RunnerName, string[]> = {
  jest: ['jest-environment-jsdom'],
  vitest: ['jsdom', 'happy-dom'],
};
const PRAGMAS = /^\s*\/\*[^]*?\*\/|\/\/\s*@vitest-environment.*/;
const USES_PAGE = /\b(document|window|localStorage)\.\w|['"]@testing-library\//;
/** A runner finds these by their names alone. */
const STEERS = /(^|\/)(__(mocks|snapshots)__\/|package\.json$)/;

/** Undefined for mocha, and for a build with no suite. */
export function runnerOf(sources: SourceFile[], setup: LanguageSetup): RunnerName | undefined {
  const suite = sources.filter((source) => source.suite).map(({ text }) => text);
  const installed = RUNNERS.filter((name) => setup.packages?.lock?.versions[name]);
  const [shown] = SIGNS.find(([, sign]) => suite.some((text) => sign.test(text))) ?? [];
  if (suite.length === 0 || shown === 'mocha') return undefined;
  const runner = installed.find((name) => name === shown) ?? installed[0];
  const version = runner && setup.packages?.lock?.versions[runner];
  if (version && parseInt(version) < OLDEST[runner]) {
    throw new RuntimeMissing(
      `Suites need ${runner} ${OLDEST[runner]} or later, and the exercise has ${version}. Change its version under "packages".`,
    );
  }
  return runner;
}

/** The comment that starts a test file. A file that uses a page gets one, if the packages have a DOM. */
export function pragmasOf(text: string, runner: RunnerName, packages: object = {}): string {
  const written = PRAGMAS.exec(text)?.[0] ?? '';
  const dom = DOMS[runner].find((name) => Object.hasOwn(packages, name));
  if (written.includes('-environment') || !dom || !USES_PAGE.test(text)) return written;
  return `/** @${runner}-environment ${dom} */`;
}

export function runnerVersions({ packages }: LanguageSetup): string[] {
  const versions = packages?.lock?.versions ?? {};
  return RUNNERS.filter((name) => versions[name]).map((name) => `${name} ${versions[name]}`);
}

/** Whether it is a student's mock, snapshot or manifest, which would change what the course's tests do. */
export function steers(
  file: { path: string } & Partial<SourceFile>,
  setup: LanguageSetup,
): boolean {
  if (!STEERS.test(file.path) || file.suite || file.origin === 'course') return false;
  return !dataOf(setup).supplied.some(({ path }) => path === file.path);
}
