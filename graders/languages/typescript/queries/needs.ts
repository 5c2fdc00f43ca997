// The packages of a project's package.json that its code and tests need.

import { posix } from 'node:path';
import { UsageError } from '../../../model/errors';
import type { TextFile } from '../../../model/exercise';
import type { Conventions } from '../../authoring';

const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]([^'"\n]+)['"]/g;
/** Katabook brings these. */
const BUILT_IN = /^(mocha|chai|typescript|ts-node|tsx|@types\/.*)$/;
const RUNNERS = ['jest', 'vitest'];
const LOCAL = /^(file:|link:|workspace:|[./])/;

const importsIn = ({ text }: TextFile): string[] =>
  [...text.matchAll(IMPORT)].map(([, name = '']) => name);

export const needsOf: Conventions['needsOf'] = ({ files, code }) => {
  const imported = code.flatMap(importsIn);
  const isUsed = (name: string): boolean =>
    RUNNERS.includes(name) || imported.some((path) => `${path}/`.startsWith(`${name}/`));
  const asked = files
    .flatMap(dependenciesIn)
    .filter(([name]) => !BUILT_IN.test(name) && isUsed(name));
  return {
    packages: [...new Map(asked)].flatMap(([name, version]) =>
      LOCAL.test(version) ? [] : `${name}@${version}`,
    ),
    unknown: asked.filter(([, version]) => LOCAL.test(version)).map(([name]) => name),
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
