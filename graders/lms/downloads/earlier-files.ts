// Completes an attempt that holds only what changed, from the student's earlier attempts.

import { posix } from 'node:path';
import type { CollectedFiles } from '../../intake/collect';
import { HandedFile, isNamedAs, plainNameOf } from '../../intake/handed-file';
import { type BinaryFile, namedFiles } from '../../model/exercise';
import { listed } from '../../model/listed';
import type { ExerciseFiles } from './exercise-files';

type Setup = ExerciseFiles['languages'][number];

const NEXT_STEP =
  'Put the files that count in a folder named by their id, and grade that with --only.';

/** The newest version of each file wins. `attempts` has the latest first. */
export async function withEarlierFiles(
  latest: CollectedFiles,
  attempts: { entry: string; open(): Promise<CollectedFiles> }[],
  wanted: ExerciseFiles,
): Promise<CollectedFiles> {
  let work = latest;
  for (const { entry, open } of attempts) {
    if (work.problem !== undefined) break;
    work = await completed(work, await open(), entry, wanted);
  }
  return work;
}

async function completed(
  work: CollectedFiles,
  earlier: CollectedFiles,
  entry: string,
  wanted: ExerciseFiles,
): Promise<CollectedFiles> {
  const { setups, lacking } = await progressOf(work.files, wanted);
  const undecided = (cause: string): CollectedFiles => ({
    files: [],
    notes: [],
    problem: `${cause} ${NEXT_STEP}`,
  });
  if (earlier.problem !== undefined && lacking.length > 0)
    return undecided(
      `The latest attempt lacks ${listed(lacking)}, and ${entry} cannot be used: ${earlier.problem}`,
    );

  const isIn = (path: string): boolean =>
    setups.some(({ language }) => new HandedFile({ path }, language).extension !== '');
  const had = [...allOf(work).map(({ path }) => path), ...(work.unread ?? [])];
  const named = setups.flatMap(({ language }) =>
    namedFiles(wanted.exercise.languages[language.id]!),
  );
  const isRequired = (path: string): boolean =>
    wanted.namedLike(path).some((name) => setups.some(({ files }) => files.includes(name)));
  const unreplaced = allOf(earlier).filter(({ path }) => {
    if (had.some((own) => isSameName(own, path))) return false;
    if (isRequired(path)) return wanted.namedLike(path).some((name) => lacking.includes(name));
    return isIn(path) || !wanted.isSource(path);
  });
  // Beside a whole attempt, a file that nothing asks for is one that the student has dropped.
  const taken =
    lacking.length > 0 ? unreplaced : neededAmong(unreplaced, work.files, named, wanted);
  if (taken.length === 0) return work;

  // A new file that no code uses may be a required one under another name, as rook_fixed.py is.
  const sources = [...work.files, ...taken].filter(({ path }) => isIn(path));
  const renamed = work.files.find(
    (file) =>
      isIn(file.path) &&
      !/test|spec/i.test(file.path) &&
      ![...named, ...allOf(earlier).map(({ path }) => path)].some((one) =>
        isSameName(one, file.path),
      ) &&
      !sources.some((other) => other !== file && mentions(other, file.path)),
  );
  const required = taken.map(({ path }) => path).filter(isRequired);
  if (renamed && required.length > 0 && !(await holdsRequired(renamed, setups)))
    return undecided(
      `${renamed.path} may or may not replace ${listed(required)} of the earlier ${entry}.`,
    );

  const among = (files: BinaryFile[] = []): BinaryFile[] =>
    files.filter((one) => taken.includes(one));
  const attachments = [...(work.attachments ?? []), ...among(earlier.attachments)];
  return {
    ...work,
    files: [...work.files, ...among(earlier.files)],
    ...(attachments.length > 0 && { attachments }),
    notes: [
      ...work.notes,
      `Took ${listed(taken.map(({ path }) => path))} from the earlier ${entry}`,
    ],
  };
}

/** The languages that the work has begun, or else all of them, and the sources that it lacks there. */
async function progressOf(
  own: BinaryFile[],
  { languages }: ExerciseFiles,
): Promise<{ setups: Setup[]; lacking: string[] }> {
  const all = [];
  for (const setup of languages) {
    const present = new Set((await Promise.all(own.map((file) => requiredIn(file, setup)))).flat());
    all.push({
      setup,
      isBegun: present.size > 0,
      lacking: setup.files.filter((path) => !present.has(path)),
    });
  }
  const whole = all.filter(({ lacking }) => lacking.length === 0);
  const likeliest =
    [whole, all.filter(({ isBegun }) => isBegun)].find(({ length }) => length > 0) ?? all;
  return {
    setups: likeliest.map(({ setup }) => setup),
    lacking: likeliest.flatMap(({ lacking }) => lacking),
  };
}

/** The required sources that a file stands for, by its name or by a class that it declares. */
async function requiredIn(own: BinaryFile, { language, files }: Setup): Promise<string[]> {
  const file = new HandedFile(own, language);
  if (file.extension === '') return [];
  const found = [];
  for (const path of files)
    if (file.isNamedLike(path) || (await file.declares(language.classOfFile(path))))
      found.push(path);
  return found;
}

async function holdsRequired(file: BinaryFile, setups: Setup[]): Promise<boolean> {
  return (await Promise.all(setups.map((setup) => requiredIn(file, setup)))).flat().length > 0;
}

/** The files that the exercise names, and those that the code names, directly or through another. */
function neededAmong(
  files: BinaryFile[],
  own: BinaryFile[],
  named: string[],
  wanted: ExerciseFiles,
): BinaryFile[] {
  const needed = new Set(files.filter(({ path }) => named.some((one) => isNamedAs(path, one))));
  // The loop also visits what is added to the set.
  const readers = new Set([...own, ...needed]);
  for (const reader of readers) {
    if (!wanted.isSource(reader.path)) continue;
    for (const file of files) {
      if (needed.has(file) || !mentions(reader, file.path)) continue;
      needed.add(file);
      readers.add(file);
    }
  }
  return [...needed];
}

function mentions({ bytes }: BinaryFile, path: string): boolean {
  const stem = posix.parse(plainNameOf(path)).name.replace(/\W/g, '\\$&');
  return new RegExp(`(?<!\\w)${stem}(?!\\w)`).test(Buffer.from(bytes).toString());
}

/** A browser adds a number to the name of a file that it has already saved. */
function isSameName(one: string, other: string): boolean {
  return isNamedAs(one, other) || isNamedAs(other, one);
}

function allOf({ files, attachments = [] }: CollectedFiles): BinaryFile[] {
  return [...files, ...attachments];
}
