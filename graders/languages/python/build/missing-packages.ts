import { readdirSync } from 'node:fs';
import type { LanguageSetup } from '../../../model/exercise';
import type { SourceFile } from '../../../model/submission';
import type { BuiltFile } from './checker';

/** What the student's files import that is no file of the exercise's, no package and not Python's own. */
export function missingPackages(
  files: { source: SourceFile; built: BuiltFile }[],
  { files: required, optional, installed }: LanguageSetup,
): string[] {
  const own = files.filter(({ source }) => source.origin === 'student' && !source.suite);
  const wanted = own.flatMap(({ built }) => built.foreignImports ?? []);
  if (wanted.length === 0) return [];
  const paths = [
    ...files.flatMap(({ source }) => [source.path, source.shownAs]),
    // A notebook may write a module with %%writefile.
    ...own.flatMap(
      ({ source }) => source.text.match(/(?<=magic\("(write)?file", ")[\w./]+/g) ?? [],
    ),
    ...required,
    ...optional,
    ...(installed ? readdirSync(installed.folder) : []),
  ];
  const known = new Set(paths.flatMap((path) => path.split('/').map((name) => name.split('.')[0])));
  // An import through folders that were not handed in is repaired, if it ends in a file that was.
  const stems = new Set(files.map(({ source }) => /([^/.]*)[^/]*$/.exec(source.path)?.[1]));
  const found = wanted.filter((name) => stems.has(name.split('.').at(-1)));
  const topOf = (name: string): string => name.split('.')[0] as string;
  for (const name of found) known.add(topOf(name));
  return [...new Set(wanted.map(topOf))].filter((name) => !known.has(name));
}
