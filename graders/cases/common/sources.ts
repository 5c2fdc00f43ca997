import type { LanguageSetup } from '../../model/exercise';
import { withoutExtension } from '../../model/paths';
import type { SourceFile } from '../../model/submission';

/** Code in a visible part could print a driver's inputs. With none to hide, this is `sources` itself. */
export function withoutHiddenDrivers(
  sources: SourceFile[],
  { support }: LanguageSetup,
): SourceFile[] {
  const isHidden = ({ path, origin }: SourceFile): boolean =>
    origin === 'course' && support.some((file) => file.hidden && file.path === path);
  return sources.some(isHidden) ? sources.filter((source) => !isHidden(source)) : sources;
}

/** Whatever extension it was handed in with. */
export function isAmong(paths: string[], { path }: { path: string }): boolean {
  return paths.some((other) => withoutExtension(other) === withoutExtension(path));
}
