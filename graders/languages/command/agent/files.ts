import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Fault } from '../../../runtime/protocol/messages';
import type { ProgramFile } from '../program';

const MB = 1024 * 1024;

/** Puts the built program in the working folder. Gives the fault if it does not fit. */
export function writeProgramFiles(files: ProgramFile[], diskMB: number): Fault | undefined {
  const size = files.reduce((sum, { base64 }) => sum + Buffer.byteLength(base64, 'base64'), 0);
  const tooLarge: Fault = {
    status: 'limit',
    message: `The built program takes ${Math.ceil(size / MB)} MB, and the disk limit is ${diskMB} MB for it and its files. Look for a huge array that is given initial values.`,
  };
  if (size >= diskMB * MB) return tooLarge;

  for (const { path, base64, executable } of files) {
    if (existsSync(path))
      throw new Error(`The case's input ${path} has the name of a file of the program. Rename it.`);
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, Buffer.from(base64, 'base64'), { mode: executable ? 0o755 : 0o644 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOSPC') return tooLarge;
      throw error;
    }
  }
  return undefined;
}
