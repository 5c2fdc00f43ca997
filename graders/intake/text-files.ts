// Some LMSs and editors accept or save code only as .txt, so `calc.txt` may be `calc.py`.

import { type BinaryFile, dataOf } from '../model/exercise';
import type { FileMatch, FileSearch } from './find-files';
import { HandedFile, isNamedAs } from './handed-file';

/** The text files that have the name of a source which is lacking, and that hold code. */
export async function sourcesSavedAsText(
  handedIn: BinaryFile[],
  lacking: FileMatch[],
  { language, setup }: FileSearch,
  isOnlyLanguage: boolean,
): Promise<HandedFile[]> {
  const { files, optional, supplied } = dataOf(setup);
  const data = [...files, ...optional, ...supplied.map(({ path }) => path)];
  const texts = handedIn.filter(
    ({ path }) => /(^|\/)[^./]+\.txt$/i.test(path) && !data.some((name) => isNamedAs(path, name)),
  );
  const found: HandedFile[] = [];
  for (const { wanted } of lacking) {
    for (const text of texts) {
      const file = new HandedFile(text, language, wanted);
      if (!file.isNamedLike(wanted) || file.problem !== undefined) continue;
      const { errorLine, classes, functions } = await language.outline(wanted, file.text);
      // A list of words or numbers can parse too. Code with a slip in it may be another language's.
      const isCode =
        errorLine === undefined
          ? /\w\(/.test(file.text) || classes.length + functions.length > 0
          : isOnlyLanguage && classes.length + functions.length > 0;
      if (isCode) found.push(file);
    }
  }
  return found;
}
