// How often the suggested method is the one that holds the mistake.
const { diffLines } = require('diff');
const { mutantsOf } = require('../../graders/authoring/mutation/mutants');
const { listExercises } = require('../../graders/course/course');
const { readExercise } = require('../../graders/course/exercise');
const { readMistakes, readReference } = require('../../graders/course/solutions');
const { Grader } = require('../../graders/engine/grader');
const { languageById } = require('../../graders/languages');
const { forEachConcurrently } = require('../../graders/system/concurrency');
const { chanceFrom } = require('../classes/chance');
const { ROOT } = require('../tools/places');
const { percent, printTable, progress, times } = require('../tools/print');

const textOf = ({ files }, path) =>
  Buffer.from(files.find((file) => file.path === path)?.bytes ?? '').toString();

/** As `file:line`, the methods in which the work differs from the reference. */
async function changedMethods(submission, reference, language) {
  const methods = new Set();
  for (const { path } of submission.files) {
    const text = textOf(submission, path);
    const { classes, functions } = await languageById(language).outline(path, text);
    const starts = [
      ...functions,
      ...classes.flatMap((one) => [...one.methods, ...one.constructors]),
    ]
      .map(({ line }) => line)
      .sort((a, b) => a - b);
    let line = 1;
    const changes = diffLines(textOf(reference, path), text);
    for (const [index, { added, removed, count }] of changes.entries()) {
      const isGone = removed && !changes[index + 1]?.added;
      const lines = added
        ? Array.from({ length: count }, (_, n) => line + n)
        : isGone
          ? [line - 1]
          : [];
      for (const changed of lines)
        methods.add(`${path}:${starts.findLast((start) => start <= changed)}`);
      if (!removed) line += count;
    }
  }
  return methods;
}

/** Undefined unless a visible part gives a wrong answer, and none runs out of time. */
async function tryOut(grader, { exercise, submission }, languages) {
  const stop = new AbortController();
  const clock = { start: undefined, graded: undefined };
  const {
    language,
    outcome,
    suspects: byCase,
  } = await grader.run(exercise, submission, {
    only: exercise.cases.filter(({ hidden }) => !hidden).map(({ name }) => name),
    suggest: true,
    signal: stop.signal,
    onTimeout: () => stop.abort(),
    onCase: () => (clock.start ??= performance.now()),
    onCaseEnd: () => (clock.graded = performance.now()),
  });
  const end = performance.now();
  const parts = (outcome.parts ?? []).flat().filter(({ hidden }) => !hidden);
  if (!languages.includes(language) || !parts.some(({ status }) => status === 'failed'))
    return undefined;

  const [suspects = []] = byCase?.values() ?? [];
  const guilty = await changedMethods(
    submission,
    readReference(ROOT, exercise.id, language),
    language,
  );
  return {
    speaks: suspects.length > 0,
    rank: suspects.findIndex(({ file, line }) => guilty.has(`${file}:${line}`)),
    grading: clock.graded - clock.start,
    suggesting: end - clock.graded,
  };
}

/** The same number from each exercise, in the languages in turn. */
async function sampleOfMutants(exercise, languages, size, chance) {
  const pools = [];
  for (const language of languages)
    pools.push((await mutantsOf(exercise, readReference(ROOT, exercise.id, language))).mutants);
  return Array.from({ length: size }, (_, turn) => pools[turn % pools.length]).flatMap((pool) =>
    pool.splice(chance.below(pool.length), 1).map((mutant) => mutant.submission()),
  );
}

function rowOf(name, tried, outcomes) {
  const spoken = outcomes.filter(({ speaks }) => speaks);
  const share = (some, all) => `${some.length} (${percent(some.length / all.length)})`;
  const total = (key) => outcomes.reduce((sum, outcome) => sum + outcome[key], 0);
  return {
    '': name,
    tried,
    'wrong answers': outcomes.length,
    speaks: share(spoken, outcomes),
    first: share(
      spoken.filter(({ rank }) => rank === 0),
      spoken,
    ),
    'in three': share(
      spoken.filter(({ rank }) => rank >= 0),
      spoken,
    ),
    time: times(1 + total('suggesting') / total('grading')),
  };
}

async function run(_workspace, { languages, size = 30, seed = 1, jobs }) {
  const chance = chanceFrom('suspects', seed);
  const ids = listExercises(ROOT);
  const groups = { 'known mistakes': [], mutants: [] };
  for (const id of ids) {
    const exercise = await readExercise(ROOT, id);
    const mutants = await sampleOfMutants(
      exercise,
      languages,
      Math.ceil(size / ids.length),
      chance,
    );
    groups.mutants.push(...mutants.map((submission) => ({ exercise, submission })));
    for (const { submission } of readMistakes(ROOT, exercise))
      groups['known mistakes'].push({ exercise, submission });
  }

  const grader = new Grader({ jobs, hide: [ROOT] });
  const rows = [];
  try {
    for (const [name, programs] of Object.entries(groups)) {
      progress(`${programs.length} ${name}`);
      const outcomes = [];
      await forEachConcurrently(programs, jobs, async (program) => {
        outcomes.push(await tryOut(grader, program, languages));
      });
      rows.push(rowOf(name, programs.length, outcomes.filter(Boolean)));
    }
  } finally {
    await grader.close();
  }
  printTable(
    'The first suggestion of a check',
    rows,
    `"Wrong answers" have one in a visible part, and no timeout. "First" and "in three" are out of those
    where it speaks, and count a method that differs from the reference. "Time" is that of running
    the visible cases and suggesting, over that of running them.`,
  );
}

module.exports = { run };
