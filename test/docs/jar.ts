import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { filesUnder } from '../../graders/system/files';
import { folderWith } from '../support/files';

/** A jar of these source files, on disk, compiled. */
export function jarOf(...sources: string[]): Uint8Array {
  const classes = folderWith();
  execFileSync('javac', ['-J-XX:TieredStopAtLevel=1', '-d', classes, ...sources]);
  return zipSync(
    Object.fromEntries(
      filesUnder(classes).map((path) => [path, readFileSync(join(classes, path))]),
    ),
  );
}
