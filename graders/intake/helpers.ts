import { identityOf } from '../languages/identity';
import type { Language } from '../languages/language';
import { stemOf } from '../model/paths';
import { groupBy, indexBy } from '../system/group-by';
import { isTestOrConfig } from './clutter';
import { sharedFolders } from './find-files';
import { lowestBy, distinct, type HandedFile } from './handed-file';
import { severalVersions } from './undecided';

export const MAX_SOURCES = 200;

export interface PlacedFile {
  file: HandedFile;
  path: string;
}

export interface Helpers {
  placed: PlacedFile[];
  notes: string[];
}

export interface HelperContext {
  language: Language;
  /** The exercise's files, as found. */
  exerciseFiles: PlacedFile[];
  /** The paths of supplied and support code. */
  coursePaths: string[];
  /** The programs that the exercise may start, which may be helpers. */
  programs: string[];
  /** The files that a person has picked. */
  chosen: HandedFile[];
}

/** Gives the student's other sources their places, and leaves out those that could only do harm. */
export async function placeHelpers(others: HandedFile[], context: HelperContext): Promise<Helpers> {
  // Most submissions stop here, and so are never parsed.
  if (others.length === 0) return { placed: [], notes: [] };
  const { language, exerciseFiles, coursePaths } = context;
  const notes: string[] = [];
  const taken = [...exerciseFiles.map(({ path }) => path), ...coursePaths];
  const named = namedHelpers(others, context);
  const unlikeliness = Math.max(...exerciseFiles.map(({ file }) => file.unlikeliness));
  const crowded = taken.length + others.length > MAX_SOURCES;
  const exerciseClasses = await classesOf(context);

  const candidates: PlacedFile[] = [];
  for (const file of others) {
    const needed = named.has(file);
    if (!needed && (crowded || file.unlikeliness > unlikeliness)) continue;
    const reason = needed
      ? undefined
      : await reasonToLeaveOut(file, exerciseClasses, exerciseFiles);
    if (reason) {
      notes.push(`Left out ${file.path}: ${reason}`);
      continue;
    }
    const path = [
      ...foldersFor(file, exerciseFiles),
      stemFor(file, context, others) + file.extension,
    ].join('/');
    const place = identityOf(path, language);
    if (!taken.some((one) => identityOf(one, language) === place)) candidates.push({ file, path });
  }
  if (crowded)
    notes.push(
      `Left out the files that nothing refers to, as there are over ${MAX_SOURCES} sources`,
    );

  const placed: PlacedFile[] = [];
  const likelyNames = new Set(
    others.filter((file) => file.unlikeliness <= unlikeliness).map(({ plainStem }) => plainStem),
  );
  for (const versions of groupBy(candidates, ({ path }) => identityOf(path, language))) {
    const best = lowestBy(
      versions,
      ({ file }) => !context.chosen.includes(file),
      ({ file }) => file.unlikeliness,
      ({ file }) => !isUnderExerciseFile(file, exerciseFiles),
      ({ file }) => language.extensions.indexOf(file.extension),
      ({ file }) => file.hasExtraExtension,
    );
    const { file, path } = lowestBy(best, (one) => one.file.stem.length)[0]!;
    // A backup or compiled copy of a helper, in a folder of its own.
    if (file.unlikeliness > unlikeliness && likelyNames.has(file.plainStem)) continue;
    const files = distinct(best.map((one) => one.file));
    if (files.length > 1 && named.has(file)) throw severalVersions(path, files);
    placed.push({ file, path });
  }
  return { placed: withoutCopies(placed, exerciseFiles), notes };
}

/** A whole project that was handed in twice has each helper twice. */
function withoutCopies(placed: PlacedFile[], exerciseFiles: PlacedFile[]): PlacedFile[] {
  const distance = ({ file, path }: PlacedFile): number =>
    (isUnderExerciseFile(file, exerciseFiles) ? 0 : 1000) + path.split('/').length;
  const seen = new Set<string>();
  return placed
    .toSorted((a, b) => distance(a) - distance(b))
    .filter(({ file, path }) => {
      const key = `${stemOf(path)}/${file.text.trim()}`;
      return file.hasText('') || (!seen.has(key) && seen.add(key));
    });
}

