import { extname, join } from 'node:path';
import type { CaseReader, KnownMistake } from '../cases/kind';
import { isCompiled } from '../intake/file-kinds';
import { identityOf } from '../languages/identity';
import type { Language } from '../languages/language';
import type { BinaryFile } from '../model/exercise';
import { foldersIn } from '../system/files';
import type { CourseFiles } from './course-files';

type Solutions = Pick<CaseReader, 'reference' | 'mistakes'>;

export function referenceFiles(files: CourseFiles, id: string, language: string): BinaryFile[] {
  return files.readFolder(files.path('solutions', id, language), (path) => !isCompiled(path));
}

/** An exercise's references and mistakes, read only when a case asks for them. */
export function caseSolutions(files: CourseFiles, id: string, languages: Language[]): Solutions {
  const reference = (language: Language): BinaryFile[] => referenceFiles(files, id, language.id);

  return {
    reference,
    mistakes(language) {
      const wrong = files.path('solutions', id, 'wrong');
      return foldersIn(wrong).flatMap((name) => {
        const folder = join(wrong, name);
        const version = versionOfMistake(files, folder, language, reference(language), languages);
        if (!version) return [];
        const claim = files.readYaml(join(folder, 'mistake.yaml'));
        return { name, about: claim?.get('about').source().trim() ?? '', ...version };
      });
    },
  };
}

/**
 * A mistake's folder laid over the reference. Undefined where it has no source in that language,
 * unless it has none in any and replaces some of this reference's data.
 */
export function versionOfMistake(
  files: CourseFiles,
  folder: string,
  language: Language,
  reference: BinaryFile[],
  languages: Language[],
): Pick<KnownMistake, 'changed' | 'files'> | undefined {
  const isIn = ({ extensions }: Language, path: string): boolean =>
    extensions.includes(extname(path));
  const isData = (path: string): boolean =>
    path !== 'mistake.yaml' &&
    !isCompiled(path) &&
    !languages.some(
      (one) => isIn(one, path) || (one.id !== language.id && path.startsWith(`${one.id}/`)),
    );
  const changed = files
    .readFolder(folder, (path) => isIn(language, path) || isData(path))
    .map((file) => ({ ...file, path: file.path.replace(`${language.id}/`, '') }));

  const identity = (path: string): string =>
    isIn(language, path) ? identityOf(path, language) : path;
  const replaced = new Set(changed.map(({ path }) => identity(path)));
  const kept = reference.filter(({ path }) => !replaced.has(identity(path)));
  const hasSources = files.list(folder).some((path) => languages.some((one) => isIn(one, path)));
  const applies = hasSources
    ? changed.some(({ path }) => isIn(language, path))
    : kept.length < reference.length;
  if (!applies) return undefined;
  // A data file that the reference lacks is read only by the mistake's own code, so it is no change.
  const counts = (path: string): boolean =>
    isIn(language, path) || reference.some((file) => file.path === path);
  return { changed: changed.map(({ path }) => path).filter(counts), files: [...changed, ...kept] };
}
