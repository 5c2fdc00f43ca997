import type { Language } from '../languages/language';
import { isNotebook } from '../model/cells';
import type { LanguageSetup } from '../model/exercise';
import { stemOf, withoutExtension } from '../model/paths';
import { indexBy } from '../system/group-by';
import { lowestBy, distinct, type HandedFile } from './handed-file';

/** The handed-in files that match one of the exercise's files. */
export interface FileMatch {
  /** The exercise's name for it. */
  wanted: string;
  /** The best matches: none when it is missing, and several when nothing tells them apart. */
  best: HandedFile[];
  /** Other versions of it, which must not be built beside it. */
  otherVersions: HandedFile[];
  /** Different versions that lost only by an LMS's suffix, which a person may want to know of. */
  runnersUp: HandedFile[];
  byClass: boolean;
  /** It is more than a blank file or a copy of the starter. */
  hasWork: boolean;
}

export interface FileSearch {
  language: Language;
  setup: LanguageSetup;
  /** The submission's sources in this language. */
  files: HandedFile[];
  /** A person's choices, by the exercise's name. */
  chosen: Map<string, HandedFile>;
}

export async function findFile(wanted: string, search: FileSearch): Promise<FileMatch> {
  const { language, setup, files, chosen } = search;
  const starter = setup.starter.find(({ path }) => path === wanted)?.text ?? '';
  const isUntouched = (file: HandedFile): boolean => file.hasText('') || file.hasText(starter);
  const taken = [...chosen.values()].map(({ path }) => path);
  const named = filesNamed(wanted, search).filter(({ path }) => !taken.includes(path));
  const choice = chosen.get(wanted);
  if (choice)
    return {
      wanted,
      best: [choice],
      otherVersions: named,
      runnersUp: [],
      byClass: false,
      hasWork: true,
    };

  // A backup or an untouched starter of the right name must not hide the work in another file.
  const className = language.classOfFile(wanted);
  const likeliest = lowestBy(files, (file) => file.unlikeliness)[0]?.unlikeliness;
  const declaring: HandedFile[] = [];
  if (!named.some((file) => !isUntouched(file) && file.unlikeliness === likeliest)) {
    const supplied = setup.starter
      .concat(setup.support)
      .filter(({ path }) => !isStudents(path, setup));
    for (const file of files.filter((one) => !named.includes(one))) {
      if (supplied.some(({ path }) => file.isNamedLike(path))) continue;
      if (await file.declares(className)) declaring.push(file);
    }
  }

  let best = lowestBy(
    [...named, ...declaring],
    isUntouched,
    (file) => file.unlikeliness,
    (file) => !named.includes(file),
    (file) => -sharedFolders(file, wanted),
    (file) => file.isNotebook !== isNotebook(wanted),
    // The usual extension is the one that people write, and the others are often compiled from it.
    (file) => language.extensions.indexOf(file.extension),
    (file) => file.hasExtraExtension,
    (file) => named.includes(file) && ![file.stem, file.plainStem].includes(stemOf(wanted)),
  );
  if (distinct(best).length > 1) {
    const declares = new Set<HandedFile>();
    for (const file of best) if (await file.declares(className)) declares.add(file);
    best = lowestBy(best, (file) => !declares.has(file));
  }
  best.sort(byMostNeighbours(wanted, search));
  const finalists = distinct(best);
  // The exact name wins, though Rook-1.java may be newer than Rook.java: see `runnersUp`.
  best = distinct(lowestBy(best, (file) => file.stem !== stemOf(wanted)));

  const [first] = best;
  return {
    wanted,
    best,
    otherVersions: named.filter((file) => !best.includes(file)),
    runnersUp: finalists.filter((file) => !best.some((chosen) => chosen.hasText(file.text))),
    byClass: first !== undefined && !named.includes(first),
    hasWork: first !== undefined && !isUntouched(first),
  };
}

export function isStudents(path: string, setup: LanguageSetup): boolean {
  return setup.files.includes(path) || setup.optional.includes(path);
}

/** Where the exercise has two files of one name, each takes those whose folders fit it best. */
export function filesNamed(wanted: string, { setup, files }: FileSearch): HandedFile[] {
  const known = [...setup.files, ...setup.optional, ...setup.starter.map(({ path }) => path)];
  const others = known.filter((path) => withoutExtension(path) !== withoutExtension(wanted));
  const fit = (file: HandedFile, path: string): number => {
    const unmatched = path.split('/').length - 1 - sharedFolders(file, path);
    return (file.stem === stemOf(path) ? 1000 : 0) + 2 * sharedFolders(file, path) - unmatched;
  };
  const isSource = (path: string, { extension }: HandedFile): boolean =>
    setup.files.includes(path) || path.endsWith(extension);
  return files.filter(
    (file) =>
      file.isNamedLike(wanted) &&
      !others.some(
        (path) =>
          isSource(path, file) && file.isNamedLike(path) && fit(file, path) > fit(file, wanted),
      ),
  );
}

/** How many of the folders just above the file are those of the exercise's path. */
export function sharedFolders({ folders }: HandedFile, wanted: string): number {
  const expected = wanted.toLowerCase().split('/').slice(0, -1).reverse();
  const differs = expected.findIndex(
    (folder, index) => folders.at(-1 - index)?.toLowerCase() !== folder,
  );
  return differs === -1 ? expected.length : differs;
}

/** Of identical copies, prefers the one beside the most other code, then the one with the plainest name. */
function byMostNeighbours(
  wanted: string,
  { files }: FileSearch,
): (a: HandedFile, b: HandedFile) => number {
  const byFolder = indexBy(files, ({ folders }) => [folders.join('/')]);
  const size = ({ folders }: HandedFile): number => byFolder.get(folders.join('/'))?.length ?? 0;
  const renamed = (file: HandedFile): number => Number(file.stem !== stemOf(wanted));
  return (a, b) =>
    size(b) - size(a) || renamed(a) - renamed(b) || a.folders.length - b.folders.length;
}
