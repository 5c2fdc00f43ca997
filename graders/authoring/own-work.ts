// Whose code may run where there is no sandbox: the user's own, and nobody else's. Nothing in the
// work itself counts as a sign of that, since a hand-in can hold any file.

import { realpathSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { findCourse, listExercises } from '../course/course';
import type { Grader } from '../engine/grader';
import { UsageError } from '../model/errors';
import { cacheFolder } from '../system/cache-folder';
import { isFile } from '../system/files';
import { hashOf } from '../system/hash';
import { writeAtomically } from '../system/write-atomically';

/** The file that tells a student's pack from an instructor's course. */
export const PACK_MARK = '.katabook-pack';

/** A folder, an archive or a file, and the course that it is run with. */
export interface Work {
  course: string;
  path: string;
}

/**
 * Rejects with a UsageError if there is no sandbox, unless the user turned it off or `work` is their
 * own. A class has no `work`. `otherwise` ends the message, and says how to turn it off.
 */
export async function requireSandbox(
  grader: Grader,
  work: Work | undefined,
  otherwise?: string,
): Promise<void> {
  const { lacking, isTurnedOff } = await grader.sandbox();
  if (!lacking || isTurnedOff || (work && isOwnWork(work))) return;
  const lines = [
    `There is no sandbox, so students' code could read and change your files. ${lacking}`,
    work &&
      'If this work is your own, start the exercise in its folder again, as with "katabook start". That overwrites nothing.',
    otherwise,
  ];
  throw new UsageError(lines.filter(Boolean).join('\n'));
}

/** Notes in the user's cache that `start` made this folder. */
export function rememberStarted(folder: string): void {
  writeAtomically(noteOf(realpathSync.native(folder)), '');
}

function isOwnWork(work: Work): boolean {
  const [course, path] = [realpathSync.native(work.course), realpathSync.native(work.path)];
  const isIn = (folder: string): boolean => `${path}${sep}`.startsWith(`${folder}${sep}`);
  const isOfCourse = isFile(join(course, PACK_MARK))
    ? isIn(course)
    : ['solutions', 'exercises'].some((name) => isIn(join(course, name)));
  return (isOfCourse && !isHandedIn(course)) || isFile(noteOf(path));
}

/** A pack that lies in a course with the same exercise is a student's copy, handed in whole. */
function isHandedIn(course: string): boolean {
  const outer = dirname(course) === course ? undefined : findCourse(dirname(course));
  if (outer === undefined) return false;
  const ids = listExercises(course);
  return listExercises(outer).some((id) => ids.includes(id)) || isHandedIn(outer);
}

// A folder that has taken the place of the started one has another note.
function noteOf(path: string): string {
  const { ino, birthtimeNs } = statSync(path, { bigint: true });
  // Windows does not reuse a file's number, and gives a new file the age of one just removed.
  const born = process.platform === 'win32' ? '' : birthtimeNs;
  return join(cacheFolder('started'), hashOf([path, `${ino} ${born}`]));
}
