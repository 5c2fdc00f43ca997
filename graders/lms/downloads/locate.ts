// Finds the level of a download at which the students are, and the system that named them.

import type { Archives } from '../../intake/archives';
import { unlikeliness } from '../../intake/clutter';
import { withoutClutter } from '../../intake/collect';
import { isArchive, isSource } from '../../intake/file-kinds';
import { type Item, peek } from '../../intake/items';
import { LIMITS } from '../../intake/limits';
import { formatsToTry } from '..';
import { folders, idOf, mayBeStudent } from './folders';
import type { DownloadContext, DownloadFormat, DownloadFolder } from './format';

export interface Location {
  format: DownloadFormat & { system: string };
  /** From the top of the download, through its wrappers, to the students' level. */
  levels: DownloadFolder[];
}

const MAX_WRAPPERS = 6;
const CLASS_NAME = /(^|[^a-z])(submissions|students|class|downloads?|export|handins)([^a-z]|$)/i;
const PROJECT_PART =
  /^(src|sources?|lib|app|main|code|docs?|assets|resources|java|python|typescript|javascript|ts|js|py|final|(v|version|try|attempt|part)[ _-]?\d+)$/i;

export async function locate(
  top: DownloadFolder,
  context: DownloadContext,
  archives: Archives,
): Promise<Location> {
  const levels = [top];
  for (let level: DownloadFolder | undefined = top; level;) {
    const format = formatOf(level.items, context);
    if (format) return { format, levels };
    level = levels.length > MAX_WRAPPERS ? undefined : await inside(level, archives);
    if (level) levels.push(level);
  }

  const depth = classDepth(levels, context);
  const last = levels.at(-1)!;
  const isDoubtful =
    depth < levels.length - 1 &&
    studentsIn(last, context).filter((item) => context.wanted.among([item]).size > 0).length > 1;
  const message = `${levels[depth + 1]?.name} is graded as one student's work, though several folders in it hold work. If those are the students, grade the folder ${last.name} itself.`;
  if (isDoubtful) context.warn(message);
  return { format: { ...folders, system: 'folders' }, levels: levels.slice(0, depth + 1) };
}

export function isProjectPart(name: string): boolean {
  return PROJECT_PART.test(name) || unlikeliness([name]) > 0;
}

/** One name of an LMS's among many plain folders does not make a download. */
function formatOf(items: Item[], context: DownloadContext): Location['format'] | undefined {
  return formatsToTry((lms) => [lms.download]).find((format) => {
    const claimed = new Set(format.claim(items, context));
    const others = withoutClutter(items).filter((item) => !claimed.has(item) && isContainer(item));
    return claimed.size > 0 && claimed.size >= others.length;
  });
}

function isContainer({ kind, name }: Item): boolean {
  return kind === 'folder' || (kind === 'file' && isArchive(name));
}

/** The level below, where this one is a single folder or archive with no source beside it. */
async function inside(
  level: DownloadFolder,
  archives: Archives,
): Promise<DownloadFolder | undefined> {
  const [only, ...others] = withoutClutter(level.items).filter(
    (item) => isContainer(item) || (isSource(item.name) && !item.name.includes('/')),
  );
  if (!only || others.length > 0 || !isContainer(only)) return undefined;
  if (only.kind !== 'file')
    return { name: only.name, items: withoutAppleDoubles(peek(only)), item: only };
  if (archives.opened.length >= LIMITS.archiveDepth) return undefined;
  // One that cannot be opened is taken for a student's, who is then told why.
  const items = await archives.open(only).catch(() => undefined);
  return items && { name: idOf(only), items: withoutAppleDoubles(items), item: only };
}

/** macOS adds a `._` file beside each file, whose name would fit an LMS's pattern too. */
export function withoutAppleDoubles(items: Item[]): Item[] {
  return items.filter(({ name }) => !name.startsWith('._'));
}

/** Which of a chain of single folders holds the class. Those below it may be one student's own. */
function classDepth(levels: DownloadFolder[], context: DownloadContext): number {
  if (levels.length === 1) return 0;
  const { roster } = context;
  const student = levels.findIndex(({ name }, depth) => depth > 0 && roster.knows(name));
  if (student > 0) return student - 1;
  if (isClass(levels.at(-1)!, context)) return levels.length - 1;
  const named = levels.findLastIndex(
    (level) =>
      CLASS_NAME.test(level.name) &&
      !hasLooseWork(level, context) &&
      studentsIn(level, context).length > 0,
  );
  return Math.max(0, named);
}

/** A folder is a class if its entries are on the roster, or if several hold the same exercise file. */
function isClass(level: DownloadFolder, context: DownloadContext): boolean {
  const { roster, wanted } = context;
  const students = studentsIn(level, context);
  if (students.some((item) => roster.knows(idOf(item)))) return true;
  if (hasLooseWork(level, context)) return false;
  if (students.filter(({ name }) => wanted.onlyFileFor(name)).length > 2) return true;

  const seen = new Set<number>();
  return students.some((item) => {
    const held = wanted.among([item]);
    // Students may write in different languages, so a file counts by its place in the list.
    const places = wanted.languages.flatMap(({ files }) =>
      files.flatMap((path, place) => (held.has(path) ? place : [])),
    );
    const isRepeat = places.some((place) => seen.has(place));
    for (const place of places) seen.add(place);
    return isRepeat;
  });
}

function studentsIn({ items }: DownloadFolder, context: DownloadContext): Item[] {
  return withoutClutter(items).filter(
    (item) => mayBeStudent(item, context) && !isProjectPart(idOf(item)),
  );
}

function hasLooseWork({ items }: DownloadFolder, { wanted }: DownloadContext): boolean {
  return items.some(({ kind, name }) => kind !== 'folder' && wanted.namedLike(name).length > 0);
}
