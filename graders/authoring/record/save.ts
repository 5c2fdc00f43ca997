import { chmodSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { UsageError } from '../../model/errors';
import { unwritable, isFile } from '../../system/files';
import { writeAtomically } from '../../system/write-atomically';
import type { Change } from './plan';
import { applyEdits } from './edits';

/** Writes nothing if one of the files was saved while the references ran. */
export function saveChanges(changes: Change[]): void {
  const edits = changes.flatMap((change) => change.edits);
  for (const { path, bytes } of new Set(edits.map(({ file }) => file))) {
    const isAsRead = isFile(path) ? bytes && readFileSync(path).equals(bytes) : !bytes;
    if (!isAsRead)
      throw new UsageError(`${path} has just changed, so nothing was recorded. Record again.`);
  }
  for (const [path, bytes] of applyEdits(edits)) {
    try {
      // A link stays a link, and a file that only its owner may read stays so.
      const mode = statSync(path, { throwIfNoEntry: false })?.mode;
      writeAtomically(mode === undefined ? path : realpathSync(path), bytes);
      if (mode !== undefined) chmodSync(path, mode);
    } catch (error) {
      throw unwritable(path, error, 'Mend that, and record again.');
    }
  }
}
