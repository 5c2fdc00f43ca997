// Time and memory in a class ten times as large.
const { solitaireClass } = require('../classes/solitaire');
const { checkReference, grade } = require('../tools/katabook');
const { peakMemoryOf, SAMPLE_MS } = require('../tools/memory');
const { mebibytes, ms, percent, printTable, progress, target } = require('../tools/print');

const JOBS = 2;
const MOST_SLOWDOWN = 1.15;
const MOST_BYTES = 1.5 * 2 ** 30;

async function measure(workspace, options) {
  progress(`grade on ${options.size} in ${options.language}`);
  let peak;
  const onStart = (child) => (peak = peakMemoryOf(child));
  const folder = workspace.writeClass(solitaireClass(options));
  const { ms: total } = await grade(workspace, folder, { jobs: JOBS, onStart });
  if (!(await peak)) throw new Error('No memory could be read from /proc.');
  return { each: total / options.size, bytes: await peak };
}

async function run(workspace, { languages, size = 3000, seed }) {
  const tenth = Math.ceil(size / 10);
  const rows = [];
  for (const language of languages) {
    await checkReference(workspace, language);
    const small = await measure(workspace, { language, size: tenth, seed });
    const large = await measure(workspace, { language, size, seed });
    const ratio = large.each / small.each;
    rows.push({
      language,
      [`each of ${tenth}`]: ms(small.each),
      [`each of ${size}`]: `${ms(large.each)} (${percent(ratio)})`,
      'target for time': target(percent(MOST_SLOWDOWN), ratio <= MOST_SLOWDOWN),
      [`peak at ${tenth}`]: mebibytes(small.bytes),
      [`peak at ${size}`]: mebibytes(large.bytes),
      'target for memory': target(mebibytes(MOST_BYTES), large.bytes < MOST_BYTES),
    });
  }
  printTable(
    `Growth, ${JOBS} at a time`,
    rows,
    `Memory is the sum of PSS over the command and all of its descendants, sandboxes included, read
    from /proc every ${SAMPLE_MS} ms. A shorter peak can be missed.`,
  );
}

module.exports = { run };
