// The files that are no sources: which of them lie in a part's working folder, and where.

import { posix } from 'node:path';
import { isNotebook } from '../model/cells';
import { type BinaryFile, dataOf, type Exercise } from '../model/exercise';
import { listed } from '../model/listed';
import { withoutExtension } from '../model/paths';
import type { SourceFile, Submission } from '../model/submission';
import { decodeText } from '../system/decode';
import type { LanguageMatch } from './choose-language';
import { clutterAmong } from './clutter';
import { DATA_LIMITS_TEXT, Mentions, withinDataLimits } from './data-limits';
import { isCompiled, isSource, isToolSettings } from './file-kinds';
import { lowestBy, HandedFile, isNamedAs, isSameButForLayout } from './handed-file';
import { exactFoldersFor, foldersFor, isUnderExerciseFile, type PlacedFile } from './helpers';
import { severalVersions, Undecided } from './undecided';

export interface AssembledData {
  data: BinaryFile[];
  /** Those under the exercise's `files` that were not handed in. */
  missing: string[];
  /** The supplied files of which a changed copy was handed in. */
  edited: string[];
  notes: string[];
}

interface DataFile {
  file: HandedFile;
  /** Undefined for a file that was too large to read. */
  bytes?: Uint8Array;
  /** Its place beside the sources. */
  path: string;
}

/** Maven and Gradle put this folder's files at the top of the class path. */
const RESOURCES = /^(.*\/)?src\/(main|test)\/resources\//;

export function placeData(
  exercise: Exercise,
  submission: Submission,
  languageMatch: LanguageMatch,
  exerciseFiles: PlacedFile[],
  sources: SourceFile[],
): AssembledData {
  const { files, optional, supplied } = dataOf(languageMatch.setup);
  const candidates = candidatesOf(submission, languageMatch, exerciseFiles);
  const folder = new WorkingFolder(sources);
  const result: AssembledData = { data: folder.data, missing: [], edited: [], notes: [] };

  for (const { file, path } of exerciseFiles)
    if (file.isNotebook) folder.add(`${withoutExtension(path)}.ipynb`, file.withoutOutputs);

  const claimed = new Set<DataFile>();
  for (const wanted of [...files, ...optional]) {
    const others = [...files, ...optional, ...supplied.map(({ path }) => path)];
    const free = candidates.filter(({ path }) => path === wanted || !others.includes(path));
    const versions = findVersions(wanted, free, submission, exerciseFiles);
    if (versions.length > 1)
      throw severalVersions(
        wanted,
        versions.map(({ file }) => file),
      );
    const [found] = versions;
    if (!found) {
      if (files.includes(wanted)) result.missing.push(wanted);
      continue;
    }
    if (!found.bytes) throw pastLimit(found);
    claimed.add(found);
    folder.add(wanted, found.bytes);
    if (found.file.path !== wanted) result.notes.push(`Read ${found.file.path} as ${wanted}`);
  }

  for (const { path, bytes } of supplied) {
    if (files.includes(path) || !folder.add(path, bytes)) continue;
    const copy = candidates.find((one) => one.path === path)?.bytes;
    if (!copy || Buffer.compare(copy, bytes) === 0) continue;
    result.notes.push(`Used the exercise's own ${path} in place of the one handed in`);
    if (!isSameButForLayout(decodeText(copy).text, decodeText(bytes).text))
      result.edited.push(path);
  }

  const mentions = new Mentions(() => sources.map(({ text }) => text));
  const rest = candidates.filter(
    (one) =>
      !claimed.has(one) &&
      folder.isFree(one.path) &&
      !isToolSettings(one.file.path) &&
      !isCompiled(one.path, one.bytes) &&
      (!isSource(one.path) || isNotebook(one.path) || mentions.has(one.path)),
  );
  const fitting = withinDataLimits(rest, mentions, ({ file, bytes }) => ({
    path: file.path,
    size: bytes?.length ?? Infinity,
  }));
  const inputs = exercise.cases.flatMap(({ inputs }) => inputs.map(({ path }) => path));
  const leftOut = rest.filter((one) => !fitting.has(one) && !inputs.includes(one.path));
  const needed = leftOut.find(({ path }) => mentions.has(path));
  if (needed) throw pastLimit(needed);
  if (leftOut.length > 0) {
    const paths = listed(leftOut.map(({ file }) => file.path));
    result.notes.push(`Left out what is past the limits for data (${DATA_LIMITS_TEXT}): ${paths}`);
  }

  const laid = rest.filter((one) => fitting.has(one));
  for (const { path, bytes } of laid) folder.add(path, bytes!);
  for (const { file, path, bytes } of laid) {
    if (RESOURCES.test(file.path)) folder.add(file.path.replace(RESOURCES, ''), bytes!);
    // The code may open it from the project's top, or by a name that an LMS has changed since.
    for (const spelled of mentions.pathsTo(file.path)) {
      if (folder.add(spelled, bytes!) && posix.basename(spelled) !== posix.basename(path))
        result.notes.push(`Read ${file.path} as ${spelled}`);
    }
    // Code in src/ may reach a folder beside that one.
    const exact = [...exactFoldersFor(file, exerciseFiles), posix.basename(path)];
    if (exact[0] === '..' && mentions.leadUpTo(exact)) folder.add(exact.join('/'), bytes!);
  }
  return result;
}

