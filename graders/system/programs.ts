import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** Every program of that name on the PATH, in order. */
export function findOnPath(name: string): string[] {
  const endings = process.platform === 'win32' ? ['.exe', '.com'] : [''];
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => (process.platform === 'win32' ? folder.replaceAll('"', '') : folder))
    .filter((folder) => folder !== '')
    .flatMap((folder) => endings.map((ending) => join(folder, name + ending)))
    .filter(isProgram);
}

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
  } catch {
    return false;
  }
  try {
    return statSync(path).isFile();
  } catch {
    // An app execution alias, such as the Store's python.exe, can be started but not opened.
    return process.platform === 'win32';
  }
}

/** The command that installs a program on this kind of system. */
export function installLine(packages: { apt: string; brew: string; winget: string }): string {
  if (process.platform === 'darwin') return `brew install ${packages.brew}`;
  if (process.platform === 'win32') return `winget install ${packages.winget}`;
  return `sudo apt-get install ${packages.apt}`;
}
