// Finds pytest, and copies it with what it needs into a folder that a guest may read. The rest of
// the machine's packages stay out of sight, and a pytest installed for one Python serves another.

import { unzipSync } from 'fflate';
import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { GraderFault, messageOf, RuntimeMissing } from '../../../model/errors';
import type { BinaryFile } from '../../../model/exercise';
import { cachedFolder } from '../../agent-cache';
import { type Interpreter, runPython, searchPathOf } from '../interpreter';

/** What pytest 7 to 9 may import, on any version of Python. */
const PACKAGES = `pytest _pytest pluggy iniconfig packaging pygments attr attrs py py.py
  exceptiongroup tomli typing_extensions.py colorama`.split(/\s+/);

const SYSTEM_FOLDERS = ['/usr/lib/python3/dist-packages'];

/** The folder of the first pytest that works: the course's, this Python's own, or Debian's. */
export async function preparePytest(
  interpreter: Interpreter,
  libraries: BinaryFile[],
  /** Python code that throws unless the agent can run a test with the pytest in `sys.argv[1]`. */
  trial: string,
  systemFolders = SYSTEM_FOLDERS,
): Promise<string> {
  const wheels = libraries.flatMap(unpack);
  const own = await searchPathOf(interpreter);
  // A wheel replaces the machine's package of the same name.
  const fromWheels = new Set(wheels.map(({ path }) => path.split('/')[0]));
  const candidates = [own, ...systemFolders.map((folder) => [folder])]
    .map((folders) => packagesIn(folders).filter((path) => !fromWheels.has(basename(path))))
    .filter(
      (paths) => fromWheels.has('pytest') || paths.some((path) => basename(path) === 'pytest'),
    );

  let complaint = '';
  for (const packages of candidates) {
    const installed = packages.map((path) => [path, statSync(path).mtimeMs]);
    const content = [interpreter.version, installed, libraries, trial];
    try {
      return await cachedFolder('pytest', content, async (folder) => {
        await copyInto(folder, packages, wheels);
        // It also leaves compiled the modules that a test needs.
        await runPython(interpreter.executable, ['-I', '-c', trial, folder]);
      });
    } catch (error) {
      complaint ||= messageOf(error).trim().split('\n').at(-1) as string;
    }
  }
  throw missing(interpreter, complaint);
}

function packagesIn(folders: string[]): string[] {
  return PACKAGES.flatMap(
    (name) => folders.map((folder) => join(folder, name)).find(existsSync) ?? [],
  );
}

async function copyInto(folder: string, packages: string[], files: BinaryFile[]): Promise<void> {
  const filter = (path: string): boolean => basename(path) !== '__pycache__';
  for (const path of packages) {
    // On Windows, `cpSync` of some versions of Node fails where the path has an accent.
    await cp(path, join(folder, basename(path)), { recursive: true, dereference: true, filter });
  }
  for (const { path, bytes } of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}

function unpack({ path: name, bytes }: BinaryFile): BinaryFile[] {
  try {
    const files = Object.entries(unzipSync(bytes)).filter(([path]) => !path.endsWith('/'));
    const stray = files.find(([path]) => path.split(/[\\/]/).includes('..'));
    if (stray) throw new Error(`${stray[0]} lies outside it`);
    return files.map(([path, bytes]) => ({ path, bytes }));
  } catch (error) {
    throw new GraderFault(
      `The library ${name} cannot be read as a wheel (${messageOf(error)}). Get it again with: pip download`,
    );
  }
}

function missing({ version, launcher }: Interpreter, complaint: string): RuntimeMissing {
  const pip = `${/\s/.test(launcher) ? `"${launcher}"` : launcher} -m pip install --upgrade pytest`;
  const isDebians = process.platform === 'linux' && !complaint;
  const install = isDebians ? `sudo apt-get install python3-pytest (or: ${pip})` : pip;
  const found = complaint
    ? `the one found does not run on Python ${version} (${complaint})`
    : 'none was found';
  return new RuntimeMissing(
    `This exercise's tests need pytest 7 or later, but ${found}. Install it with: ${install}`,
  );
}
