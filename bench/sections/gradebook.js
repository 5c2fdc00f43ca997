// What a very long gradebook adds to a small class.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { chanceFrom } = require('../classes/chance');
const { solitaireClass } = require('../classes/solitaire');
const { checkReference, grade } = require('../tools/katabook');
const { printTable, progress, seconds, target } = require('../tools/print');
const { medianOf } = require('../tools/timing');
const { writeFiles } = require('../tools/workspace');

const HANDED_IN = 4;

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

async function run(workspace, { size = 30_000, runs = 3, jobs }) {
  progress(`a gradebook of ${size} rows`);
  await checkReference(workspace, 'python');
  const submissions = solitaireClass({ language: 'python', size: HANDED_IN });
  const folder = workspace.writeClass(submissions);
  const timeWith = (rows) =>
    medianOf(runs, async () => {
      const ids = Array.from({ length: rows }, (_, at) => submissions[at]?.id ?? `absent-${at}`);
      const exported = writeFiles(workspace.newFolder(), { 'export.csv': gradebookOf(ids) });
      const args = ['--gradebook', join(exported, 'export.csv'), '--missing', 'zero'];
      const { ms, out } = await grade(workspace, folder, { jobs, args });
      const lines = readFileSync(join(out, 'gradebook.csv'), 'utf8').trim().split('\n');
      if (lines.length < rows) throw new Error(`The upload has only ${lines.length} lines.`);
      return ms;
    });
  const [short, long] = [await timeWith(HANDED_IN), await timeWith(size)];
  printTable(
    `${HANDED_IN} submissions, and a gradebook`,
    [
      { rows: HANDED_IN, 'whole run': seconds(short) },
      { rows: size, 'whole run': seconds(long), target: target('3 s', long <= 3000) },
    ],
    `Medians of ${runs}. Everyone else gets a zero, a result, and a row in the report.`,
  );
}

module.exports = { run };
