import { UsageError } from '../model/errors';
import { explainFileError } from '../system/files';
import { writeAtomically } from '../system/write-atomically';

/** Writes a file that an option named. */
export function writeOutput(path: string, content: string | Uint8Array): void {
  try {
    writeAtomically(path, content);
  } catch (error) {
    throw new UsageError(
      `${path} cannot be written: ${explainFileError(error)}. Choose another file.`,
    );
  }
}
