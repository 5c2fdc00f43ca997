// The class report: what similarity and the page add to a run, how fast the page opens, and how
// fast the marking page shows the next student.
const { readFileSync } = require('node:fs');
const { loadavg } = require('node:os');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { generatedClass, idOf, STARTER } = require('../../test/reports/generated-class');
const { launchBrowser } = require('../../test/vscode/workbench');
const { grade } = require('../tools/katabook');
const { nextStudent } = require('../tools/next-student');
const { fromBuild } = require('../tools/places');
const { ms, percent, printTable, progress, rounded, seconds, target } = require('../tools/print');
const { median, medianOf, timed } = require('../tools/timing');
const { writeFiles } = require('../tools/workspace');

const CASES = 'fixtures/board/cases.yaml';

/** From cold, as in a first run: loading the grammar, parsing, fingerprints and pairs. */
async function similarity(files, size) {
  const { fingerprint } = fromBuild('similarity/fingerprints');
  const { findSimilar } = fromBuild('similarity/pairs');
  const starter = [{ path: 'Board.ts', text: STARTER }];
  const works = [];
  for (let index = 0; index < size; index++) {
    const sources = [{ file: 'Board.ts', text: files[`class/${idOf(index)}/Board.ts`] }];
    const fingerprints = await fingerprint('typescript', sources, starter);
    works.push({ ids: [idOf(index)], language: 'typescript', fingerprints });
  }
  return findSimilar({ languages: { typescript: { starter } } }, works);
}

/** Until the script has run and a frame is drawn. */
async function opening(browser, path, size) {
  const page = await browser.newPage();
  const { ms } = await timed(async () => {
    await page.goto(pathToFileURL(path).href, { timeout: 120_000 });
    await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
  });
  if ((await page.locator('#shown').textContent()) !== `${size} of ${size}`)
    throw new Error("The page's script did not run.");
  await page.close();
  return ms;
}

async function run(workspace, { size = 1000, runs = 5, jobs }) {
  progress(`a report on ${size}`);
  const files = generatedClass({ size, planted: true });
  const style = { name: 'Style', points: 5, manual: { items: [{ name: 'Unclear', points: -1 }] } };
  files[CASES] = JSON.stringify([...JSON.parse(files[CASES]), style]);
  const options = { exercise: 'board', cwd: writeFiles(workspace.newFolder(), files), jobs };
  const first = await grade(workspace, 'class', options);
  const path = join(first.out, 'report.html');
  const page = readFileSync(path);
  const again = await grade(workspace, 'class', { ...options, out: first.out });
  if (!page.equals(readFileSync(path))) throw new Error('The regrade changed the page.');
  const similar = await timed(() => similarity(files, size));

  const browser = await launchBrowser();
  const ids = [...first.results.keys()];
  let opened, marking;
  try {
    opened = await medianOf(runs, () => opening(browser, path, size));
    marking = await nextStudent(workspace, browser, { ...options, out: first.out, ids });
  } finally {
    await browser.close();
  }

  const row = (step, { ms }) => ({
    step,
    time: seconds(ms),
    'of the first run': percent(ms / first.ms),
  });
  printTable(
    `The report on ${size} students, each with about 40 lines of TypeScript`,
    [
      row('first run', first),
      row('unchanged regrade', again),
      row('similarity alone', similar),
      { step: `opening the page in Chromium, median of ${runs}`, time: seconds(opened) },
    ],
    `The page is ${rounded(page.length / 1e6, 1)} MB. Similar pairs: ${similar.value.pairs.length}.`,
  );
  const stepOf = (step, times) => ({
    step,
    median: ms(median(times)),
    '9 in 10 within': ms(times.toSorted((a, b) => a - b)[Math.ceil(0.9 * times.length) - 1]),
    target: target('100 ms', median(times) <= 100),
  });
  printTable(
    `Marking those ${size} in Chromium, from the key to the frame with the next student's source`,
    [
      stepOf('next unmarked, after a mark', marking.next),
      stepOf('a student who was not fetched ahead', marking.jump),
    ],
    `${marking.next.length} of each, at load ${loadavg()[0].toFixed(1)}.`,
  );
}

module.exports = { run };
