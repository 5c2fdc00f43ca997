// One `check`, from cold.
const { checkReference } = require('../tools/katabook');
const { printTable, progress, seconds, target } = require('../tools/print');
const { medianOf } = require('../tools/timing');

const TARGET_MS = { java: 2500, typescript: 1000, python: 1000 };

async function run(workspace, { languages, runs = 7 }) {
  const rows = [];
  for (const language of languages) {
    progress(`check in ${language}`);
    const env = { KATABOOK_CACHE: workspace.newFolder() };
    const check = () => checkReference(workspace, language, { env });
    const first = await check();
    const cold = await medianOf(runs, check);
    rows.push({
      language,
      'cold check': seconds(cold),
      target: target(seconds(TARGET_MS[language]), cold < TARGET_MS[language]),
      "a machine's very first": seconds(first),
    });
  }
  printTable(
    "Checking solitaire's reference",
    rows,
    `The median of ${runs} runs, each a new process. The very first, which is one run, starts with
    an empty cache folder and so also prepares the agent.`,
  );
}

module.exports = { run };
