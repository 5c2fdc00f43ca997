const { readdirSync, readFileSync, rmSync } = require('node:fs');
const { dirname, join, relative, resolve } = require('node:path');
const { preProcessFile } = require('typescript');
const { exports: entries } = require('../package.json');

/** Deletes the declaration files in `dist` that no entry of the package reaches. */
function keepPublicDeclarations(dist) {
  const all = new Set(
    readdirSync(dist, { recursive: true })
      .filter((path) => path.endsWith('.d.ts'))
      .map((path) => resolve(dist, path)),
  );
  const reached = new Set(
    Object.values(entries).flatMap(({ types }) =>
      types ? resolve(dist, relative('dist', types)) : [],
    ),
  );
  for (const file of reached) {
    for (const { fileName } of preProcessFile(readFileSync(file, 'utf8')).importedFiles) {
      if (!fileName.startsWith('.')) continue;
      const module = resolve(dirname(file), fileName);
      reached.add(all.has(`${module}.d.ts`) ? `${module}.d.ts` : join(module, 'index.d.ts'));
    }
  }
  for (const file of all) if (!reached.has(file)) rmSync(file);
}

module.exports = { keepPublicDeclarations };
