// What a very long gradebook adds to a small class.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { chanceFrom } = require('../classes/chance');
const { solitaireClass } = require('../classes/solitaire');
const { checkReference, grade } = require('../tools/katabook');
const { printTable, progress, seconds, target } = require('../tools/print');
const { median } = require('../tools/timing');
const { writeFiles } = require('../tools/workspace');

const HANDED_IN = 4;
const COLUMNS = ['first run', 'its CPU', 'regrade', 'CPU of that'];

/** As Canvas exports it. */
function gradebookOf(ids) {
  const chance = chanceFrom(1, 'gradebook');
  const word = () => Array.from({ length: 7 }, () => chance.pick(...'abcdefghijklmnop')).join('');
  return [
    'Student,ID,SIS User ID,SIS Login ID,Section,Solitaire (5501)',
    '    Points Possible,,,,,100.00',
    ...ids.map((id, at) => `"${word()}, ${word()}",${at + 1},S${at + 1},${id},Section A,`),
  ].join('\n');
}

/** The time to the exit, and the processor time of the command's own process. */
async function timesOf(workspace, folder, options) {
  const env = { USAGE_FILE: join(workspace.newFolder(), 'usage.json') };
  const nodeArgs = ['--require', require.resolve('../tools/own-usage')];
  const { ms } = await grade(workspace, folder, { ...options, env, nodeArgs });
  return [ms, JSON.parse(readFileSync(env.USAGE_FILE, 'utf8')).cpuMs];
}

async function run(workspace, { size = 30_000, runs = 3, jobs }) {
  progress(`a gradebook of ${size} rows`);
  await checkReference(workspace, 'python');
  const submissions = solitaireClass({ language: 'python', size: HANDED_IN });
  const folder = workspace.writeClass(submissions);
  const timesWith = async (rows) => {
    const ids = Array.from({ length: rows }, (_, at) => submissions[at]?.id ?? `absent-${at}`);
    const exported = writeFiles(workspace.newFolder(), { 'export.csv': gradebookOf(ids) });
    const args = ['--gradebook', join(exported, 'export.csv'), '--missing', 'zero'];
    const options = { jobs, args, out: workspace.newFolder() };
    const first = await timesOf(workspace, folder, options);
    const lines = readFileSync(join(options.out, 'gradebook.csv'), 'utf8').trim().split('\n');
    if (lines.length < rows) throw new Error(`The upload has only ${lines.length} lines.`);
    return [...first, ...(await timesOf(workspace, folder, options))];
  };

  const [shorts, longs] = [[], []];
  for (let round = 0; round < runs; round++) {
    shorts.push(await timesWith(HANDED_IN));
    longs.push(await timesWith(size));
  }
  const mediansOf = (all) => COLUMNS.map((_, at) => median(all.map((times) => times[at])));
  const [short, long] = [mediansOf(shorts), mediansOf(longs)];
  const rowOf = (gradebook, times) => ({
    gradebook,
    ...Object.fromEntries(COLUMNS.map((column, at) => [column, seconds(times[at])])),
  });
  printTable(
    `${HANDED_IN} submissions, and a gradebook`,
    [
      rowOf(`${HANDED_IN} rows`, short),
      { ...rowOf(`${size} rows`, long), target: target('3 s', long[0] <= 3000) },
      rowOf(
        'what the rows add',
        long.map((time, at) => time - short[at]),
      ),
    ],
    `Medians of ${runs}. Everyone else gets a zero, a result, and a row in the report. The regrade
    runs no code. CPU is that of the command's own process, without the sandboxes.`,
  );
}

module.exports = { run };
