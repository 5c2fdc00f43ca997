import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { messageOf, UsageError } from '../model/errors';
import type { BinaryFile } from '../model/exercise';
import type { Submission } from '../model/submission';
import { byNaturalOrder, explainFileError, isClutter } from '../system/files';

const MB = 1024 * 1024;
const MAX_ENTRIES = 10_000;
const MAX_DEPTH = 32;
const MAX_FILE_MB = 8;
const MAX_TOTAL_MB = 128;

/** One student's folder, or a single file. It is only read, and links in it are not followed. */
export async function readSubmission(path: string): Promise<Submission> {
  const name = basename(resolve(path));
  const submission: Submission = { student: { id: name, name }, files: [], notes: [] };
  let isFolder: boolean;
  try {
    isFolder = statSync(path).isDirectory();
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read: ${explainFileError(error)}. Give the folder that holds the work.`,
    );
  }
  try {
    submission.files = isFolder
      ? readTree(path, submission.notes)
      : [{ path: name, bytes: readFileSync(path) }];
  } catch (error) {
    submission.problem = messageOf(error);
  }
  return submission;
}

function readTree(root: string, notes: string[]): BinaryFile[] {
  const files: BinaryFile[] = [];
  let entries = 0;
  let bytes = 0;
  const visit = (folder: string, depth: number): void => {
    if (depth > MAX_DEPTH) throw new Error(`Its folders nest more than ${MAX_DEPTH} deep.`);
    const found: Dirent[] = readdirSync(join(root, folder), { withFileTypes: true });
    if (found.some(({ name }) => name === 'pyvenv.cfg')) return;
    for (const entry of found.sort((a, b) => byNaturalOrder(a.name, b.name))) {
      const path = folder + entry.name;
      if (isClutter(entry.name)) continue;
      if (++entries > MAX_ENTRIES) throw new Error(`It holds more than ${MAX_ENTRIES} files.`);
      if (entry.isDirectory()) visit(`${path}/`, depth + 1);
      else if (!entry.isFile()) notes.push(`Left out ${path}, which is a link or a special file`);
      else if (statSync(join(root, path)).size > MAX_FILE_MB * MB)
        notes.push(`Left out ${path}, which is large`);
      else {
        files.push({ path, bytes: readFileSync(join(root, path)) });
        bytes += files.at(-1)?.bytes.length ?? 0;
        if (bytes > MAX_TOTAL_MB * MB) throw new Error(`It holds more than ${MAX_TOTAL_MB} MB.`);
      }
    }
  };
  visit('', 0);
  return files;
}
