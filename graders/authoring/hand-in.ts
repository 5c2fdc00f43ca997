import { lstatSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import type { Grader, Hooks } from '../engine/grader';
import { assemble, type Code } from '../intake/assemble';
import { collect } from '../intake/collect';
import { isHandIn, realPlace, withHandInMark } from '../intake/hand-in-mark';
import { isNamedAs } from '../intake/handed-file';
import { conceal } from '../model/conceal';
import { UsageError } from '../model/errors';
import type { BinaryFile, Exercise } from '../model/exercise';
import type { HandIn } from '../model/hand-in';
import type { Submission } from '../model/submission';
import { explainFileError } from '../system/files';
import { hashOf } from '../system/hash';
import { realPath } from '../system/real-path';
import { writeAtomically } from '../system/write-atomically';
import { zipOf } from './pack/files';

/** Checks the work, and zips the files that grading reads. `work` is where the submission was read. */
export async function handIn(
  grader: Grader,
  exercise: Exercise,
  submission: Submission,
  places: { work: string; out: string },
  hooks: Hooks = {},
): Promise<HandIn> {
  const out = resolve(places.out);
  refuseToOverwrite(out);
  const code = await assemble(exercise, submission);
  if ('problem' in code) throw new UsageError(`Nothing was zipped. ${code.problem}`);

  const all = [...submission.files, ...(submission.attachments ?? [])];
  // A changed copy of a supplied file is not used, but the instructor is told of it.
  const isEdited = ({ path }: BinaryFile): boolean =>
    code.editedFiles.some((supplied) => isNamedAs(path, supplied));
  const read = all.filter((file) => isUsed(file, code) || isEdited(file));
  const isInWork = realPlace(out).startsWith(realPath(places.work) + sep);
  const zip = withHandInMark(zipOf(read), isInWork ? out : undefined);
  await requireSameCode(exercise, zip, code);

  const result = conceal(await grader.grade(exercise, submission, hooks));
  const written = !hooks.signal?.aborted;
  if (written) write(out, zip);
  const pathsOf = (files: BinaryFile[]): string[] => files.map(({ path }) => path).sort();
  const leftOut = pathsOf(all.filter((file) => !read.includes(file)));
  return {
    format: 1,
    out,
    written,
    files: pathsOf(read),
    missing: code.missingFiles,
    leftOut: [...leftOut, ...(submission.unread ?? [])],
    result,
  };
}

function isUsed(file: BinaryFile, { sources, data }: Code): boolean {
  return (
    sources.some(({ origin, shownAs }) => origin === 'student' && shownAs === file.path) ||
    data.some(({ bytes }) => bytes === file.bytes)
  );
}

/** Reads the zip as the instructor's grader will, with no choice of a language or a file. */
async function requireSameCode(exercise: Exercise, zip: Buffer, code: Code): Promise<void> {
  const name = `${exercise.id}.zip`;
  const item = { kind: 'file', name, size: zip.length, read: async () => zip } as const;
  const student = { id: name, name };
  const unzipped = await assemble(exercise, { student, ...(await collect([item], exercise)) });
  const hash = ({ language, sources, data, missing }: Code): string =>
    hashOf([language.id, sources, data, missing]);
  if ('problem' in unzipped || hash(unzipped) !== hash(code)) {
    const names = exercise.languages[code.language.id]?.files.join(', ');
    throw new UsageError(
      `Nothing was zipped, because the grader would not read the zip as it reads this work. Put your files in one folder, under the exercise's names: ${names}.`,
    );
  }
}

function refuseToOverwrite(out: string): void {
  if (!/\.zip$/i.test(out))
    throw new UsageError(`${out} is not the name of a zip. Give one that ends with .zip.`);
  const there = orCannotWrite(out, () => lstatSync(out, { throwIfNoEntry: false }));
  if (there && !(there.isFile() && isHandIn(out)))
    throw new UsageError(`${out} exists, and is not an earlier hand-in. Give another name.`);
}

function write(out: string, zip: Buffer): void {
  // The check may have taken minutes.
  refuseToOverwrite(out);
  orCannotWrite(out, () => writeAtomically(out, zip));
}

function orCannotWrite<T>(out: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new UsageError(
      `${out} cannot be written: ${explainFileError(error)}. Give another place.`,
    );
  }
}
