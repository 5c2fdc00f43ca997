import { languageOf } from '../languages';
import type { Language } from '../languages/language';
import { type BinaryFile, type Exercise, namedFiles } from '../model/exercise';
import { listed } from '../model/listed';
import type { Submission } from '../model/submission';
import { clutterAmong } from './clutter';
import { findFile, type FileMatch, type FileSearch } from './find-files';
import { lowestBy, HandedFile } from './handed-file';
import { sourcesSavedAsText } from './text-files';
import { Undecided } from './undecided';

/** The submission, read as one language. */
export interface LanguageMatch extends FileSearch {
  /** For the exercise's `files`, in order. */
  matches: FileMatch[];
  /** What to tell a person of the other languages' files, which were passed over. */
  note?: string;
}

// Beyond this, the folder is far more than one piece of work, and searching it would take long.
const MAX_FILES_SEARCHED = 2000;
const MAX_CHOICES = 12;

/** The language that the work is in, unless a person must look. */
export async function chooseLanguage(
  exercise: Exercise,
  submission: Submission,
): Promise<LanguageMatch> {
  const { language: asked, readAs = {} } = submission;
  const offered = Object.entries(exercise.languages);
  const setups = offered.filter(([id]) => asked === undefined || id === asked);
  if (setups.length === 0) {
    throw new Undecided(
      `This exercise cannot be done in ${asked}. Choose one of: ${offered.map(([id]) => id).join(', ')}.`,
    );
  }
  const handedIn = [...submission.files, ...(submission.attachments ?? [])].sort((a, b) =>
    a.path < b.path ? -1 : 1,
  );
  const isClutter = clutterAmong(handedIn.map(({ path }) => path));
  const visible = handedIn.filter(({ path }) => !isClutter(path));

  const fitting = setups.filter(([id, setup]) =>
    Object.entries(readAs).every(
      ([name, path]) =>
        namedFiles(setup).includes(name) || isHelperChoice(name, path, languageOf(exercise, id)),
    ),
  );
  if (fitting.length === 0) {
    const names = setups.flatMap(([, setup]) => namedFiles(setup));
    throw new Undecided(
      `${listed(Object.keys(readAs))} must be among one language's files. The exercise has ${listed(names)}.`,
    );
  }
  const unknown = Object.values(readAs).find(
    (path) => !handedIn.some((file) => file.path === path),
  );
  if (unknown !== undefined) {
    throw new Undecided(
      `${unknown} was chosen for grading, but was not handed in. ${describeSeen(visible)} Choose again.`,
    );
  }

  const languageMatches: LanguageMatch[] = [];
  for (const [id, setup] of fitting) {
    const language = languageOf(exercise, id);
    const files = visible
      .map((file) => new HandedFile(file, language))
      .filter(({ extension }) => extension !== '');
    if (files.length > MAX_FILES_SEARCHED) {
      throw new Undecided(
        `There are ${files.length} ${language.name} files, and the limit is ${MAX_FILES_SEARCHED}. Hand in only the folder with this exercise's work.`,
      );
    }
    const chosen = new Map<string, HandedFile>();
    for (const [name, path] of Object.entries(readAs)) {
      const handed = handedIn.find((one) => one.path === path)!;
      chosen.set(name, files.find((one) => one.path === path) ?? new HandedFile(handed, language));
    }
    const search = { language, setup, files, chosen };
    let matches = await findFiles(search);
    const lacking = matches.filter(({ hasWork }) => !hasWork);
    const texts = await sourcesSavedAsText(visible, lacking, search, fitting.length === 1);
    if (texts.length > 0) {
      files.push(...texts);
      matches = await findFiles(search);
    }
    languageMatches.push({ ...search, matches });
  }
  return pick(languageMatches, visible);
}

async function findFiles(search: FileSearch): Promise<FileMatch[]> {
  const matches: FileMatch[] = [];
  for (const wanted of search.setup.files) matches.push(await findFile(wanted, search));
  return matches;
}

/** Whether a person chose between versions of a helper. Any other unknown name is a mistake. */
function isHelperChoice(name: string, path: string, language: Language): boolean {
  const file = new HandedFile({ path }, language);
  return file.extension !== '' && name.endsWith(file.extension) && file.isNamedLike(name);
}

function pick(languageMatches: LanguageMatch[], visible: BinaryFile[]): LanguageMatch {
  const found = ({ matches }: LanguageMatch): FileMatch[] =>
    matches.filter(({ best }) => best.length > 0);
  const [best, ...tied] = lowestBy(
    languageMatches,
    // Untouched starters of the other languages must not outvote the work.
    ({ matches }) => !matches.some((match) => match.hasWork),
    (languageMatch) => -found(languageMatch).length,
  );
  if (!best || found(best).length === 0) {
    const wanted = languageMatches.map(
      ({ language, setup }) => `${listed(setup.files)} (${language.name})`,
    );
    throw new Undecided(
      `None of the exercise's files was found. It asks for ${wanted.join(', or ')}. ${describeSeen(visible)} Check the folder and the names of the files, or say which file is which with --file.`,
      languageMatches.flatMap(({ setup, files }) =>
        files.slice(0, MAX_CHOICES).map(({ path }) => ({ file: setup.files[0] ?? '', path })),
      ),
    );
  }
  const pathsOf = (matches: FileMatch[]): string[] => matches.map((match) => match.best[0]!.path);
  const describe = (one: LanguageMatch): string =>
    `${one.language.name} (${listed(pathsOf(found(one)))})`;
  // Two languages can both take one file, as C and C++ take a header.
  const taken = best.files.map(({ path }) => path);
  const ownTo = (one: LanguageMatch): FileMatch[] =>
    found(one).filter((match) => !taken.includes(match.best[0]!.path));
  const others = languageMatches.filter((one) => ownTo(one).length > 0);
  const worked = others.filter((one) => ownTo(one).some(({ hasWork }) => hasWork));
  const rivals = languageMatches.filter((one) => [best, ...tied, ...worked].includes(one));
  if (rivals.length > 1) {
    throw new Undecided(
      `There are files in ${rivals.map(describe).join(' and in ')}. Keep the files of one language, or say which language to grade.`,
      rivals.map(({ language }) => ({ language: language.id })),
    );
  }
  if (others.length === 0) return best;
  const note = `Graded the ${best.language.name} files, since no work has been done in ${others.map(describe).join(' or in ')}`;
  return { ...best, note };
}

function describeSeen(files: BinaryFile[]): string {
  return files.length === 0
    ? 'No files were handed in.'
    : `Handed in: ${listed(files.map(({ path }) => path))}.`;
}
