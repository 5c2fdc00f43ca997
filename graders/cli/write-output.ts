import { unwritable } from '../system/files';
import { writeAtomically } from '../system/write-atomically';

/** Writes a file that an option named. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  try {
    writeAtomically(path, content);
  } catch (error) {
    throw unwritable(path, error, 'Choose another file.');
  }
}
