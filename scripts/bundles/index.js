// Finding, reading and compiling some 450 files would be a third of a `check`. So each entry that a
// thread starts from becomes one file.
const { build } = require('esbuild');
const { readFileSync, writeFileSync } = require('node:fs');
const { isBuiltin } = require('node:module');
const { dirname, extname, join, posix, relative, sep } = require('node:path');
const { licencesOf } = require('./licences');

const root = join(__dirname, '..', '..');
const source = join(root, 'graders');

/** With the packages that nearly every run of each needs. The others stay outside, and load when used. */
const ENTRIES = {
  'cli/main': [
    'yargs',
    'zod',
    'yaml',
    'cli-table3',
    'picocolors',
    'get-east-asian-width',
    'fastest-levenshtein',
  ],
  'engine/worker': ['mocha', 'chai', 'fast-check', 'zod', 'yaml', 'fastest-levenshtein'],
};

function withOnly(packages) {
  return {
    name: 'with-only',
    setup(bundler) {
      bundler.onResolve({ filter: /^[^.]/ }, ({ path, importer }) => {
        const isOurs = importer.startsWith(source + sep);
        return isOurs && !isBuiltin(path) && !packages.includes(path) ? { external: true } : null;
      });
    },
  };
}

/** Our modules read files from beside them, so each is told where its own compiled file lies. */
const keepPlaces = {
  name: 'keep-places',
  setup(bundler) {
    bundler.onLoad({ filter: /\.tsx?$/ }, ({ path }) => {
      const code = readFileSync(path, 'utf8').replace(/^#!.*/, '');
      const place = relative(source, path)
        .replaceAll(sep, '/')
        .replace(/\.tsx?$/, '.js');
      const header = `
        const __filename = /* @__PURE__ */ inDist(${JSON.stringify(place)});
        const __dirname = /* @__PURE__ */ inDist(${JSON.stringify(dirname(place))});`;
      return { contents: header + code, loader: extname(path).slice(1) };
    });
  },
};

/** yargs needs these only to lay out help, and they take 30 ms to prepare their Unicode tables. */
const layOutOnDemand = {
  name: 'lay-out-on-demand',
  setup(bundler) {
    bundler.onResolve({ filter: /^(cliui|string-width)$/ }, ({ path, importer, resolveDir }) =>
      /[\\/]node_modules[\\/]yargs[\\/]/.test(importer)
        ? { path, namespace: 'on-demand', pluginData: resolveDir }
        : null,
    );
    bundler.onLoad({ filter: /./, namespace: 'on-demand' }, ({ path, pluginData }) => ({
      contents: `export default (...args) => require('${path}').default(...args);`,
      resolveDir: pluginData,
    }));
  },
};

/** Replaces each compiled entry in `dist` with its bundle. */
async function bundleEntries(dist) {
  const inputs = [];
  for (const [entry, packages] of Object.entries(ENTRIES)) {
    const up = posix.relative(posix.dirname(entry), '.');
    const { metafile } = await build({
      entryPoints: [join(source, `${entry}.ts`)],
      outfile: join(dist, `${entry}.js`),
      absWorkingDir: root,
      bundle: true,
      platform: 'node',
      target: 'node20',
      // A pattern is quickest as a literal.
      supported: { 'regexp-unicode-property-escapes': true },
      define: { 'import.meta.url': 'bundleUrl' },
      banner: {
        js: `#!/usr/bin/env node
"use strict";
const inDist = (path) => require("node:path").join(__dirname, "${up}", path);
const bundleUrl = require("node:url").pathToFileURL(__filename).href;`,
      },
      plugins: [withOnly(packages), keepPlaces, layOutOnDemand],
      metafile: true,
      logLevel: 'error',
    });
    inputs.push(...Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs)));
  }
  writeFileSync(join(dist, 'LICENSES.txt'), licencesOf(inputs, root));
}

module.exports = { bundleEntries };
