// The built command, run as its users run it.
const { readFileSync } = require('node:fs');
const { join } = require('node:path');
const { MAIN, ROOT } = require('./places');
const { timed } = require('./timing');

function startKatabook(workspace, args, { cwd = ROOT, env, nodeArgs = [] } = {}) {
  return workspace.start(process.execPath, [...nodeArgs, MAIN, ...args], { cwd, env });
}

/** The time from start to exit. It throws unless the status is 0. */
async function timeKatabook(workspace, args, { onStart, ...options } = {}) {
  const { ms, value } = await timed(() => {
    const { child, ended } = startKatabook(workspace, args, options);
    onStart?.(child);
    return ended;
  });
  if (value.status !== 0)
    throw new Error(`katabook ${args.join(' ')} failed:\n${value.stdout}${value.stderr}`);
  return ms;
}

/** With a new `out`, which is the default, no result is remembered. The results come by id. */
async function grade(workspace, folder, options) {
  const { exercise = 'solitaire', out = workspace.newFolder(), jobs, args = [] } = options;
  const command = ['grade', exercise, folder, '--out', out, ...args];
  if (jobs) command.push('--jobs', String(jobs));
  const ms = await timeKatabook(workspace, command, options);
  const { submissions } = JSON.parse(readFileSync(join(out, 'results.json'), 'utf8'));
  return { ms, out, results: new Map(submissions.map((result) => [result.student.id, result])) };
}

const referenceOf = (language) => join(ROOT, 'solutions', 'solitaire', language);

/** Checks the reference. The first time, that prepares the language's agent, as a machine does once. */
function checkReference(workspace, language, options) {
  return timeKatabook(workspace, ['check', 'solitaire', referenceOf(language)], options);
}

/** Checks a course's reference with the user's own environment, which holds the settings of pip, npm and Maven. Gives the packages' folder, if any. */
async function install(workspace, cwd, exercise, language) {
  const { KATABOOK_CACHE, KATABOOK_PYTHON } = workspace.env;
  const env = { ...process.env, KATABOOK_CACHE, KATABOOK_PYTHON };
  const reference = join('solutions', exercise, language);
  await timeKatabook(workspace, ['check', exercise, reference], { cwd, env });
  const { stdout } = await startKatabook(workspace, ['doctor', '--json'], { cwd, env }).ended;
  return JSON.parse(stdout).packages?.[0]?.folder;
}

module.exports = { checkReference, grade, install, referenceOf, startKatabook };
