// Opens the gradebook's export that a run goes by.

import { readFileSync, statSync } from 'node:fs';
import { readGradebook } from '../lms/gradebooks';
import { addGroups } from '../lms/gradebooks/groups';
import { checkSize } from '../lms/gradebooks/table';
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

export function openExport(settings: Settings, exercise: Exercise): Export | undefined {
  const exported = latestExport(settings, exercise);
  const groups = settings.sheetFile('groups');
  if (exported && groups !== undefined)
    addGroups(exported.gradebook, bytesOf(groups, 'Give --groups a CSV of id and group.'), groups);
  return exported;
}

/**
 * The export that was given, or else the folder's copy. A file that has since taken the original's
 * place counts only if it is a later export of the same column and class.
 */
function latestExport(settings: Settings, exercise: Exercise): Export | undefined {
  const { gradebook: original, column } = settings.options;
  if (original === undefined) return undefined;
  const open = (path: string, isOld = false): Export => {
    return { path, isOld, gradebook: readGradebook(bytesOf(path), path, { column, exercise }) };
  };
  const copy = settings.copyOf('gradebook');
  if (!settings.remembered.gradebook || !isFile(copy)) return open(original);

  try {
    if (bytesOf(original).equals(bytesOf(copy))) return open(original, true);
    const [kept, current] = [open(copy, true), open(original)];
    return isSameClass(kept.gradebook, current.gradebook) ? current : kept;
  } catch (error) {
    if (error instanceof UsageError) return open(copy, true);
    throw error;
  }
}

function bytesOf(path: string, next = 'Give --gradebook the export from your LMS.'): Buffer {
  try {
    checkSize(statSync(path).size, path);
    return readFileSync(path);
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new UsageError(`${path} cannot be read: ${explainFileError(error)}. ${next}`);
  }
}

function isSameClass(before: Gradebook, now: Gradebook): boolean {
  const keysOf = ({ roster }: Gradebook): string[] =>
    roster.map(({ person }) => `${person.id} ${person.name}`);
  const present = new Set(keysOf(now));
  const staying = keysOf(before).filter((key) => present.has(key));
  return before.system === now.system && staying.length > before.roster.length / 2;
}
