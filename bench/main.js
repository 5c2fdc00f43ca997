// `npm run bench`. It measures dist/, on Linux with Debian's junit5, python3-pytest and redis-server.
require('../scripts/register');
const { existsSync, readdirSync } = require('node:fs');
const { availableParallelism, cpus, loadavg, totalmem } = require('node:os');
const { resolve } = require('node:path');
const { parseArgs } = require('node:util');
const { LANGUAGES, solitaireClass } = require('./classes/solitaire');
const { mebibytes } = require('./tools/print');
const { Workspace, writeClass } = require('./tools/workspace');

const USUAL = [
  'speed',
  'assignments',
  'check',
  'loops',
  'suites',
  'requests',
  'watch',
  'trace',
  'queue',
];
const SECTIONS = [...USUAL, 'gradebook', 'pandas', 'growth', 'report', 'marking', 'suspects'];
/** With the least value of each. */
const NUMBERS = { size: 1, sample: 0, runs: 1, jobs: 1, seed: 0 };
const HELP = `Usage: npm run bench -- [SECTION...] [OPTIONS]

  speed        300 of solitaire beside the baselines, with the floor and an unchanged regrade
  assignments  20 of each other exercise
  check        one cold check
  loops        60 with and without endless loops, in Python unless --language is given
  suites       60 graded by a suite, beside pytest, JUnit, mocha or jest run for each
  requests     one request to the student's code, beside a bare round trip
  watch        from a save to the table
  trace        from asking for a failing part's steps to seeing them
  queue        a job's cost on the coordinator and Redis, from 300 and 30, in Python likewise
  gradebook    a gradebook of 30,000 rows; only when asked for
  pandas       100 that use pandas, beside a run of pytest for each; only when asked for
  growth       memory on 20,000 in Perl, or of solitaire with --language; only when asked for
  report       the class report and the marking page on 1,000, in Chromium; only when asked for
  marking      the decisions that groups save in 100, and the server on 1,000; only when asked for
  suspects     how often the suggested method is right, on 30 mutants; only when asked for

  --language L  ${LANGUAGES.join(', ')}; may be repeated
  --size N      the size of the class; the larger one, where there are two
  --sample N    how many a baseline is timed on: 30, or 0 for no baselines
  --runs N      how many runs a median is of
  --jobs N      all cores by default
  --seed N      another class
  --write DIR   measure nothing, and write a class of solitaire in one language, for profiling`;

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      ...Object.fromEntries(Object.keys(NUMBERS).map((name) => [name, { type: 'string' }])),
      language: { type: 'string', multiple: true },
      write: { type: 'string' },
      help: { type: 'boolean' },
    },
  });
  const { language: named, ...options } = { jobs: availableParallelism(), ...values };
  for (const [name, least] of Object.entries(NUMBERS)) {
    if (!(name in options)) continue;
    options[name] = Number(options[name]);
    if (!Number.isInteger(options[name]) || options[name] < least)
      throw new Error(`--${name} should be a whole number, ${least} or more.`);
  }
  const choose = (given, known) => {
    const unknown = given.find((name) => !known.includes(name));
    if (unknown) throw new Error(`"${unknown}" is none of ${known.join(', ')}.`);
    return given;
  };
  const sections = choose(positionals.length > 0 ? positionals : USUAL, SECTIONS);
  return { ...options, sections, named, languages: choose(named ?? LANGUAGES, LANGUAGES) };
}

function write({ write: path, languages, size = 300, seed }) {
  // npm runs a script in the project's folder, wherever it was asked.
  const folder = resolve(process.env.INIT_CWD ?? '', path);
  if (languages.length !== 1) throw new Error('--write needs one --language.');
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new Error(`${folder} is not empty. Give --write a new folder.`);
  writeClass(folder, solitaireClass({ language: languages[0], size, seed }));
  console.log(`Wrote ${size} submissions to ${folder}.`);
}

async function measure(options) {
  const machine = `${availableParallelism()} × ${cpus()[0].model}, ${mebibytes(totalmem())}`;
  console.log(`${machine}, load ${loadavg()[0].toFixed(1)}, Node ${process.versions.node}`);
  const workspace = new Workspace();
  process.once('exit', () => workspace.close());
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  // The floor opens runtimes in this process, and must find the same ones.
  const { PATH, KATABOOK_CACHE, KATABOOK_PYTHON } = workspace.env;
  Object.assign(process.env, { PATH, KATABOOK_CACHE, KATABOOK_PYTHON });
  delete process.env.KATABOOK_JAVA;
  for (const name of options.sections) await require(`./sections/${name}`).run(workspace, options);
}

async function main() {
  const options = readOptions();
  if (options.help) console.log(HELP);
  else if (options.write) write(options);
  else await measure(options);
}

main().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
