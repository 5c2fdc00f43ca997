// The little of Babel that instrumenting needs. It ships no types for these.

import type * as T from '@babel/types';
import type { Settings } from './settings';

export interface NodePath<Node = T.Node> {
  node: Node;
  parent: T.Node;
  parentPath: NodePath;
  traverse(visitor: object): void;
  stop(): void;
}

interface Babel {
  types: typeof T;
  transformSync(text: string, options: object): { code: string };
}

export const babel = require('@babel/core') as Babel;

/** Options that read a file as leniently as esbuild, which has already accepted it. */
export function readerFor(path: string, { compilerOptions }: Settings): object {
  return {
    configFile: false,
    babelrc: false,
    browserslistConfigFile: false,
    inputSourceMap: false,
    compact: false,
    sourceType: 'unambiguous',
    parserOpts: {
      // Babel also knows rules that are the type checker's, and types are not checked.
      errorRecovery: true,
      allowReturnOutsideFunction: true,
      plugins: [
        ...(/ts$/i.test(path) ? ['typescript'] : []),
        compilerOptions.experimentalDecorators ? 'decorators-legacy' : 'decorators',
        'decoratorAutoAccessors',
      ],
    },
  };
}