async function reasonToLeaveOut(
  file: HandedFile,
  exerciseClasses: Map<string, string>,
  exerciseFiles: PlacedFile[],
): Promise<string | undefined> {
  if (file.isTooLarge) return 'it is too large to be source code';
  if (file.problem) return `it ${file.problem.replace(/\. [^.]*\.$/, '')}`;
  if (isTestOrConfig(file.stem + file.extension, file.text)) return 'it needs a test or build tool';
  for (const [className, holder] of exerciseClasses) {
    if (!(await file.declares(className))) continue;
    const others = (await file.classes()).filter((name) => !exerciseClasses.has(name));
    if (await lacksAny(others, exerciseFiles)) return undefined;
    return `it declares ${className} again, and ${holder} is the one that counts`;
  }
  return undefined;
}

/** Whether the exercise's files mention one of the classes without declaring it. */
async function lacksAny(classNames: string[], exerciseFiles: PlacedFile[]): Promise<boolean> {
  const declared = (await Promise.all(exerciseFiles.map(({ file }) => file.classes()))).flat();
  return classNames.some(
    (name) =>
      !declared.includes(name) && exerciseFiles.some(({ file }) => file.text.includes(name)),
  );
}

/** The exercise's classes, each with the file that holds it. */
async function classesOf({
  language,
  exerciseFiles,
  coursePaths,
}: HelperContext): Promise<Map<string, string>> {
  const classes = new Map(
    coursePaths.map((path) => [language.classOfFile(path), `the exercise's ${path}`]),
  );
  for (const { file, path } of exerciseFiles) {
    const name = language.classOfFile(path);
    if (await file.declares(name)) classes.set(name, file.path);
  }
  return classes;
}

/** The files whose names stand in the exercise's files, or in other such files. */
function namedHelpers(
  others: HandedFile[],
  { exerciseFiles, programs }: HelperContext,
): Set<HandedFile> {
  const byName = indexBy(others, ({ stem, plainStem, folders }) =>
    /^(index|__init__)$/.test(stem) ? folders.slice(-1) : [stem, plainStem],
  );
  const named = new Set<HandedFile>();
  const texts = [...programs, ...exerciseFiles.map(({ file }) => file.text)];
  while (texts.length > 0 && named.size <= MAX_SOURCES) {
    for (const word of wordsOf(texts.pop()!)) {
      for (const file of byName.get(word) ?? []) {
        named.add(file);
        texts.push(file.text);
      }
      byName.delete(word);
    }
  }
  return named;
}

function wordsOf(text: string): string[] {
  return (text.match(/[\p{L}\p{N}_$-]+/gu) ?? []).flatMap((word) =>
    word.includes('-') ? [word, ...word.split('-')] : word,
  );
}

/** `step-1` keeps its ending where the code spells it so, or never mentions a `step`. */
function stemFor(file: HandedFile, { exerciseFiles }: HelperContext, others: HandedFile[]): string {
  const { stem, plainStem } = file;
  if (stem === plainStem || plainStem === '') return stem;
  const own = exerciseFiles.map((one) => one.file);
  const rest = [...own, ...others.slice(0, MAX_SOURCES)].filter((one) => one !== file);
  if (rest.some(({ text }) => text.includes(stem))) return stem;
  const couldBeMeant = /^-\d{1,3}$/.test(stem.slice(plainStem.length));
  return !couldBeMeant || [file, ...rest].some(({ text }) => text.includes(plainStem))
    ? plainStem
    : stem;
}

/** A file keeps its place relative to the nearest of the exercise's files, where it can. */
export function foldersFor(file: HandedFile, exerciseFiles: PlacedFile[]): string[] {
  return exactFoldersFor(file, exerciseFiles).filter((name) => name !== '..');
}

/** As `foldersFor`, but it starts with `..` for a file that would lie above the working folder. */
export function exactFoldersFor({ folders }: HandedFile, exerciseFiles: PlacedFile[]): string[] {
  const shared = ({ file }: PlacedFile): number => {
    const differs = file.folders.findIndex((folder, index) => folders[index] !== folder);
    return differs === -1 ? file.folders.length : differs;
  };
  const nearest = lowestBy(exerciseFiles, (exerciseFile) => -shared(exerciseFile));
  const exerciseFile = lowestBy(nearest, ({ file }) => file.folders.length)[0]!;
  const up = exerciseFile.file.folders.length - shared(exerciseFile);
  const base = exerciseFile.path.split('/').slice(0, -1);
  const start =
    up > base.length ? Array<string>(up - base.length).fill('..') : base.slice(0, base.length - up);
  return [...start, ...folders.slice(shared(exerciseFile))];
}

export function isUnderExerciseFile({ folders }: HandedFile, exerciseFiles: PlacedFile[]): boolean {
  return exerciseFiles.some(({ file, path }) =>
    file.folders
      .slice(0, file.folders.length - sharedFolders(file, path))
      .every((folder, index) => folders[index] === folder),
  );
}
