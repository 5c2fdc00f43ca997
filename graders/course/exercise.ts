import { extname, resolve } from 'node:path';
import { decodeText } from '../system/decode';
import { LANGUAGES } from '../languages';
import type { Language } from '../languages/language';
import {
  DEFAULT_LIMITS,
  type Exercise,
  type LanguageSetup,
  type TextFile,
} from '../model/exercise';
import { CourseError } from '../model/errors';
import { isInnerPath } from '../model/paths';
import { isFile } from '../system/files';
import { readCases } from './cases';
import { requireExercise } from './course';
import { CourseFiles } from './course-files';
import { type Field, namesIn } from '../system/yaml';
import { exerciseSchema, languageSetup } from './schemas';
import { validate } from './validate';

/** Rejects with a CourseError that lists every problem in the exercise's files. */
export async function readExercise(course: string, id: string): Promise<Exercise> {
  requireExercise(course, id);
  const files = new CourseFiles(resolve(course));
  const root = files.readYaml(files.path('exercises', id, 'exercise.yaml'));
  const isValid = root !== undefined && validate(root, exerciseSchema, 'The file');
  const written = isValid ? exerciseSchema.parse(root.data) : undefined;

  // What is sound is read even beside what is not, so that the cases' problems are found too.
  const languages = root ? readLanguages(root.get('languages'), id, files) : {};
  if (isValid && Object.keys(languages).length === 0) {
    root
      .get('languages')
      .problem(
        `Name at least one language: ${LANGUAGES.map((language) => language.id).join(', ')}.`,
      );
  }
  if (root && written?.timezone !== undefined) checkTimezone(root.get('timezone'));
  const limits = { ...DEFAULT_LIMITS, ...written?.limits };
  const cases = await readCases(files, id, { languages, limits });
  files.throwProblems();

  return {
    id,
    title: root?.get('title').source() || id,
    languages,
    main: root ? namesIn(root.get('main')).map((name) => name.source()) : [],
    limits,
    compileErrors: written?.compileErrors ?? 'partial',
    ...(written?.late && { late: { graceMinutes: 0, ...written.late } }),
    ...(written?.timezone && { timezone: written.timezone }),
    cases,
  };
}

/** Rejects with the problems of all of them. */
export async function readExercises(course: string, ids: string[]): Promise<Exercise[]> {
  const outcomes = await Promise.allSettled(ids.map((id) => readExercise(course, id)));
  const errors = outcomes.flatMap((outcome) =>
    outcome.status === 'rejected' ? [outcome.reason] : [],
  );
  if (errors.length > 0) {
    const other = errors.find((error) => !(error instanceof CourseError));
    throw other ?? new CourseError(errors.flatMap((error: CourseError) => error.problems));
  }
  return outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
}

function readLanguages(field: Field, id: string, files: CourseFiles): Exercise['languages'] {
  const languages: Exercise['languages'] = {};
  for (const [key, setup] of field.entries()) {
    const language = LANGUAGES.find((candidate) => candidate.id === key);
    if (language && languageSetup.safeParse(setup.data).success) {
      languages[key] = readSetup(setup, language, id, files);
    }
  }
  return languages;
}

function readSetup(
  field: Field,
  language: Language,
  id: string,
  files: CourseFiles,
): LanguageSetup {
  const isSource = (path: string): boolean => language.extensions.includes(extname(path));
  const readSources = (...folder: string[]): TextFile[] =>
    files
      .readFolder(files.path(...folder, language.id), isSource)
      .map(({ path, bytes }) => ({ path, text: decodeText(bytes).text }));

  const seen = new Set<string>();
  const readPaths = (key: string): string[] =>
    field
      .get(key)
      .items()
      .map((item) => {
        const path = item.source().replaceAll('\\', '/').replace(/^\.\//, '');
        if (!isInnerPath(path))
          item.problem(`"${path}" should be a path inside the student's folder.`);
        else if (!isSource(path))
          item.problem(
            `"${path}" should be a ${language.name} file, ending in ${language.extensions[0]}.`,
          );
        else if (seen.has(path.toLowerCase()))
          item.problem(`"${path}" is listed twice. Remove one.`);
        seen.add(path.toLowerCase());
        return path;
      });

  const libraries = field
    .get('libraries')
    .items()
    .flatMap((item) => {
      const places = [['exercises', id], ['fixtures', id], []].map((folder) =>
        files.path(...folder, item.source()),
      );
      const bytes = files.read(places.find(isFile) ?? (places[0] as string), item);
      return bytes ? [{ path: item.source().replace(/^.*[\\/]/, ''), bytes }] : [];
    });

  return {
    files: readPaths('files'),
    optional: readPaths('optional'),
    starter: readSources('exercises', id, 'starter'),
    support: readSources('fixtures', id, 'support'),
    libraries,
    release: field.get('release').data as number | undefined,
  };
}

function checkTimezone(field: Field): void {
  try {
    new Intl.DateTimeFormat('en', { timeZone: field.source() });
  } catch {
    field.problem(`"${field.source()}" is not a time zone. Use a name such as America/New_York.`);
  }
}
