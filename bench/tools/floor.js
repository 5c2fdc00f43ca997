// The least that a process for each submission can cost: the runtime, started in the sandbox.
const { join } = require('node:path');
const { fromBuild, ROOT } = require('./places');
const { inPool, timed } = require('./timing');
const { writeFiles } = require('./workspace');

/** The arguments that do nothing, with the flags that start each runtime fastest. */
const IDLE = {
  async java(folder, workspace) {
    writeFiles(folder, { 'Idle.java': 'class Idle { public static void main(String[] a) {} }' });
    await workspace.run('javac', ['Idle.java'], { cwd: folder });
    const flags = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '-XX:-UsePerfData', '-Xmx64m'];
    return [...flags, '-cp', folder, 'Idle'];
  },
  typescript: (folder) => [join(writeFiles(folder, { 'idle.js': '' }), 'idle.js')],
  python: () => ['-s', '-S', '-c', 'pass'],
};

/** In ms for each of `starts`, with `jobs` at a time. */
async function floorOf(workspace, language, { starts, jobs }) {
  const exercise = await fromBuild('course/exercise').readExercise(ROOT, 'solitaire');
  const [{ limits }] = exercise.cases;
  const sandbox = await fromBuild('sandbox').openSandbox({ hide: [ROOT] });
  if (sandbox.lacking) throw new Error(sandbox.lacking);
  const toolchain = await fromBuild('languages').languageById(language).open(sandbox);
  const agent = toolchain.agent(limits, exercise.languages[language]);
  await toolchain.close();

  const folder = join(workspace.newFolder(), 'idle');
  const args = await IDLE[language](writeFiles(folder, { empty: '' }), workspace);
  const { executable } = toolchain;
  const command = { ...agent, executable, args, readable: [...agent.readable, folder] };
  const startOne = async () => {
    const guest = await sandbox.start(command, limits);
    guest.stdout.resume();
    guest.stderr.resume();
    const { code } = await guest.exited;
    await guest.close();
    if (code !== 0) throw new Error(`An idle ${language} runtime ended with status ${code}.`);
  };
  await startOne();
  const { ms } = await timed(() => inPool(Array.from({ length: starts }), jobs, startOne));
  return ms / starts;
}

module.exports = { floorOf };
