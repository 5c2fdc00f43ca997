import type { CaseReader } from '../cases/kind';
import { decodeText, unixLines } from '../system/decode';
import { decodeSource } from '../intake/decode-source';
import { KNOWN_LANGUAGES, languagesOf } from '../languages';
import type { Language } from '../languages/language';
import type { BinaryFile, Exercise } from '../model/exercise';
import { caseSolutions } from './case-solutions';
import type { CourseFiles } from './course-files';
import type { Field } from '../system/yaml';

const NOT_DATA = /^cases\.yaml$|^support\/|\.[cm]?[jt]s$/;

export function caseReader(
  files: CourseFiles,
  id: string,
  setups: Exercise['languages'],
): CaseReader {
  const folder = files.path('fixtures', id);
  const languages = languagesOf({ languages: setups });
  let dataFiles: BinaryFile[] | undefined;
  const made = new Map<string, unknown>();

  const fixture: CaseReader['fixture'] = (field) => {
    const path = files.fixturePath(id, field);
    const bytes = files.read(path, field);
    if (!bytes) return undefined;
    const text = (language?: Language): string =>
      files.textOf(path, language ? decodeSource(bytes, language) : decodeText(bytes));
    return { path, shownAs: files.show(path), bytes, text };
  };

  return {
    languages,
    setups,
    fixture,
    ...caseSolutions(files, id, languages),
    report: files.report,
    show: (path) => files.show(path),
    dataFiles: () => (dataFiles ??= files.readFolder(folder, (path) => !NOT_DATA.test(path))),

    once<T>(key: string, make: () => T) {
      if (!made.has(key)) made.set(key, make());
      return made.get(key) as T;
    },

    text(field, keepLineEndings = false) {
      if (!field.isMap) return field.source();
      const text = fixture(field.get('file'))?.text() ?? '';
      return keepLineEndings ? text : unixLines(text);
    },

    byLanguage<T>(field: Field, read: (field: Field, language: Language) => T) {
      const isMap = [...KNOWN_LANGUAGES, ...languages].some(({ id }) => field.get(id).present);
      const values: Record<string, T> = {};
      for (const language of languages) {
        const value = isMap ? field.get(language.id) : field;
        if (value.present) values[language.id] = read(value, language);
        else
          field.problem(
            `This says nothing for ${language.id}. Every language has the same cases, so add "${language.id}".`,
          );
      }
      return values;
    },

    addSupport(language, file) {
      const support = setups[language.id]?.support ?? [];
      const twin = support.find(({ path }) => path === file.path);
      if (!twin) support.push(file);
      else if (twin.text === file.text) twin.hidden &&= file.hidden;
      else {
        const message = `Two different drivers or support files are named ${file.path}. Rename one.`;
        files.report({ file: `fixtures/${id}/cases.yaml`, message });
      }
    },
  };
}
