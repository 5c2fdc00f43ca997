import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { RuntimeMissing } from '../../model/errors';
import type { PackageLock } from '../../model/exercise';
import { installLine } from '../../system/programs';
import { failureOf, InstallFailure, type PackageClient, runClient } from '../package-client';
import { findInterpreter, type Interpreter } from './interpreter';

const NAMED = /^[a-z\d][\w.-]*\s*($|[[(<>=!~;@])/i;
const INCLUDE = /^(?:-r\s*|--requirement[\s=]+)(\S.*)/;
const SOURCE_OR_INDEX = /^(\w+\+)?https?:|^-[if]\s|^--(?!editable|constraint)/;
const MOST_INCLUDES = 8;
const COMPLAINT = /^(?:ERROR: |(?=The user requested|\S+ \S+ depends on))(?!Ignored|Resol)(.+)/;
/** pip's own line, or the shell's lines that it writes for a long path. */
const SHEBANG = /^#!(.*python.*|\/bin\/sh\n'''exec'.*\n' ''')\n/;

/** A pool has a thread for each core of the machine, whose waiting counts as the student's time. */
const THREAD_POOLS = `OMP_NUM_THREADS OPENBLAS_NUM_THREADS MKL_NUM_THREADS VECLIB_MAXIMUM_THREADS
  NUMEXPR_NUM_THREADS NUMBA_NUM_THREADS RAYON_NUM_THREADS POLARS_MAX_THREADS ARROW_IO_THREADS
  LOKY_MAX_CPU_COUNT TF_NUM_INTRAOP_THREADS TF_NUM_INTEROP_THREADS`.split(/\s+/);

export const pip: PackageClient = {
  name: 'pip',
  manifestName: 'requirements.txt',
  howToInstall,

  refuse: (item) =>
    NAMED.test(item) && !item.includes('\n')
      ? undefined
      : `"${item}" does not name a package. Write it as pip does, such as numpy or pandas==2.2.3.`,

  manifestOf: (items) => items.map((item) => `${item}\n`).join(''),

  manifestIn: (text, readBeside) => pip.manifestOf(requirementsIn(text, readBeside)),

  async open() {
    const interpreter = await findInterpreter();
    const { version, executable, prefixes } = interpreter;
    return {
      target: [version, executable],
      async resolve(folder, manifest, earlier) {
        await install(interpreter, folder, manifest, earlier).catch((error: unknown) => {
          if (!earlier || !(error instanceof InstallFailure)) throw error;
          return install(interpreter, folder, manifest);
        });
        const chosenWith = `Python ${version.replace(/\.\d+$/, '')}`;
        return { chosenWith, versions: versionsIn(folder) };
      },
      install: (...given) => install(interpreter, ...given),
      describe: (folder) => ({
        folder,
        bin: join(folder, 'bin'),
        classPath: [],
        env: {
          PYTHONPATH: folder,
          MPLBACKEND: 'Agg',
          ...Object.fromEntries(THREAD_POOLS.map((name) => [name, '1'])),
        },
        readable: [folder, executable, ...prefixes],
      }),
    };
  },
};

function howToInstall(): string {
  const line = installLine({ apt: 'python3-pip', brew: 'python', winget: 'Python.Python.3.13' });
  return `Install pip with: ${line}`;
}

function requirementsIn(text: string, readBeside: (path: string) => string, depth = 0): string[] {
  const lines = text.replace(/\\\r?\n/g, ' ').split(/\r?\n/);
  return lines.flatMap((written) => {
    // pip refuses hashes beside the lock's versions, which have none.
    const line = written.replace(/(^|\s)#.*|\s--hash[= ]\S+/g, '').trim();
    if (line === '' || line === '--require-hashes') return [];
    const included = INCLUDE.exec(line)?.[1];
    if (included && depth === MOST_INCLUDES) throw new Error(`${included} includes itself.`);
    if (included) {
      const read = (path: string): string => readBeside(posix.join(posix.dirname(included), path));
      return requirementsIn(readBeside(included), read, depth + 1);
    }
    if ((NAMED.test(line) && !/@\s*file:/.test(line)) || SOURCE_OR_INDEX.test(line)) return [line];
    throw new Error(`"${line}" names a file or folder, which other machines lack. Remove it.`);
  });
}

/** The lock only constrains, since another system or Python may need other packages beside these. */
async function install(
  { launcher, executable }: Interpreter,
  folder: string,
  manifest: string,
  lock?: PackageLock,
): Promise<void> {
  const pins = Object.entries(lock?.versions ?? {}).map((pair) => pair.join('=='));
  const files = { 'requirements.txt': manifest, 'constraints.txt': pip.manifestOf(pins) };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const options =
    '--no-input --no-user --compile --target . -r requirements.txt -c constraints.txt';
  const run = await runClient([launcher, '-m', 'pip', 'install', ...options.split(' ')], folder, {
    PIP_REQUIRE_VIRTUALENV: 'false',
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
    PYTHONUTF8: '1',
  });
  if (/No module named pip\b/.test(run.output))
    throw new RuntimeMissing(`The exercise's packages need pip. ${howToInstall()}`);
  if (!run.succeeded) {
    const output = run.output.replace(/ \(from versions: .*/g, '');
    throw failureOf({ ...run, output }, COMPLAINT);
  }
  if (process.platform !== 'win32') pointAt(executable, join(folder, 'bin'));
}

/** pip's programs start the Python that ran pip, which may be in an environment that no guest sees. */
function pointAt(executable: string, bin: string): void {
  mkdirSync(bin, { recursive: true });
  for (const entry of readdirSync(bin, { withFileTypes: true }).filter((one) => one.isFile())) {
    const text = readFileSync(join(bin, entry.name), 'latin1');
    if (SHEBANG.test(text))
      writeFileSync(
        join(bin, entry.name),
        text.replace(SHEBANG, '#!/usr/bin/env python3\n'),
        'latin1',
      );
  }
  for (const name of ['python', 'python3']) {
    rmSync(join(bin, name), { force: true });
    symlinkSync(executable, join(bin, name));
  }
}

function versionsIn(folder: string): Record<string, string> {
  const found = readdirSync(folder).flatMap((entry) => {
    const [, name, version] = /^(.+)-([^-]+)\.dist-info$/.exec(entry) ?? [];
    return name && version ? [[name.toLowerCase().replace(/[_.]+/g, '-'), version] as const] : [];
  });
  return Object.fromEntries(found.sort());
}
