import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { GraderFault, messageOf } from '../../model/errors';
import type { LanguageSetup } from '../../model/exercise';
import type { Command, Sandbox } from '../../sandbox/sandbox';
import { hashOf } from '../../system/hash';
import { remembered } from '../../system/remembered';
import { cachedFolder, readSources } from '../agent-cache';
import type { Toolchain } from '../language';
import { withPackages } from '../packages';
import { PYTHON_PROBE } from '../probes';
import { build, cellCompiler } from './build';
import { Checker } from './build/checker';
import { findInterpreter, runPython, withFixedAddresses, type Interpreter } from './interpreter';

const PACKAGE = 'katabook_agent';

export async function openToolchain(opening: Sandbox | Promise<Sandbox>): Promise<Toolchain> {
  const [interpreter, sandbox, wrapper] = await Promise.all([
    findInterpreter(),
    opening,
    withFixedAddresses(),
  ]);
  const folder = await installAgent(interpreter);
  const checker = new Checker(sandbox, commandFor('checker', interpreter, folder));

  // Where pytest is, for each set of a course's libraries. It is looked for when first needed.
  const searches = new Map<string, Promise<string>>();
  const found = new Map<string, string>();
  async function findPytest({ libraries, installed }: LanguageSetup): Promise<string> {
    const listed = pytestAmong(installed);
    if (listed) return listed;
    const { preparePytest } = require('./build/pytest') as typeof import('./build/pytest');
    const trial = `import sys; sys.path += [${JSON.stringify(folder)}, sys.argv[1]]; from ${PACKAGE}.pytest_session import rehearse; rehearse()`;
    const key = hashOf(libraries);
    // A failure is forgotten, since someone who is watching may install it and try again.
    const search = remembered(searches, key, () => preparePytest(interpreter, libraries, trial));
    found.set(key, await search);
    return search;
  }

  const builder =
    (isMeasured: boolean) =>
    async (...[sources, setup, data = [], probe]: Parameters<Toolchain['build']>) => {
      if (sources.some(({ suite }) => suite)) await findPytest(setup);
      return build(checker, interpreter.version, { sources, data }, setup, isMeasured, probe);
    };
  return {
    version: `Python ${interpreter.version}`,
    executable: interpreter.executable,
    build: builder(false),
    buildForCoverage: builder(true),
    agent(_limits, { libraries, installed }, suites = []) {
      const pytest =
        suites.length > 0 ? (pytestAmong(installed) ?? found.get(hashOf(libraries))) : undefined;
      if (suites.length > 0 && !pytest)
        throw new GraderFault('An agent for a suite was asked for before its build.');
      const command = commandFor('server', interpreter, folder, pytest ? [pytest] : []);
      const [executable, ...args] = [...wrapper, command.executable, ...command.args];
      const agent: Command = { ...command, executable: executable as string, args, meter: 'job' };
      return withPackages(agent, installed);
    },
    framework: (setup) => findPytest(setup).then(pytestVersion),
    cells: () => cellCompiler(checker),
    close: () => checker.close(),
  };
}

function pytestAmong(installed: LanguageSetup['installed']): string | undefined {
  return installed && existsSync(join(installed.folder, '_pytest')) ? installed.folder : undefined;
}

function pytestVersion(folder: string): string {
  const text = readFileSync(join(folder, '_pytest', '_version.py'), 'utf8');
  return `pytest ${/\bversion = ['"](.+?)['"]/.exec(text)?.[1] ?? hashOf(text)}`;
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

function commandFor(
  module: string,
  interpreter: Interpreter,
  folder: string,
  packages: string[] = [],
): Command {
  const start = `import sys; sys.path[0] = sys.argv[1]; from ${PACKAGE}.${module} import main; main()`;
  const prefixes = [...new Set(interpreter.prefixes)];
  // The agent and its fork, where there is one.
  const processes = process.platform === 'win32' ? 1 : 2;
  return {
    executable: interpreter.executable,
    // Not -I, which would also ignore the hash seed.
    args: ['-s', '-S', '-B', '-X', 'utf8', '-c', start, folder, ...packages],
    env: {
      PYTHONHASHSEED: '0',
      PYTHONHOME: prefixes.join(delimiter),
      // For a Python that the code starts, whose home is the working folder.
      PYTHONNOUSERSITE: '1',
      PYTHONDONTWRITEBYTECODE: '1',
    },
    probe: PYTHON_PROBE,
    readable: [interpreter.executable, ...prefixes, folder, ...packages],
    overhead: {
      memoryMB: processes * (packages.length > 0 ? 96 : 32),
      // Outside Linux the agent may run on a second thread, for the sake of a large stack.
      threads: processes + (process.platform === 'linux' ? 0 : 1),
      processes,
      // A fork pays for each page of its parent's that it touches.
      resetSeconds: 0.01,
    },
  };
}
