import { extname, join } from 'node:path';
import type { KnownMistake, Solutions } from '../cases/kind';
import { identityOf } from '../languages/identity';
import type { Language } from '../languages/language';
import type { BinaryFile } from '../model/exercise';
import { foldersIn } from '../system/files';
import type { CourseFiles } from './course-files';

/** An exercise's solutions, for the cases that cannot do without them. Others never read them. */
export function caseSolutions(files: CourseFiles, id: string): Solutions {
  const reference = (language: Language): BinaryFile[] =>
    sourcesIn(files, files.path('solutions', id, language.id), language);

  return {
    reference,
    mistakes(language) {
      const wrong = files.path('solutions', id, 'wrong');
      return foldersIn(wrong).flatMap((name) => {
        const version = versionOfMistake(files, join(wrong, name), language, reference(language));
        if (!version) return [];
        const claim = files.readYaml(join(wrong, name, 'mistake.yaml'));
        return { name, about: claim?.get('about').source().trim() ?? '', ...version };
      });
    },
  };
}

/** A mistake's folder laid over the reference. Undefined where it has no file in that language. */
export function versionOfMistake(
  files: CourseFiles,
  folder: string,
  language: Language,
  reference: BinaryFile[],
): Pick<KnownMistake, 'changed' | 'files'> | undefined {
  const changed = sourcesIn(files, folder, language).map((file) => ({
    ...file,
    path: file.path.replace(`${language.id}/`, ''),
  }));
  if (changed.length === 0) return undefined;
  const replaced = new Set(changed.map(({ path }) => identityOf(path, language)));
  const kept = reference.filter(({ path }) => !replaced.has(identityOf(path, language)));
  return { changed: changed.map(({ path }) => path), files: [...changed, ...kept] };
}

function sourcesIn(files: CourseFiles, folder: string, { extensions }: Language): BinaryFile[] {
  return files.readFolder(folder, (path) => extensions.includes(extname(path)));
}
