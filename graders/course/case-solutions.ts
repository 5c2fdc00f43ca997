import { extname, join } from 'node:path';
import type { Solutions } from '../cases/kind';
import type { Language } from '../languages/language';
import type { BinaryFile } from '../model/exercise';
import { withoutExtension } from '../model/paths';
import { foldersIn } from '../system/files';
import type { CourseFiles } from './course-files';

/** An exercise's solutions, for the cases that cannot do without them. Others never read them. */
export function caseSolutions(files: CourseFiles, id: string): Solutions {
  const sourcesIn = (folder: string, { extensions }: Language): BinaryFile[] =>
    files.readFolder(folder, (path) => extensions.includes(extname(path)));
  const reference = (language: Language): BinaryFile[] =>
    sourcesIn(files.path('solutions', id, language.id), language);

  return {
    reference,
    mistakes(language) {
      const wrong = files.path('solutions', id, 'wrong');
      return foldersIn(wrong).flatMap((name) => {
        const changed = sourcesIn(join(wrong, name), language).map((file) => ({
          ...file,
          path: file.path.replace(`${language.id}/`, ''),
        }));
        if (changed.length === 0) return [];
        const replaced = new Set(changed.map(({ path }) => withoutExtension(path)));
        const kept = reference(language).filter(
          ({ path }) => !replaced.has(withoutExtension(path)),
        );
        const claim = files.readYaml(join(wrong, name, 'mistake.yaml'));
        const about = claim?.get('about').source().trim() ?? '';
        return {
          name,
          about,
          changed: changed.map(({ path }) => path),
          files: [...changed, ...kept],
        };
      });
    },
  };
}
