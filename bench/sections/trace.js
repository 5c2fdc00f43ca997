// From asking for a failing part's steps to seeing them: by the command, and by watch mode's key.
const { cpSync } = require('node:fs');
const { join } = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const { referenceOf, startKatabook } = require('../tools/katabook');
const { printTable, progress, seconds, target } = require('../tools/print');
const { medianOf, timed } = require('../tools/timing');

const TARGET_MS = 2000;
/** Nobody asks the instant that a table appears. */
const PAUSE_MS = 500;
const MISTAKES = {
  java: 'removal-by-index',
  typescript: 'best-above-zero',
  python: 'tie-to-earliest',
};

function requireSteps(screen) {
  if (!screen.includes('What it did') || !screen.includes('This part does not pass'))
    throw new Error(`No failing part's steps were shown:\n${screen}`);
}

async function byCommand(workspace, work) {
  const { ms, value } = await timed(
    () => startKatabook(workspace, ['trace', 'solitaire', work]).ended,
  );
  requireSteps(value.stdout + value.stderr);
  return ms;
}

async function byKey(workspace, work, runs) {
  const { child, ended, says } = startKatabook(workspace, ['check', 'solitaire', work, '--watch']);
  await says('Waiting for you to save');
  const time = await medianOf(runs, async () => {
    await sleep(PAUSE_MS);
    child.stdin.write('t');
    const { ms, value } = await timed(() => says('back to the scores'));
    requireSteps(value);
    child.stdin.write('t');
    await says('Waiting for you to save');
    return ms;
  });
  child.stdin.end('q');
  await ended;
  return time;
}

async function run(workspace, { languages, runs = 7 }) {
  const rows = [];
  for (const language of languages) {
    progress(`trace in ${language}`);
    const work = workspace.newFolder();
    const reference = referenceOf(language);
    for (const folder of [reference, join(reference, '../wrong', MISTAKES[language])])
      cpSync(folder, work, { recursive: true, filter: (path) => !path.endsWith('.yaml') });
    // The first run prepares the agent, as a machine does once.
    await byCommand(workspace, work);
    const command = await medianOf(runs, () => byCommand(workspace, work));
    const key = await byKey(workspace, work, runs);
    rows.push({
      language,
      'katabook trace': seconds(command),
      't in watch mode': seconds(key),
      target: target(seconds(TARGET_MS), Math.max(command, key) < TARGET_MS),
    });
  }
  printTable(
    'From asking to seeing the steps, on a known mistake in solitaire',
    rows,
    `Medians of ${runs} runs. The command is a new process each time, and runs the parts in order
    until one fails. Watch mode is warm, and knows which part failed.`,
  );
}

module.exports = { run };
