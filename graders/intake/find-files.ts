import type { Language } from '../languages/language';
import type { LanguageSetup } from '../model/exercise';
import { stemOf, withoutExtension } from '../model/paths';
import { cheapest, distinct, type HandedFile } from './handed-file';

/** The search for one of the exercise's files. */
export interface Finding {
  /** The exercise's name for it. */
  wanted: string;
  /** None when it is missing, and several when nothing tells them apart. */
  best: HandedFile[];
  /** Other versions of it, which must not be built beside it. */
  rivals: HandedFile[];
  /** Different versions that lost only by an LMS's suffix, which a person may want to know of. */
  runnersUp: HandedFile[];
  byClass: boolean;
  /** It is more than a blank file or a copy of the starter. */
  worked: boolean;
}

export interface Search {
  language: Language;
  setup: LanguageSetup;
  /** The submission's sources in this language. */
  files: HandedFile[];
  /** A person's choices, by the exercise's name. */
  chosen: Map<string, HandedFile>;
}

export async function findFile(wanted: string, search: Search): Promise<Finding> {
  const { language, setup, files, chosen } = search;
  const starter = setup.starter.find(({ path }) => path === wanted)?.text ?? '';
  const isIdle = (file: HandedFile): boolean => file.hasText('') || file.hasText(starter);
  const taken = [...chosen.values()].map(({ path }) => path);
  const named = filesNamed(wanted, search).filter(({ path }) => !taken.includes(path));
  const choice = chosen.get(wanted);
  if (choice)
    return { wanted, best: [choice], rivals: named, runnersUp: [], byClass: false, worked: true };

  // A backup or an untouched starter of the right name must not hide the work in another file.
  const className = language.classOfFile(wanted);
  const likeliest = cheapest(files, (file) => file.unlikeliness)[0]?.unlikeliness;
  const declaring: HandedFile[] = [];
  if (!named.some((file) => !isIdle(file) && file.unlikeliness === likeliest)) {
    const supplied = setup.starter
      .concat(setup.support)
      .filter(({ path }) => !isStudents(path, setup));
    for (const file of files.filter((one) => !named.includes(one))) {
      if (supplied.some(({ path }) => file.isNamedLike(path))) continue;
      if (await file.declares(className)) declaring.push(file);
    }
  }

  let best = [...named, ...declaring];
  const narrow = (cost: (file: HandedFile) => number | boolean): void => {
    best = cheapest(best, cost);
  };
  narrow(isIdle);
  narrow((file) => file.unlikeliness);
  narrow((file) => !named.includes(file));
  narrow((file) => -sharedFolders(file, wanted));
  // The usual extension is the one that people write, and the others are often compiled from it.
  narrow((file) => language.extensions.indexOf(file.extension));
  narrow((file) => file.disguised);
  narrow((file) => named.includes(file) && ![file.stem, file.plainStem].includes(stemOf(wanted)));
  if (distinct(best).length > 1) {
    const declares = new Set<HandedFile>();
    for (const file of best) if (await file.declares(className)) declares.add(file);
    narrow((file) => !declares.has(file));
  }
  const finalists = distinct(best.toSorted(byCompany(wanted, search)));
  // The exact name wins, though Rook-1.java may be newer than Rook.java: see `runnersUp`.
  narrow((file) => file.stem !== stemOf(wanted));
  best = distinct(best.toSorted(byCompany(wanted, search)));

  const [first] = best;
  return {
    wanted,
    best,
    rivals: named.filter((file) => !best.includes(file)),
    runnersUp: finalists.filter((file) => !best.some((chosen) => chosen.hasText(file.text))),
    byClass: first !== undefined && !named.includes(first),
    worked: first !== undefined && !isIdle(first),
  };
}

export function isStudents(path: string, setup: LanguageSetup): boolean {
  return setup.files.includes(path) || setup.optional.includes(path);
}

/** Where the exercise has two files of one name, each takes those whose folders fit it best. */
export function filesNamed(wanted: string, { setup, files }: Search): HandedFile[] {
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

/** Of identical copies, the one to keep stands with the most other code, under the plainest name. */
function byCompany(wanted: string, { files }: Search): (a: HandedFile, b: HandedFile) => number {
  const company = new Map<string, number>();
  for (const { folders } of files)
    company.set(folders.join('/'), (company.get(folders.join('/')) ?? 0) + 1);
  const size = (file: HandedFile): number => company.get(file.folders.join('/')) ?? 0;
  const renamed = (file: HandedFile): number => Number(file.stem !== stemOf(wanted));
  return (a, b) =>
    size(b) - size(a) || renamed(a) - renamed(b) || a.folders.length - b.folders.length;
}
