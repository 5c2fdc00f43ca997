import type { LanguageSetup } from '../../model/exercise';
import { stemOf, withoutExtension } from '../../model/paths';
import type { SourceFile } from '../../model/submission';

/** Code in a visible part could read a hidden driver. With no hidden driver, this returns `sources` itself. */
export function withoutHiddenDrivers(
  sources: SourceFile[],
  { support }: LanguageSetup,
): SourceFile[] {
  const isHidden = ({ path, origin }: SourceFile): boolean =>
    origin === 'course' && support.some((file) => file.hidden && file.path === path);
  return sources.some(isHidden) ? sources.filter((source) => !isHidden(source)) : sources;
}

/** Whether the source is one of these files, whatever extension it was handed in with. */
export function isAmong(paths: string[], { path }: { path: string }): boolean {
  return paths.some((other) => withoutExtension(other) === withoutExtension(path));
}

/** Whether it is one of these files, in whichever folder. */
export function isCopyOf(paths: string[], { path }: { path: string }): boolean {
  return paths.some((other) => `/${path}`.endsWith(`/${other}`));
}

/** Whether the text has the file's name as a word, as an import or a use of its class would. */
export function mentions({ text }: { text: string }, file: { path: string }): boolean {
  return text.split(/[^\p{L}\p{N}_$-]+/u).includes(stemOf(file.path));
}

/** The folder that all paths share, with its trailing `/`, or empty. */
export function commonFolder(paths: string[]): string {
  let folder = (paths[0] ?? '').replace(/[^/]*$/, '');
  while (!paths.every((path) => path.startsWith(folder))) folder = folder.replace(/[^/]*\/$/, '');
  return folder;
}
