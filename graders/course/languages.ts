// The `languages` of exercise.yaml.

import { join, posix } from 'node:path';
import type { RunSpec } from '../cases/run/spec';
import { decodeSource } from '../intake/decode-source';
import { isCompiled, isDocument } from '../intake/file-kinds';
import { decodeNotebook } from '../intake/notebooks';
import { KNOWN_LANGUAGES, languageCalled, languageOf, languagesOf } from '../languages';
import type { Language } from '../languages/language';
import { isNotebook } from '../model/cells';
import type {
  BinaryFile,
  Commands,
  DataSetup,
  Exercise,
  LanguageSetup,
  TextFile,
} from '../model/exercise';
import { isInnerPath, withoutExtension } from '../model/paths';
import { isClutter, isFile } from '../system/files';
import { nearest } from '../system/nearest';
import type { Field } from '../system/yaml';
import type { CourseFiles } from './course-files';
import { readPackages } from './packages';
import { languageSetup } from './schemas';

/** A language's id is a folder name and a key in cases, so it cannot be `wrong` or `file`. */
const USABLE_ID = /^(?!(file|wrong)$)[a-z][a-z\d_-]*$/;

export function readLanguages(field: Field, id: string, files: CourseFiles): Exercise['languages'] {
  const languages: Exercise['languages'] = {};
  for (const [key, written] of field.entries()) {
    if (!languageSetup.safeParse(written.data).success || !isLanguage(key, written)) continue;
    const commands = readCommands(key, written);
    const language = languageOf({ languages: { [key]: { commands } as LanguageSetup } }, key);
    refuseKeys(written, language, commands);
    languages[key] = { ...readSetup(written, language, id, files), ...(commands && { commands }) };
  }
  return languages;
}

/** Lists the programs that the cases run in each language's setup, so that they can be built ahead. */
export function namePrograms(exercise: Pick<Exercise, 'languages' | 'main' | 'cases'>): void {
  const runs = exercise.cases.filter(({ kind }) => kind === 'run');
  for (const { id } of languagesOf(exercise)) {
    const named = runs.flatMap(({ spec }) => (spec as RunSpec).program[id] ?? []);
    (exercise.languages[id] as LanguageSetup).programs = [...new Set([...exercise.main, ...named])];
  }
}

/** A library's path on disk: the first folder that has it, or else the folder where it belongs. */
export function libraryPath(files: CourseFiles, id: string, name: Field): string {
  const places = [['exercises', id], ['fixtures', id], []].map((folder) =>
    files.path(...folder, name.source()),
  );
  return places.find(isFile) ?? (places[0] as string);
}

function isLanguage(key: string, field: Field): boolean {
  const known = KNOWN_LANGUAGES.find(({ id }) => id === key);
  const isDefined = field.get('run').present;
  if (!known && !isDefined) {
    const ids = KNOWN_LANGUAGES.map(({ id }) => id);
    const meant = languageCalled(key)?.id ?? nearest(key, ids);
    field.problem(
      `Unknown key "${key}". Did you mean "${meant}"? Any other language needs a "run" command.`,
    );
  } else if (known && isDefined && !known.settings.includes('run')) {
    field
      .get('run')
      .problem(`Katabook starts ${known.name} itself. Remove "run", or give this another name.`);
  } else if (!USABLE_ID.test(key)) {
    field.problem(
      `"${key}" cannot name a language. Use another word, of small letters and digits.`,
    );
  } else {
    return true;
  }
  return false;
}

function readCommands(key: string, field: Field): Commands | undefined {
  if (!field.get('run').present) return undefined;
  const textsOf = (name: string): string[] => (field.get(name).data ?? []) as string[];
  const extensions = [
    ...[...textsOf('files'), ...textsOf('optional')]
      .filter((path, index) => index === 0 || !isDocument(path))
      .map((path) => posix.extname(path)),
    ...textsOf('extensions').map((extension) => extension.replace(/^\*?\.?/, '.')),
    ...(KNOWN_LANGUAGES.find(({ id }) => id === key)?.extensions ?? []),
  ];
  for (const command of [field.get('build'), field.get('run')]) {
    const unknown = /(?<!\$)\{(?!main\}|files\})\w+\}/.exec(command.source());
    if (unknown) command.problem(`${unknown[0]} stands for nothing. Use {main} or {files}.`);
  }
  const build = field.get('build').source().trim();
  return {
    extensions: [...new Set(extensions)].filter((extension) => extension !== ''),
    ...(build !== '' && { build }),
    run: field.get('run').source().trim(),
  };
}

