// The packages of a project's package.json that its code and tests need.

import { posix } from 'node:path';
import { UsageError } from '../../../model/errors';
import type { TextFile } from '../../../model/exercise';
import type { Conventions } from '../../authoring';

const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)['"]/g;
/** Katabook brings these, or the test runner does. */
const BUILT_IN = /^(mocha|chai|typescript|ts-node|tsx|@types\/.*|@jest\/globals)$/;
/** No test imports these. */
const RUNNERS = ['jest', 'vitest', 'jest-environment-jsdom', 'jsdom', 'happy-dom'];
/** Suites need a later runner than these, which takes the same tests. */
const TOO_OLD: [RegExp, string][] = [
  [/^jest(-environment-jsdom)?@[\^~]?(1\d|2[0-7])\b.*/, 'jest$1@29'],
  [/^vitest@[\^~]?[0-2]\b.*/, 'vitest@3'],
];
const LOCAL = /^(file:|link:|workspace:|[./])/;

const importsIn = ({ text }: TextFile): string[] =>
  [...text.matchAll(IMPORT)].map(([, name = '']) => name);

export const needsOf: Conventions['needsOf'] = ({ files, code, named }) => {
  const imported = [...code.flatMap(importsIn), ...named];
  const isUsed = (name: string): boolean =>
    RUNNERS.includes(name) || imported.some((path) => `${path}/`.startsWith(`${name}/`));
  const asked = files
    .flatMap(dependenciesIn)
    .filter(([name]) => !BUILT_IN.test(name) && isUsed(name));
  return {
    packages: [...new Map(asked)].flatMap(([name, version]) =>
      LOCAL.test(version)
        ? []
        : TOO_OLD.reduce((item, newer) => item.replace(...newer), `${name}@${version}`),
    ),
    unknown: [
      ...asked.filter(([, version]) => LOCAL.test(version)).map(([name]) => name),
      ...named.filter((path) => !asked.some(([name]) => `${path}/`.startsWith(`${name}/`))),
    ],
  };
};

function dependenciesIn({ path, text }: TextFile): [string, string][] {
  try {
    const { dependencies, devDependencies } = JSON.parse(text);
    return Object.entries({ ...devDependencies, ...dependencies });
  } catch {
    throw new UsageError(`The project's ${path} is not valid JSON. Mend it, and try again.`);
  }
}

export function subjectsOf(test: TextFile): string[] {
  return importsIn(test)
    .filter((path) => path.startsWith('.') && !path.endsWith('.json'))
    .map((path) => path.replace(/^(\.\.?\/)+(src\/)?/, ''))
    .map((path) => (/\.[cm]?[jt]s$/.test(path) ? path : path + posix.extname(test.path)));
}
