// How much of a student's data is kept. It is laid out afresh for every part, so a folder full of
// unrelated files must not all come along, and the files that the code names go first.

import { posix } from 'node:path';
import { isInnerPath } from '../model/paths';
import { indexBy } from '../system/group-by';
import { plainNameOf } from './handed-file';
import { LIMITS, MB } from './limits';

const { namedData, otherData } = LIMITS;

export const DATA_LIMITS_TEXT = `${namedData.MB} MB of files that the code or the exercise names, and ${otherData.files} others of ${otherData.MB} MB in all`;

/** Whatever stands between two quotes on a line. It is generous, since it only sets priorities. */
const QUOTED = /["'`]([^"'`\n]{1,260})(?=["'`])/g;

/** The ways to name a parent folder, in a path or with a library. */
const PARENT = /["'`/\\]\.\.["'`/\\]|\.parents?\b|\bdirname\(|\bpardir\b|\bgetParent/;

/** The file names that some code has in quotes. */
export class Mentions {
  private byName?: Map<string, string[]>;
  private folders?: Set<string>;
  private goesUp?: boolean;

  /** `texts` is called only once there is a file to ask about. */
  constructor(private readonly texts: () => string[]) {}

  has(path: string): boolean {
    return this.quotedWithNameOf(path).length > 0;
  }

  /** Whether the code goes to a parent folder, and names this file or one of its folders. */
  leadUpTo(names: string[]): boolean {
    this.goesUp ??= this.texts().some((text) => PARENT.test(text));
    return (
      this.goesUp &&
      (this.has(names.at(-1)!) || names.some((name) => name !== '..' && this.hasFolder(name)))
    );
  }

  /** The relative paths that the handed-in path ends with, and that the code spells whole or name by name. */
  pathsTo(handedIn: string): string[] {
    const folder = `/${posix.dirname(handedIn)}`.toLowerCase();
    const names = handedIn.split('/');
    const start = names.findLastIndex((name) => !this.has(name)) + 1;
    const joined = start < names.length - 1 ? [names.slice(start).join('/')] : [];
    // A Java resource's path may start with a slash.
    const whole = this.quotedWithNameOf(handedIn).map((quoted) => quoted.replace(/^\//, ''));
    return [...whole, ...joined].filter((quoted) => {
      const spelled = posix.dirname(quoted).toLowerCase();
      const fits = spelled === '.' || folder.endsWith(`/${spelled}`);
      return fits && isInnerPath(quoted) && posix.extname(quoted) !== '';
    });
  }

  private hasFolder(name: string): boolean {
    const paths = (): string[] => [...(this.byName ??= this.index()).values()].flat();
    this.folders ??= new Set(paths().flatMap((path) => path.toLowerCase().split('/')));
    return this.folders.has(name.toLowerCase());
  }

  private quotedWithNameOf(path: string): string[] {
    this.byName ??= this.index();
    const names = new Set([posix.basename(path), plainNameOf(path)]);
    return [...names].flatMap((name) => this.byName?.get(name.toLowerCase()) ?? []);
  }

  private index(): Map<string, string[]> {
    const paths = new Set<string>();
    for (const text of this.texts()) {
      for (const [, quoted = ''] of text.matchAll(QUOTED))
        paths.add(posix.normalize(quoted.normalize('NFC').replace(/\\+/g, '/')));
    }
    return indexBy(paths, (path) => [posix.basename(path).toLowerCase()]);
  }
}

/** Those that fit, with the files nearest the top first, and of those the smallest. */
export function withinDataLimits<Item>(
  items: Item[],
  mentions: Mentions,
  describe: (item: Item) => { path: string; size: number },
): Set<Item> {
  const [named, other] = [{ ...namedData }, { ...otherData }];
  const fitting = items
    .map((item) => ({ item, ...describe(item) }))
    .map((one) => ({ ...one, depth: one.path.split('/').length }))
    .sort((a, b) => a.depth - b.depth || a.size - b.size || (a.path < b.path ? -1 : 1))
    .filter(({ path, size }) => {
      const room = mentions.has(path) ? named : other;
      if (room.files === 0 || size / MB > room.MB) return false;
      room.files--;
      room.MB -= size / MB;
      return true;
    });
  return new Set(fitting.map(({ item }) => item));
}
