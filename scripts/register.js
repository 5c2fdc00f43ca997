// ts-node behind a cache on disk. Worker threads load the engine's source through this, and would
// otherwise spend seconds on compiling the same files each time that one starts.
const { createHash } = require('node:crypto');
const { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { threadId } = require('node:worker_threads');

const project = join(__dirname, '..', 'tsconfig.json');
const cache = join(__dirname, '..', 'node_modules', '.cache', 'ts-node');
const settings = readFileSync(project) + require('typescript/package.json').version;
let compiler;

function compile(path) {
  const source = readFileSync(path, 'utf8');
  const cached = join(
    cache,
    createHash('sha256').update([settings, path, source].join('\0')).digest('hex'),
  );
  if (existsSync(cached)) return readFileSync(cached, 'utf8');

  compiler ??= require('ts-node').create({ project });
  const code = compiler.compile(source, path);
  try {
    const draft = `${cached}.${process.pid}.${threadId}`;
    mkdirSync(cache, { recursive: true });
    writeFileSync(draft, code);
    renameSync(draft, cached);
  } catch {
    // A read-only checkout only goes without the cache.
  }
  return code;
}

for (const extension of ['.ts', '.tsx']) {
  require.extensions[extension] = (module, path) => module._compile(compile(path), path);
}
