import { posix } from 'node:path';
import type { Language } from '../languages/language';
import { isNotebook } from '../model/cells';
import type { Exercise, TextFile } from '../model/exercise';
import { listed } from '../model/listed';
import { withoutExtension } from '../model/paths';
import type { Choice, Files, SourceFile, Submission } from '../model/submission';
import { unixLines } from '../system/decode';
import { chooseLanguage, type LanguageMatch } from './choose-language';
import { placeData } from './data';
import { filesNamed, findFile, type FileMatch, isStudents } from './find-files';
import { type HandedFile, isNamedAs, isSameButForLayout } from './handed-file';
import { MAX_SOURCES, type PlacedFile, placeHelpers } from './helpers';
import { restoreLockedCells } from './notebooks';
import { severalVersions, Undecided } from './undecided';

/** A submission's files, as the exercise knows them. */
export interface Code extends Files {
  language: Language;
  /** The exercise's sources that were not handed in. */
  missing: string[];
}

interface Differences {
  /** As `missing`, with the files that are no sources. */
  missingFiles: string[];
  /** The supplied files of which a changed copy was handed in, and not used. */
  editedFiles: string[];
}

export type Assembly = ((Code & Differences) | { problem: string }) & {
  notes: string[];
  choices: Choice[];
};

/**
 * Works out which handed-in file is which, and adds the course's code. `notes` has the repairs
 * made here, without the submission's own. Where a guess could grade the wrong code, it makes none.
 */
export async function assemble(exercise: Exercise, submission: Submission): Promise<Assembly> {
  const notes: string[] = [];
  try {
    return await assembled(exercise, submission, notes);
  } catch (error) {
    if (!(error instanceof Undecided)) throw error;
    const { message: problem, choices } = error;
    // The repairs so far may not hold once a person has chosen.
    return { problem, choices, notes: choices.length > 0 ? [] : notes };
  }
}

async function assembled(
  exercise: Exercise,
  submission: Submission,
  notes: string[],
): Promise<Assembly> {
  if (submission.problem !== undefined) throw new Undecided(submission.problem);
  const languageMatch = await chooseLanguage(exercise, submission);
  const { language, setup, note } = languageMatch;
  if (note) notes.push(note);

  const matches = [...languageMatch.matches];
  for (const wanted of setup.optional) matches.push(await findFile(wanted, languageMatch));
  const open = matches.find(({ best }) => best.length > 1);
  if (open) throw severalVersions(open.wanted, open.best);

  const exerciseFiles = placeMatches(matches, language, notes);
  const course = courseFiles(languageMatch, matches);
  const claimed = new Set(
    matches.flatMap(({ best, otherVersions }) => [...best, ...otherVersions]),
  );
  const edited = new Set<string>();
  for (const { path, text } of course) {
    for (const copy of filesNamed(path, languageMatch).filter((file) => !claimed.has(file))) {
      claimed.add(copy);
      if (!copy.hasText(text))
        notes.push(`Used the exercise's own ${path} in place of ${copy.path}`);
      // Support code may replace the starter's version, which is the one that students got.
      const versions = [
        text,
        ...setup.starter.flatMap((one) => (one.path === path ? one.text : [])),
      ];
      if (!versions.some((version) => isSameButForLayout(version, copy.text))) edited.add(path);
    }
  }
  const helpers = await placeHelpers(
    // Nothing can import a notebook that the exercise does not ask for, so that one is only data.
    languageMatch.files.filter((file) => !claimed.has(file) && !file.isNotebook),
    {
      language,
      exerciseFiles,
      coursePaths: course.map(({ path }) => path),
      programs: exercise.main,
      chosen: [...languageMatch.chosen.values()],
    },
  );
  for (const { file, path } of helpers.placed) {
    if (posix.basename(path) !== posix.basename(file.path))
      notes.push(`Read ${file.path} as ${path}`);
  }

  const own = [...exerciseFiles, ...helpers.placed].map(({ file }) => file);
  const missing = languageMatch.matches.flatMap(({ wanted, best }) =>
    best.length === 0 ? wanted : [],
  );
  const problem = problemWith(own) ?? savedAsDocument(missing, submission);
  if (problem) throw new Undecided(problem);
  const sources = [
    ...exerciseFiles.map((placed) => withLockedCells(sourceOf(placed), setup.starter)),
    ...helpers.placed.map((helper): SourceFile => ({ ...sourceOf(helper), helper: true })),
    ...course.map(({ path, text }): SourceFile => ({
      path: sourcePath(path, language),
      text: unixLines(text),
      origin: 'course',
      shownAs: path,
    })),
  ];
  const data = placeData(exercise, submission, languageMatch, exerciseFiles, sources);

  return {
    language,
    sources,
    data: data.data,
    missing,
    missingFiles: [...missing, ...data.missing],
    editedFiles: [...edited, ...data.edited],
    notes: [...notes, ...helpers.notes, ...decodingNotes(own), ...data.notes],
    choices: matches.flatMap(({ wanted, runnersUp }) =>
      runnersUp.map(({ path }) => ({ file: wanted, path })),
    ),
  };
}

