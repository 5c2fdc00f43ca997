// The folder 1/ holds files of format 1, as people keep them: a course with its notebook and marks, a
// student's pack of it, a download, and what `grade --coverage --never-lower` wrote for that after
// the rubric was tightened. Never edit or regenerate them. If a test fails, mend Katabook.

import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { katabook } from '../support/cli';
import { folderWith } from '../support/files';

export const STORED = join(__dirname, '1');

/** A copy to work in, with the command as run there. */
export function copyOfStored() {
  const cwd = folderWith();
  cpSync(STORED, cwd, { recursive: true });
  const run = (...args: string[]) => katabook([...args, '--course', 'course'], { cwd });
  return {
    path: (name: string) => join(cwd, name),
    run,
    grade: (...args: string[]) =>
      run(
        ...['grade', 'tally', 'download', '--out', 'results', '--gradebook', 'export.csv'],
        ...['--times', 'times.csv', '--due', '2026-03-02', '--json', ...args],
      ),
  };
}

/** Of every name and byte in a folder. */
export function digestOf(folder: string): string {
  const hash = createHash('sha256');
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  for (const name of entries.map((entry) => entry.replaceAll('\\', '/')).sort()) {
    if (statSync(join(folder, name)).isFile() && !name.endsWith('.DS_Store'))
      hash.update(name).update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex');
}