/** A key that would do nothing is refused, since its writer expects something of it. */
function refuseKeys(field: Field, { name, settings }: Language, commands?: Commands): void {
  for (const [key, value] of field.entries()) {
    if (['files', 'optional', ...settings].includes(key)) continue;
    if (commands && key === 'flags')
      value.problem('"flags" does nothing beside "run". Write them in the command.');
    else if (settings.includes('run') && ['build', 'extensions'].includes(key))
      value.problem(`"${key}" needs a "run" command beside it.`);
    else value.problem(`"${key}" does nothing in ${name}. Remove it.`);
  }
}

function pathOf(item: Field): string {
  return item.source().replaceAll('\\', '/').replace(/^\.\//, '');
}

function readSetup(
  field: Field,
  language: Language,
  id: string,
  files: CourseFiles,
): LanguageSetup {
  const named = [...field.get('files').items(), ...field.get('optional').items()].map(pathOf);
  // A notebook is only data unless it is asked for, and no source of its name is asked for too.
  const isSource = (path: string): boolean =>
    language.extensions.includes(posix.extname(path)) &&
    (!isNotebook(path) ||
      (named.includes(path) && !named.includes(withoutExtension(path) + language.extensions[0])));
  const readFolder = (...names: string[]): { sources: TextFile[]; others: BinaryFile[] } => {
    const folder = files.path(...names, language.id);
    const found = files.readFolder(folder);
    const sources = found
      .filter(({ path }) => isSource(path))
      .map(({ path, bytes }) => ({
        path,
        text: files.textOf(
          join(folder, path),
          (isNotebook(path) ? decodeNotebook : decodeSource)(bytes, language),
        ),
      }));
    return { sources, others: found.filter(({ path }) => !isSource(path)) };
  };
  const starter = readFolder('exercises', id, 'starter');
  const support = readFolder('fixtures', id, 'support');

  const seen = new Set<string>();
  const readPath = (item: Field): string => {
    const path = pathOf(item);
    if (!isInnerPath(path)) item.problem(`"${path}" should be a path inside the student's folder.`);
    else if (path.split('/').some(isClutter))
      item.problem(`"${path}" is never read from a student's folder. Choose another name.`);
    else if (seen.has(path.toLowerCase())) item.problem(`"${path}" is listed twice. Remove one.`);
    seen.add(path.toLowerCase());
    return path;
  };

  const libraries = field
    .get('libraries')
    .items()
    .flatMap((item) => {
      const bytes = files.read(libraryPath(files, id, item), item);
      return bytes ? [{ path: item.source().replace(/^.*[\\/]/, ''), bytes }] : [];
    });

  const listed = field.get('packages');
  const manifest = libraryPath(files, id, listed.get('file'));
  const packages = readPackages(listed, manifest, language, id, files);

  const required = field.get('files').items().map(readPath);
  const optional = field.get('optional').items().map(readPath);
  if (!required.some(isSource)) {
    const [first = field] = field.get('files').items();
    first.problem(
      `"${required[0]}" should be a ${language.name} file, ending in ${language.extensions[0] ?? 'an extension'}. Files of other types can be listed beside one.`,
    );
  }
  const supplied = [...starter.others, ...support.others].filter(
    ({ path, bytes }) => field.get('run').present || !isCompiled(path, bytes),
  );
  const data: DataSetup = {
    files: required.filter((path) => !isSource(path)),
    optional: optional.filter((path) => !isSource(path)),
    supplied: [...new Map(supplied.map((file) => [file.path, file])).values()],
  };

  const flags = field.get('flags').data as string | string[] | undefined;
  return {
    files: required.filter(isSource),
    optional: optional.filter(isSource),
    starter: starter.sources,
    support: support.sources,
    ...(Object.values(data).flat().length > 0 && { data }),
    libraries,
    ...(packages && { packages }),
    release: field.get('release').data as number | undefined,
    ...(flags && { flags: Array.isArray(flags) ? flags : (flags.match(/\S+/g) ?? []) }),
  };
}
