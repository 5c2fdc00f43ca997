const { readdirSync, readFileSync } = require('node:fs');
const { join } = require('node:path');

const PACKAGE = /^.*node_modules\/(@[^/]+\/)?[^/]+/;

/** The licence of each package that one of these files, given from `root`, belongs to. */
function licencesOf(files, root) {
  const folders = new Set(files.flatMap((file) => PACKAGE.exec(file)?.[0] ?? []));
  const sections = [...folders].map((place) => {
    const folder = join(root, place);
    const { name, version } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
    return `== ${name} ${version}\n\n${readFileSync(join(folder, licence), 'utf8').trim()}\n`;
  });
  const heading = 'cli/main.js and engine/worker.js hold code from these packages.\n';
  return [heading, ...new Set(sections.sort())].join('\n');
}

module.exports = { licencesOf };
