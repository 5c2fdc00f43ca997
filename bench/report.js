// The class report for a generated class: what similarity and the page add to a run, and how fast the page opens.
// An argument gives another size than 1,000.
require('../scripts/register');
const { execFileSync } = require('node:child_process');
const { readFileSync, statSync } = require('node:fs');
const { cpus, loadavg } = require('node:os');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { generatedClass, idOf, STARTER } = require('../test/reports/generated-class');
const { folderWith } = require('../test/support/files');
const { launchBrowser } = require('../test/vscode/workbench');

const DIST = join(__dirname, '..', 'dist');
const SIZE = Number(process.argv[2] ?? 1000);
const OPENINGS = 5;

const median = (times) => times.toSorted((a, b) => a - b)[Math.floor(times.length / 2)];
const seconds = (value) => `${value.toFixed(2)} s`;

/** The shell counts the processor time of the command, and of the processes that it waited for. */
function grade(course) {
  const command = [process.execPath, join(DIST, 'cli/main.js'), 'grade', 'board', 'class'];
  const start = performance.now();
  const printed = execFileSync('sh', ['-c', '"$@" --out out && times', 'sh', ...command], {
    cwd: course,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const times = printed
    .trim()
    .split('\n')
    .at(-1)
    .matchAll(/(\d+)m([\d.]+)s/g);
  const cpu = [...times].reduce((sum, [, minutes, rest]) => sum + 60 * minutes + Number(rest), 0);
  return { wall: (performance.now() - start) / 1000, cpu };
}

async function timed(work) {
  const [start, usage] = [performance.now(), process.cpuUsage()];
  const value = await work();
  const { user, system } = process.cpuUsage(usage);
  return { wall: (performance.now() - start) / 1000, cpu: (user + system) / 1e6, value };
}

/** From cold, as in a first run: loading the grammar, parsing, fingerprints and pairs. */
async function similarity(files) {
  const { fingerprint } = require(join(DIST, 'similarity/fingerprints'));
  const { findSimilar } = require(join(DIST, 'similarity/pairs'));
  const starter = [{ path: 'Board.ts', text: STARTER }];
  const works = [];
  for (let index = 0; index < SIZE; index++) {
    const sources = [{ file: 'Board.ts', text: files[`class/${idOf(index)}/Board.ts`] }];
    const fingerprints = await fingerprint('typescript', sources, starter);
    works.push({ ids: [idOf(index)], language: 'typescript', fingerprints });
  }
  return findSimilar({ languages: { typescript: { starter } } }, works);
}

/** Until the script has run and a frame is drawn. Processor time is that of the page's main thread. */
async function opening(browser, path) {
  const page = await browser.newPage();
  const tools = await page.context().newCDPSession(page);
  await tools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const start = performance.now();
  await page.goto(pathToFileURL(path).href, { timeout: 120_000 });
  await page.evaluate('new Promise((done) => requestAnimationFrame(() => setTimeout(done)))');
  const wall = (performance.now() - start) / 1000;
  const { metrics } = await tools.send('Performance.getMetrics');
  if ((await page.locator('#shown').textContent()) !== `${SIZE} of ${SIZE}`)
    throw new Error("The page's script did not run.");
  await page.close();
  return { wall, cpu: metrics.find(({ name }) => name === 'TaskDuration').value };
}

async function main() {
  const files = generatedClass({ size: SIZE, planted: true });
  const course = folderWith(files);
  const report = join(course, 'out', 'report.html');
  console.log(`${SIZE} students; ${cpus().length} × ${cpus()[0].model}; load ${loadavg()[0]}`);

  const first = grade(course);
  const bytes = readFileSync(report);
  const again = grade(course);
  if (!bytes.equals(readFileSync(report))) throw new Error('The regrade changed the page.');
  const similar = await timed(() => similarity(files));

  const browser = await launchBrowser();
  const openings = [];
  try {
    for (let i = 0; i < OPENINGS; i++) openings.push(await opening(browser, report));
  } finally {
    await browser.close();
  }
  const opened = {
    wall: median(openings.map(({ wall }) => wall)),
    cpu: median(openings.map(({ cpu }) => cpu)),
  };

  const row = ({ wall, cpu }) => ({ wall: seconds(wall), processor: seconds(cpu) });
  const share = ({ wall }) => ({
    'of the first run': `${((100 * wall) / first.wall).toFixed(1)}%`,
  });
  console.table({
    'first run': row(first),
    'unchanged regrade': { ...row(again), ...share(again) },
    'similarity alone': { ...row(similar), ...share(similar) },
    [`opening the page (median of ${OPENINGS})`]: row(opened),
  });
  const megabytes = (statSync(report).size / 1e6).toFixed(1);
  console.log(`The page is ${megabytes} MB. Similar pairs: ${similar.value.pairs.length}.`);
}

main().catch((error) => {
  console.error(error);
  process.exitCode = 1;
});
