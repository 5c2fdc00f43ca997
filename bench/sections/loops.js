// What a few endless loops cost a class, and one student who loops in many rows.
const { appendFileSync, cpSync } = require('node:fs');
const { join } = require('node:path');
const { DEFAULT_LIMITS } = require('../../graders/model/exercise');
const { solitaireClass } = require('../classes/solitaire');
const { checkReference, grade, startKatabook } = require('../tools/katabook');
const { ROOT } = require('../tools/places');
const { printTable, progress, rounded, seconds, target } = require('../tools/print');
const { timed } = require('../tools/timing');
const { writeFiles } = require('../tools/workspace');

/** Early in the class, where they can hold up the most, and in the places of right submissions. */
const ENDLESS = [0, 2, 5];
const ROWS = 20;
const LIMIT_MS = 1000 * DEFAULT_LIMITS.seconds;

const statusesOf = ({ cases }) => cases.flatMap(({ parts }) => parts.map(({ status }) => status));

async function measure(workspace, { jobs, cwd, ...options }) {
  const folder = workspace.writeClass(solitaireClass(options));
  const { ms, results } = await grade(workspace, folder, { jobs, cwd });
  const statuses = [...results.values()].flatMap(statusesOf);
  return { ms, statuses, timeouts: statuses.filter((status) => status === 'timeout').length };
}

function withRelativeLimit(workspace) {
  const course = workspace.newFolder();
  for (const folder of ['exercises', 'fixtures', 'solutions'])
    cpSync(join(ROOT, folder, 'solitaire'), join(course, folder, 'solitaire'), { recursive: true });
  const settings = join(course, 'exercises', 'solitaire', 'exercise.yaml');
  appendFileSync(settings, 'limits: { seconds: { timesReference: 20 } }\n');
  return course;
}

async function inClass(workspace, options) {
  progress(`endless loops among ${options.size} in ${options.language}`);
  await checkReference(workspace, options.language);
  const plain = await measure(workspace, options);
  const looping = { ...options, endless: ENDLESS };
  const fixed = await measure(workspace, looping);
  const relative = await measure(workspace, { ...looping, cwd: withRelativeLimit(workspace) });
  if (fixed.timeouts === 0) throw new Error('The endless loops did not time out.');
  if (String(fixed.statuses) !== String(relative.statuses))
    throw new Error('The two kinds of limit gave different verdicts.');

  const row = (limit, { ms, timeouts }, beside, base, aim) => ({
    language: options.language,
    limit,
    timeouts,
    'whole run': seconds(ms),
    beside,
    ratio: base && rounded(ms / base, 2),
    target: base && target(aim, ms / base <= aim),
  });
  const sum = plain.ms + (fixed.timeouts * LIMIT_MS) / options.jobs;
  return [
    row('2 s', plain),
    row('2 s', fixed, 'no loops, plus the limits', sum, 1.15),
    row('20 × the reference', relative, 'no loops', plain.ms, 1.5),
  ];
}

async function alone(workspace, jobs) {
  progress(`one submission that loops in ${ROWS} rows`);
  const rows = Array.from({ length: ROWS }, (_, n) => ({ args: [n], returns: n }));
  const cwd = writeFiles(workspace.newFolder(), {
    'exercises/same/exercise.yaml': 'languages: { python: { files: [box.py] } }',
    'fixtures/same/cases.yaml': JSON.stringify([{ name: 'Rows', call: 'Box.same', rows }]),
    'solutions/same/python/box.py': 'def same(n):\n    return n\n',
    'work/box.py': 'def same(n):\n    while True:\n        pass\n',
  });
  const { ms, value } = await timed(
    () => startKatabook(workspace, ['check', 'same', 'work', '--json'], { cwd }).ended,
  );
  if (String(statusesOf(JSON.parse(value.stdout))) !== String(Array(ROWS).fill('timeout')))
    throw new Error(`Not every row timed out:\n${value.stdout}${value.stderr}`);
  const floor = (ROWS * LIMIT_MS) / jobs;
  return { check: seconds(ms), 'limits ÷ cores': seconds(floor), ratio: rounded(ms / floor, 2) };
}

async function run(workspace, { named = ['python'], size = 60, seed, jobs }) {
  const rows = [];
  for (const language of named)
    rows.push(...(await inClass(workspace, { language, size, seed, jobs })));
  printTable(
    `${size} submissions without endless loops, and with ${ENDLESS.length}, ${jobs} at a time`,
    rows,
    `The loops are among the first six of the class. Their limits are shared among the cores. Both
    kinds of limit give the same status in every part.`,
  );
  printTable(`One Python submission that loops in ${ROWS} rows`, [await alone(workspace, jobs)]);
}

module.exports = { run };
