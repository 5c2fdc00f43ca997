// What one request to the student's code costs where nothing is replayed, beside a bare round trip.
const { join } = require('node:path');
const { startKatabook } = require('../tools/katabook');
const { printTable, progress, rounded, target } = require('../tools/print');
const { medianOf, timed } = require('../tools/timing');
const { writeFiles } = require('../tools/workspace');

const [FEW, MANY] = [20_000, 60_000];
const AIM_MS = 0.1;
const BOXES = {
  java: ['Box.java', 'public class Box { public static int same(int n) { return n; } }'],
  typescript: ['Box.ts', 'export const same = (n: number) => n;'],
  python: ['box.py', 'def same(n):\n    return n\n'],
};

/** `start` makes so many requests. Starting up and warming up are in both runs, and so drop out. */
function costOf(start, runs) {
  const cpuOf = async (count) => {
    const { cpuMs, value } = await timed(() => start(count));
    if (value.status !== 0) throw new Error(`The requests failed:\n${value.stdout}${value.stderr}`);
    return cpuMs;
  };
  return medianOf(runs, async () => ((await cpuOf(MANY)) - (await cpuOf(FEW))) / (MANY - FEW));
}

function check(workspace, language, count) {
  const [file, text] = BOXES[language];
  const script = `let sum = 0; for (let n = 0; n < ${count}; n++) sum += Box.same(n); console.log(sum);`;
  const stdout = String((count * (count - 1)) / 2);
  const settings = { languages: { [language]: { files: [file] } }, limits: { seconds: 60 } };
  const cwd = writeFiles(workspace.newFolder(), {
    'exercises/same/exercise.yaml': JSON.stringify(settings),
    'fixtures/same/cases.yaml': JSON.stringify([{ name: 'Calls', script, stdout }]),
    [`work/${file}`]: text,
  });
  return startKatabook(workspace, ['check', 'same', 'work'], { cwd }).ended;
}

async function run(workspace, { languages, runs = 3 }) {
  const rows = [];
  const each = (ms) => `${rounded(ms, 3)} ms`;
  for (const language of languages) {
    progress(`requests in ${language}`);
    await check(workspace, language, 1);
    const ms = await costOf((count) => check(workspace, language, count), runs);
    rows.push({ request: language, each: each(ms), target: target(`${AIM_MS} ms`, ms <= AIM_MS) });
  }
  for (const way of ['relayed', 'direct']) {
    const args = [join(__dirname, '..', 'tools', 'round-trips.js'), way];
    const ms = await costOf((count) => workspace.run(process.execPath, [...args, count]), runs);
    rows.push({ request: `bare, ${way}`, each: each(ms) });
  }
  printTable(
    'The processor time of one request',
    rows,
    `It is the whole machine's, from ${MANY} calls less ${FEW}, and the median of
    ${runs}. A bare request is a line of JSON to an idle Node and back.`,
  );
}

module.exports = { run };
