// From saving a file to seeing its table in watch mode, beside javac with JUnit.
const { appendFileSync, cpSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { junit } = require('../baselines');
const { runBaseline } = require('../baselines/run');
const { referenceOf, startKatabook } = require('../tools/katabook');
const { ms, printTable, progress, times } = require('../tools/print');
const { medianOf, timed } = require('../tools/timing');

const WARM_UP_SAVES = 5;
/** Nobody saves again the instant that a table appears. */
const PAUSE_MS = 500;
const EDITS = {
  java: ['Club.java', '//'],
  typescript: ['Club.ts', '//'],
  python: ['club.py', '#'],
};

async function saveToTable(workspace, language, saves) {
  const work = workspace.newFolder();
  cpSync(referenceOf(language), work, { recursive: true });
  const { child, ended, says } = startKatabook(workspace, ['check', 'solitaire', work, '--watch']);
  const nextTable = async () => {
    const screen = await says('Waiting for you to save');
    if (!screen.includes('100 / 100')) throw new Error(`The reference lost marks:\n${screen}`);
  };
  const [file, comment] = EDITS[language];
  let count = 0;
  const save = async () => {
    await sleep(PAUSE_MS);
    appendFileSync(join(work, file), `${comment} save ${count++}\n`);
    return (await timed(nextTable)).ms;
  };

  await nextTable();
  await medianOf(WARM_UP_SAVES, save);
  const time = await medianOf(saves, save);
  child.stdin.end('q');
  await ended;
  return time;
}

async function javacWithJUnit(workspace) {
  const files = Object.fromEntries(
    ['Person.java', 'Player.java', 'Club.java'].map((name) => [
      name,
      readFileSync(join(referenceOf('java'), name)),
    ]),
  );
  const { ms, verdicts } = await runBaseline(workspace, junit, [{ id: 'reference', files }], 1);
  if (!verdicts[0]?.length || verdicts[0].some(([, passed]) => !passed))
    throw new Error('The reference did not pass the JUnit tests.');
  return ms;
}

async function run(workspace, { languages, runs = 15 }) {
  progress(junit.name);
  const baselineRuns = Math.ceil(runs / 3);
  const baseline = await medianOf(baselineRuns, () => javacWithJUnit(workspace));
  const rows = [{ tool: junit.name, time: ms(baseline) }];
  for (const language of languages) {
    progress(`watch mode in ${language}`);
    const time = await saveToTable(workspace, language, runs);
    rows.push({ tool: `watch, ${language}`, time: ms(time), 'as fast': times(baseline / time) });
  }
  printTable(
    "From a save to the table, on solitaire's reference",
    rows,
    `Medians of ${runs} saves, after ${WARM_UP_SAVES} to warm up. The baseline is what a Java student
    would run after each save, with one test for each of the rubric's parts and the machine to
    itself: the median of ${baselineRuns} runs. The other languages are compared with it too.`,
  );
}

module.exports = { run };
