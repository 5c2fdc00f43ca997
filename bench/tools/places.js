const { join } = require('node:path');

const ROOT = join(__dirname, '..', '..');
/** Debian's, which has its pytest. A version manager's shim would add its own start-up. */
const PYTHON = '/usr/bin/python3';
/** The engine as it ships. */
const MAIN = join(ROOT, 'dist', 'cli', 'main.js');
const fromBuild = (path) => require(join(ROOT, 'dist', path));

module.exports = { fromBuild, MAIN, PYTHON, ROOT };
