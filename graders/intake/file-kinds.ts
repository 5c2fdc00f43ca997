// What a file is, going by its name alone.

import { posix } from 'node:path';
import { KNOWN_LANGUAGES } from '../languages';

// An LMS may put its suffix in the middle, as in work.tar-1.gz.
const ARCHIVE = /\.(zipx?|tar|tgz|tbz2?|txz|rar|7z|tar(-[\da-f-]+| ?\(\d+\))?\.(gz|bz2|xz|zst))$/i;
const COMPRESSED = /\.(gz|bz2|xz|zst)$/i;
const BAGGAGE =
  /\.(png|jpe?g|gif|bmp|webp|heic|tiff?|svg|ico|mp[34]|m4[av]|mov|avi|mkv|webm|wav|pdf|docx?|pptx?|xlsx?|od[tps]|pages|rtf|class|jar|pyc|exe|dll|so|dylib|o|bin|iso|dmg)$/i;

export function isSource(name: string): boolean {
  const extension = posix.extname(name.replace(/\.txt$/i, '')).toLowerCase();
  return KNOWN_LANGUAGES.some(({ extensions }) => extensions.includes(extension));
}

/** Also the kinds that cannot be opened, since work may be in them. A .jar or .docx is not one. */
export function isArchive(name: string): boolean {
  return ARCHIVE.test(name) || (COMPRESSED.test(name) && isSource(name.replace(COMPRESSED, '')));
}

export function mayHoldWork(name: string): boolean {
  return isSource(name) || isArchive(name);
}

/** Nobody could choose to grade it as source code. */
export function isBaggage(name: string): boolean {
  return BAGGAGE.test(name);
}

/** The name of an archive or source without its extension. */
export function bareName(name: string): string {
  const bare =
    isArchive(name) || !/\.[a-z][\w+]*$/i.test(name)
      ? name.replace(ARCHIVE, '')
      : posix.parse(name.replace(/\.txt$/i, '')).name;
  return bare || name;
}