/** A file that holds several of the exercise's classes is one source, under its own name if it can be. */
function placeMatches(matches: FileMatch[], language: Language, notes: string[]): PlacedFile[] {
  const placed: PlacedFile[] = [];
  for (const match of matches) {
    const { wanted, otherVersions } = match;
    const [file] = match.best;
    if (!file) continue;
    const sharing = matches.filter(({ best }) => best[0] === file);
    if (match === (sharing.find(({ byClass }) => !byClass) ?? sharing[0])) {
      placed.push({
        file,
        path: sourcePath(
          file.extension === '' ? wanted : withoutExtension(wanted) + file.extension,
          language,
        ),
      });
      if (file.path !== wanted) notes.push(`Read ${file.path} as ${wanted}`);
    } else {
      notes.push(`Found the class ${language.classOfFile(wanted)} in ${file.path}`);
    }
    const different = otherVersions
      .filter((version) => !version.hasText(file.text))
      .map(({ path }) => path);
    if (different.length > 0) notes.push(`Used ${file.path}, not ${listed(different)}`);
  }
  return placed;
}

/** Supplied code, the starter's copy of each optional file that the student lacks, and support code. */
function courseFiles({ language, setup }: LanguageMatch, matches: FileMatch[]): TextFile[] {
  const standsIn = (path: string): boolean =>
    !isStudents(path, setup) ||
    (setup.optional.includes(path) &&
      matches.some(({ wanted, best }) => wanted === path && best.length === 0));
  const files = [...setup.starter, ...setup.support].filter(
    ({ path }) => language.extensions.includes(posix.extname(path)) && standsIn(path),
  );
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

function sourceOf({ file, path }: PlacedFile): SourceFile {
  return { path, text: file.text, origin: 'student', shownAs: file.path };
}

/** A notebook is built as a source of its name. */
function sourcePath(path: string, { extensions }: Language): string {
  return isNotebook(path) ? withoutExtension(path) + extensions[0] : path;
}

function withLockedCells(source: SourceFile, starter: TextFile[]): SourceFile {
  const given = starter.find(({ path }) => path === `${withoutExtension(source.path)}.ipynb`);
  return { ...source, text: restoreLockedCells(source.text, given?.text ?? '') };
}

function problemWith(files: HandedFile[]): string | undefined {
  const unfit = files.find(({ problem }) => problem !== undefined);
  if (unfit) return `${unfit.path} ${unfit.problem}`;
  if (files.length <= MAX_SOURCES) return undefined;
  return `The code uses more than ${MAX_SOURCES} source files, which is the limit. Hand in only this exercise's work.`;
}

/** A word processor adds its own extension, as in `Rook.java.rtf`. The work is there, so it is no zero. */
function savedAsDocument(missing: string[], submission: Submission): string | undefined {
  const { files, attachments = [], unread = [] } = submission;
  const documents = [...files, ...attachments]
    .map(({ path }) => path)
    .concat(unread)
    .filter((path) => /\.(rtf|docx?|odt|pages|pdf)$/i.test(path));
  for (const wanted of missing) {
    const document = documents.find((path) => isNamedAs(withoutExtension(path), wanted));
    if (document)
      return `${document} is a document, and not source code. Save the code itself as ${wanted}, from a code editor.`;
  }
  return undefined;
}

function decodingNotes(files: HandedFile[]): string[] {
  const notes = files.flatMap(({ path, decoded: { encoding } }) =>
    encoding ? `Decoded ${path} from ${encoding}` : [],
  );
  for (const ending of ['CRLF', 'CR']) {
    const paths = files
      .filter(({ decoded }) => decoded.lineEnding === ending)
      .map(({ path }) => path);
    if (paths.length > 0) notes.push(`Converted ${ending} line endings in ${listed(paths)}`);
  }
  return notes;
}
