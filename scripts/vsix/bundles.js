// The extension's own code: one file for each of the three places where it runs.
const { build } = require('esbuild');
const { join } = require('node:path');

const root = join(__dirname, '..', '..');
const ENTRIES = /\/graders(?:\/(display))?$/;

/** The extension host takes only the few pure functions that it names from the public API. */
const onlyWhatIsUsed = {
  name: 'only-what-is-used',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, async ({ path, pluginData, kind, resolveDir }) => {
      if (pluginData || !resolveDir.startsWith(join(root, 'graders'))) return undefined;
      const found = await bundler.resolve(path, { kind, resolveDir, pluginData: true });
      return {
        path: found.path,
        external: found.external,
        errors: found.errors,
        sideEffects: false,
      };
    });
  },
};

/** The engine reads files from beside its code, so its process loads it unbundled. */
const builtEngine = {
  name: 'built-engine',
  setup(bundler) {
    bundler.onResolve({ filter: ENTRIES }, ({ path }) => ({
      path: `./dist/${ENTRIES.exec(path)[1] ?? 'index'}.js`,
      external: true,
    }));
  },
};

async function stageBundles(folder) {
  const bundle = (entry, outfile, options) =>
    build({
      entryPoints: [join(root, 'vscode', entry)],
      outfile: join(folder, outfile),
      absWorkingDir: root,
      bundle: true,
      platform: 'node',
      target: 'node22',
      logLevel: 'error',
      ...options,
    });
  await Promise.all([
    bundle('editor/extension.ts', 'extension.js', {
      // The bundler reads what the API's unused parts import, and these cannot be bundled.
      external: ['vscode', 'esbuild', 'istanbul-lib-instrument', '@babel/*', 'bullmq', 'ioredis'],
      plugins: [onlyWhatIsUsed],
    }),
    bundle('engine/main.ts', 'engine/main.js', { plugins: [builtEngine] }),
    bundle('renderer/index.ts', 'renderer.js', {
      platform: 'browser',
      target: 'es2022',
      format: 'esm',
      loader: { '.css': 'text' },
    }),
  ]);
}

module.exports = { stageBundles };
