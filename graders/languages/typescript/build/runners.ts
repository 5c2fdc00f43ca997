// Which runner a suite is for, and what a build must leave out for it.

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
/** A runner finds these by their names alone. */
const STEERS = /(^|\/)(__(mocks|snapshots)__\/|package\.json$)/;

/** Undefined for mocha, and for a build with no suite. */
export function runnerOf(sources: SourceFile[], setup: LanguageSetup): RunnerName | undefined {
  const suite = sources.filter((source) => source.suite).map(({ text }) => text);
  const installed = RUNNERS.filter((name) => setup.packages?.lock?.versions[name]);
  const [shown] = SIGNS.find(([, sign]) => suite.some((text) => sign.test(text))) ?? [];
  if (suite.length === 0 || shown === 'mocha') return undefined;
  return installed.find((name) => name === shown) ?? installed[0];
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
