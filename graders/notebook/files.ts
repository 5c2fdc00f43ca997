import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UsageError } from '../model/errors';
import { decodeText } from '../system/decode';
import { explainFileError, filesUnder } from '../system/files';
import { type Notebook, parseNotebook } from './format';

export const SUFFIX = /\.kata\.md$/i;
const MAX_NOTEBOOK_MB = 4;

/** An exercise's notebooks, as paths from the course, with `/`. */
export function notebooksOf(course: string, id: string): string[] {
  return filesUnder(join(course, 'exercises', id))
    .filter((path) => SUFFIX.test(path))
    .map((path) => `exercises/${id}/${path}`);
}

export function readNotebook(file: string): Notebook {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new UsageError(
      `${file} cannot be read: ${explainFileError(error)}. Give a .kata.md file.`,
    );
  }
  if (bytes.length > MAX_NOTEBOOK_MB * 1024 * 1024) {
    throw new UsageError(
      `${file} is larger than ${MAX_NOTEBOOK_MB} MB, the limit for a notebook. Check that it is the right file.`,
    );
  }
  return parseNotebook(decodeText(bytes).text);
}
