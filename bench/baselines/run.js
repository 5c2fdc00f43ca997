const { join } = require('node:path');
const { inPool, timed } = require('../tools/timing');
const { dataFiles } = require('./data');

/** Grades submissions with a baseline, `jobs` at a time. Laying out their folders is not timed. */
async function runBaseline(workspace, baseline, submissions, jobs) {
  const added = { ...dataFiles(), ...baseline.files() };
  const folder = workspace.writeClass(
    submissions.map(({ id, files }) => ({ id, files: { ...files, ...added } })),
  );
  const grade = ({ id }) => {
    const cwd = join(folder, id);
    return baseline.grade((command, args) => workspace.run(command, args, { cwd }), cwd);
  };
  const { ms, value } = await timed(() => inPool(submissions, jobs, grade));
  return { ms, verdicts: value };
}

module.exports = { runBaseline };
