import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { GraderFault, messageOf } from '../../model/errors';
import type { Command, Sandbox } from '../../sandbox/sandbox';
import { cachedFolder, readSources } from '../agent-cache';
import type { Toolchain } from '../language';
import { build } from './build';
import { cellCompiler } from './cells';
import { Checker } from './checker';
import { findInterpreter, runPython, type Interpreter } from './interpreter';

const PACKAGE = 'katabook_agent';

export async function openToolchain(sandbox: Sandbox): Promise<Toolchain> {
  const interpreter = await findInterpreter();
  const folder = await installAgent(interpreter);
  const checker = new Checker(sandbox, commandFor('checker', interpreter, folder));
  return {
    version: `Python ${interpreter.version}`,
    executable: interpreter.executable,
    build: (sources, setup) => build(checker, sources, setup),
    buildForCoverage: (sources, setup) =>
      build(checker, sources, setup, ({ origin, suite }) => origin === 'student' && !suite),
    agent: () => commandFor('server', interpreter, folder),
    cells: () => cellCompiler(checker),
    close: () => checker.close(),
  };
}

async function installAgent({ version, executable }: Interpreter): Promise<string> {
  const sources = readSources(join(__dirname, 'agent'), '.py');
  try {
    return await cachedFolder('python', { version, sources }, async (folder) => {
      const home = join(folder, PACKAGE);
      mkdirSync(home);
      for (const { path, bytes } of sources) writeFileSync(join(home, path), bytes);
      const flags = ['-q', '--invalidation-mode', 'unchecked-hash'];
      await runPython(executable, ['-I', '-m', 'compileall', ...flags, home]);
    });
  } catch (error) {
    throw new GraderFault(`The Python agent could not be prepared: ${messageOf(error)}`);
  }
}

function commandFor(module: string, interpreter: Interpreter, folder: string): Command {
  const start = `import sys; sys.path[0] = sys.argv[1]; from ${PACKAGE}.${module} import main; main()`;
  const prefixes = [...new Set(interpreter.prefixes)];
  return {
    executable: interpreter.executable,
    // Not -I, which would also ignore the hash seed.
    args: ['-s', '-S', '-B', '-X', 'utf8', '-c', start, folder],
    env: { PYTHONHASHSEED: '0', PYTHONHOME: prefixes.join(delimiter) },
    readable: [interpreter.executable, ...prefixes, folder],
    // Outside Linux the code may run on a second thread, for the sake of a large stack.
    overhead: { memoryMB: 32, threads: process.platform === 'linux' ? 1 : 2 },
  };
}
