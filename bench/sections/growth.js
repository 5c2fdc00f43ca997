// The memory of one run on a very large class, and whether its report still opens.
const { statSync } = require('node:fs');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { launchBrowser } = require('../../test/vscode/workbench');
const { perlClass, perlCourse } = require('../classes/perl');
const { solitaireClass } = require('../classes/solitaire');
const { grade } = require('../tools/katabook');
const { peakMemoryOf, SAMPLE_MS } = require('../tools/memory');
const { mebibytes, printTable, progress, seconds, target } = require('../tools/print');
const { timed } = require('../tools/timing');
const { writeFiles } = require('../tools/workspace');

const JOBS = 2;
const MOST_BYTES = 1.5 * 2 ** 30;
const PATIENCE_MS = 600_000;

/** Until the last student's source is on the screen. */
async function timeToOpen(path, id) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MS);
    const { ms } = await timed(async () => {
      await page.goto(`${pathToFileURL(path).href}#student=${id}`);
      await page.locator('#viewer .listing').first().waitFor();
    });
    return ms;
  } finally {
    await browser.close();
  }
}

async function measure(workspace, name, submissions, course) {
  const folder = workspace.writeClass(submissions);
  const out = workspace.newFolder();
  const rows = [];
  for (const step of ['first run', 'unchanged regrade']) {
    progress(`${step} on ${submissions.length} in ${name}`);
    let peak;
    const onStart = (child) => (peak = peakMemoryOf(child));
    const { ms } = await grade(workspace, folder, { ...course, out, jobs: JOBS, onStart });
    const bytes = await peak;
    if (!bytes) throw new Error('No memory could be read from /proc.');
    rows.push({
      step,
      time: seconds(ms),
      peak: mebibytes(bytes),
      target: target(mebibytes(MOST_BYTES), bytes < MOST_BYTES),
    });
  }
  const report = join(out, 'report.html');
  rows.push({
    step: `opening the report of ${mebibytes(statSync(report).size)} in Chromium`,
    time: seconds(await timeToOpen(report, submissions.at(-1).id)),
  });
  printTable(
    `${submissions.length} submissions in ${name}, ${JOBS} at a time`,
    rows,
    `Memory is the sum of PSS over the command and all of its descendants, sandboxes included, read
    from /proc every ${SAMPLE_MS} ms. A shorter peak can be missed.`,
  );
}

/** With `--language`, the class is one of solitaire, which takes many times as long. */
async function run(workspace, { named, size = 20_000, seed }) {
  for (const language of named ?? [])
    await measure(workspace, language, solitaireClass({ language, size, seed }));
  if (named) return;
  const cwd = writeFiles(workspace.newFolder(), perlCourse());
  await measure(workspace, 'Perl', perlClass({ size, seed }), { exercise: 'lists', cwd });
}

module.exports = { run };
