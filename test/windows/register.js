// Takes the place of scripts/register.js in the copy that runs under Wine, where compiling is slow.
const { readFileSync } = require('node:fs');
const { join, relative } = require('node:path');

const root = join(__dirname, '..');

for (const extension of ['.ts', '.tsx']) {
  require.extensions[extension] = (module, path) => {
    const compiled = join(root, 'compiled', relative(root, path).replace(/\.tsx?$/, '.js'));
    module._compile(readFileSync(compiled, 'utf8'), path);
  };
}

// As in dist/, a module comes before the JSON file of its name.
const json = require.extensions['.json'];
delete require.extensions['.json'];
require.extensions['.json'] = json;
