// Whether a few endless loops hold up the rest of a class.
const { readdirSync, readFileSync, statSync } = require('node:fs');
const { join } = require('node:path');
const { solitaireClass } = require('../classes/solitaire');
const { checkReference, grade } = require('../tools/katabook');
const { printTable, progress, seconds } = require('../tools/print');

/** Early in the class, where they can hold up the most, and in the places of right submissions. */
const ENDLESS = [0, 2, 5];

async function measure(workspace, { jobs, ...options }) {
  const folder = workspace.writeClass(solitaireClass(options));
  const start = Date.now();
  const { ms, out, results } = await grade(workspace, folder, { jobs });
  const timeouts = [...results.values()]
    .flatMap(({ cases }) => cases.flatMap(({ parts }) => parts))
    .filter(({ status }) => status === 'timeout').length;
  // A submission's findings are written to the cache as it ends.
  const ends = readdirSync(join(out, '.cache'))
    .filter((name) => /^[\da-f]+\.json$/.test(name))
    .map((name) => join(out, '.cache', name))
    .filter((path) => !readFileSync(path, 'utf8').includes('"timeout"'))
    .map((path) => statSync(path).mtimeMs);
  if (ends.length < options.size - ENDLESS.length)
    throw new Error('The cache does not say when each submission ended.');
  return { ms, timeouts, others: Math.max(...ends) - start };
}

async function run(workspace, { named = ['python'], size = 100, seed, jobs }) {
  const rows = [];
  for (const language of named) {
    progress(`endless loops among ${size} in ${language}`);
    await checkReference(workspace, language);
    const plain = await measure(workspace, { language, size, seed, jobs });
    const looping = await measure(workspace, { language, size, seed, jobs, endless: ENDLESS });
    if (looping.timeouts === 0) throw new Error('The endless loops did not time out.');
    for (const { ms, timeouts, others } of [plain, looping]) {
      rows.push({
        language,
        'parts that timed out': timeouts,
        'the others were done after': seconds(others),
        'whole run': seconds(ms),
      });
    }
  }
  printTable(
    `${size} submissions without endless loops, and with ${ENDLESS.length}, ${jobs} at a time`,
    rows,
    'The loops are among the first six of the class. Each part that meets one uses its whole limit.',
  );
}

module.exports = { run };
