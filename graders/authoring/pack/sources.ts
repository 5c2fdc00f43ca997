// The files of a course that an exercise draws on.

import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import { BUNDLING } from '../../cases/checks/suite';
import { decodeText } from '../../system/decode';
import { sharedCompiler } from '../../system/esbuild';

/**
 * A checks file with all that it imports, as one module of JavaScript. An import for which
 * `standIn` gives a name is left as an import of that name.
 */
export async function bundleChecks(
  path: string,
  standIn: (imported: string) => string | undefined = () => undefined,
): Promise<{ code: string; inputs: string[] }> {
  const { build } = require('esbuild') as typeof import('esbuild');
  const folder = dirname(path);
  const plugin: Plugin = {
    name: 'checks',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, async ({ path: name, kind, resolveDir, pluginData }) => {
        if (name === path) return { path, namespace: 'entry' };
        if (pluginData) return undefined;
        const found = await bundler.resolve(name, { kind, resolveDir, pluginData: true });
        const replacement = found.external ? undefined : standIn(found.path);
        return replacement === undefined ? undefined : { path: replacement, external: true };
      });
      bundler.onLoad({ filter: /./, namespace: 'entry' }, () => ({
        contents: decodeText(readFileSync(path)).text,
        resolveDir: folder,
        loader: 'ts',
      }));
    },
  };
  const { outputFiles, metafile } = await sharedCompiler.run(() =>
    build({
      // Import the file instead of making it the entry, so that its unused exports are dropped.
      stdin: { contents: `import ${JSON.stringify(path)};`, resolveDir: folder },
      absWorkingDir: folder,
      ...BUNDLING,
      metafile: true,
      format: 'esm',
      charset: 'utf8',
      legalComments: 'none',
      plugins: [plugin],
    }),
  );
  const inputs = Object.keys(metafile.inputs).filter((name) => !/^(<stdin>|entry:)/.test(name));
  return { code: outputFiles[0]?.text ?? '', inputs: inputs.map((name) => resolve(folder, name)) };
}
