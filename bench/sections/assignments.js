// The course's other exercises.
const { renamedClass } = require('../classes/renamed');
const { checkReference, grade } = require('../tools/katabook');
const { ms, printTable, progress } = require('../tools/print');

const EXERCISES = ['chess', 'mind-game', 'string-list', 'word-scramble'];

async function run(workspace, { languages, size = 20, jobs }) {
  for (const language of languages) await checkReference(workspace, language);
  const rows = [];
  for (const exercise of EXERCISES) {
    const row = { exercise };
    for (const language of languages) {
      progress(`${exercise} on ${size} in ${language}`);
      const folder = workspace.writeClass(renamedClass({ exercise, language, size }));
      const { ms: total, results } = await grade(workspace, folder, { exercise, jobs });
      if ([...results.values()].some(({ score, max }) => score !== max))
        throw new Error(`The renamed reference of ${exercise} lost marks in ${language}.`);
      row[language] = ms(total / size);
    }
    rows.push(row);
  }
  printTable(
    `Each of ${size} submissions, ${jobs} at a time`,
    rows,
    `Each is the reference with its variables renamed. The times include a share of start-up and of
    grading the reference, which is larger in so small a class.`,
  );
}

module.exports = { run };
