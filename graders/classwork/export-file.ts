// Opens the gradebook's export that a run goes by.

import { readFileSync } from 'node:fs';
import { readGradebook } from '../lms/gradebooks';
import type { Gradebook } from '../model/class';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { explainFileError, isFile } from '../system/files';
import type { Settings } from './settings';

export interface Export {
  gradebook: Gradebook;
  path: string;
  /** Nothing newer has come since an earlier run was given it. */
  isOld: boolean;
}

/**
 * The export that was given, or else the folder's copy. A file that has since taken the original's
 * place counts only if it is a later export of the same column and class.
 */
export function openExport(settings: Settings, exercise: Exercise): Export | undefined {
  const { gradebook: original, column } = settings.options;
  if (original === undefined) return undefined;
  const open = (path: string, isOld = false): Export => {
    return { path, isOld, gradebook: readGradebook(bytesOf(path), path, { column, exercise }) };
  };
  const copy = settings.copyOf('gradebook');
  if (!settings.remembered.gradebook || !isFile(copy)) return open(original);

  const kept = open(copy, true);
  try {
    if (bytesOf(original).equals(bytesOf(copy))) return open(original, true);
    const current = open(original);
    return isSameClass(kept.gradebook, current.gradebook) ? current : kept;
  } catch (error) {
    if (error instanceof UsageError) return kept;
    throw error;
  }
}

function bytesOf(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read: ${explainFileError(error)}. Give --gradebook the export from your LMS.`,
    );
  }
}

function isSameClass(before: Gradebook, now: Gradebook): boolean {
  const keysOf = ({ roster }: Gradebook): string[] =>
    roster.map(({ person }) => `${person.id} ${person.name}`);
  const present = new Set(keysOf(now));
  const staying = keysOf(before).filter((key) => present.has(key));
  return before.system === now.system && staying.length > before.roster.length / 2;
}
