import { posix } from 'node:path';
import { GraderFault } from '../../model/errors';
import type { BinaryFile } from '../../model/exercise';

// eslint-disable-next-line no-control-regex
const IMPOSSIBLE = /[\0-\x1f<>:"\\|?*]/;

/**
 * Leaves out the files whose paths Windows cannot hold, such as `notes 10:30.txt`. Where another
 * file names one, the code may need it, and would lose marks that it earns on other systems.
 */
export function withPossibleNames(files: BinaryFile[]): BinaryFile[] {
  if (process.platform !== 'win32') return files;
  const possible = files.filter(({ path }) => !IMPOSSIBLE.test(path));
  for (const { path } of files.filter(({ path }) => IMPOSSIBLE.test(path))) {
    const { name } = posix.parse(path);
    const user = possible.find(({ bytes }) => Buffer.from(bytes).includes(name));
    if (!user) continue;
    throw new GraderFault(
      `Windows cannot hold a file named ${path}, which ${user.path} may need. Rename it, or grade in WSL 2.`,
    );
  }
  return possible;
}