/** Where two would take one place, the likelier comes first. */
function candidatesOf(
  { files, attachments = [], unread = [] }: Submission,
  { language }: LanguageMatch,
  exerciseFiles: PlacedFile[],
): DataFile[] {
  const all: { path: string; bytes?: Uint8Array }[] = [
    ...files,
    ...attachments,
    ...unread.map((path) => ({ path })),
  ];
  const isClutter = clutterAmong(all.map(({ path }) => path));
  const taken = new Set(exerciseFiles.map(({ file }) => file.path));
  const distance = ({ file }: DataFile): number =>
    (isUnderExerciseFile(file, exerciseFiles) ? 0 : 10_000) +
    100 * file.unlikeliness +
    file.folders.length;
  return all
    .filter(({ path }) => !isClutter(path) && !taken.has(path))
    .flatMap(({ path, bytes }) => {
      const file = new HandedFile({ path, bytes }, language);
      if (file.extension !== '' && !file.isNotebook) return [];
      return {
        file,
        bytes,
        path: [...foldersFor(file, exerciseFiles), posix.basename(path)].join('/'),
      };
    })
    .sort((a, b) => distance(a) - distance(b) || (a.file.path < b.file.path ? -1 : 1));
}

/** The likeliest files to be `wanted`. More than one means that nothing tells them apart. */
function findVersions(
  wanted: string,
  candidates: DataFile[],
  { readAs }: Submission,
  exerciseFiles: PlacedFile[],
): DataFile[] {
  const chosen = readAs?.[wanted];
  const named = candidates.filter(({ file, path }) =>
    chosen === undefined ? isNamedAs(path, wanted) : file.path === chosen,
  );
  const best = lowestBy(
    named,
    ({ path }) => path !== wanted,
    ({ file }) => file.unlikeliness,
    ({ file }) => !isUnderExerciseFile(file, exerciseFiles),
    ({ path }) => posix.basename(path) !== posix.basename(wanted),
  );
  const [first] = best;
  const differs = ({ bytes }: DataFile): boolean =>
    !bytes || !first?.bytes || Buffer.compare(bytes, first.bytes) !== 0;
  return best.filter((one) => one === first || differs(one));
}

function pastLimit({ file }: DataFile): Undecided {
  return new Undecided(
    `${file.path} is needed, but it cannot be read or is past the limits for data (${DATA_LIMITS_TEXT}). Hand in a smaller file, or let the exercise supply it.`,
  );
}

/** The first file to ask for a place keeps it. Case is ignored, as on Windows and macOS. */
class WorkingFolder {
  readonly data: BinaryFile[] = [];
  private readonly files = new Set<string>();
  private readonly folders = new Set<string>();

  constructor(sources: SourceFile[]) {
    for (const { path } of sources) this.reserve(path);
  }

  isFree(path: string): boolean {
    const steps = stepsTo(path);
    return !this.folders.has(steps.at(-1)!) && !steps.some((step) => this.files.has(step));
  }

  add(path: string, bytes: Uint8Array): boolean {
    if (!this.isFree(path)) return false;
    this.reserve(path);
    this.data.push({ path, bytes });
    return true;
  }

  private reserve(path: string): void {
    const steps = stepsTo(path);
    this.files.add(steps.pop()!);
    for (const folder of steps) this.folders.add(folder);
  }
}

/** `a/b/c` gives `a`, `a/b` and `a/b/c`. */
function stepsTo(path: string): string[] {
  const names = path.toLowerCase().split('/');
  return names.map((_, index) => names.slice(0, index + 1).join('/'));
}
