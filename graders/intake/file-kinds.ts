// What a file is, going by its name.

import { posix } from 'node:path';
import { KNOWN_LANGUAGES } from '../languages';

// An LMS may put its suffix in the middle, as in work.tar-1.gz.
const ARCHIVE = /\.(zipx?|tar|tgz|tbz2?|txz|rar|7z|tar(-[\da-f-]+| ?\(\d+\))?\.(gz|bz2|xz|zst))$/i;
const COMPRESSED = /\.(gz|bz2|xz|zst)$/i;
const BINARY =
  /\.(png|jpe?g|gif|bmp|webp|heic|tiff?|svg|ico|mp[34]|m4[av]|mov|avi|mkv|webm|wav|pdf|docx?|pptx?|xlsx?|od[tps]|pages|rtf|class|jar|pyc|exe|dll|so|dylib|o|bin|iso|dmg)$/i;
/** GCC takes any file in a folder `x.h.gch` for the compiled `x.h`. */
const COMPILED =
  /\.(class|jar|py[cod]|exe|dll|so|dylib|o|gch|pdb|tsbuildinfo|[cm]?js\.map)$|\.gch\//i;
/** ELF and Mach-O: a program that is built on Linux or macOS has no extension. */
const EXECUTABLE = ['7f454c46', 'cffaedfe', 'cafebabe'];
const TOOL_SETTINGS =
  /(^|\/)((pytest|tox|mypy)\.ini|setup\.cfg|(pyproject|ruff|pytest)\.toml|pylintrc|checkstyle\.xml|GNUmakefile|junit-platform\.properties|META-INF\/services\/org\.junit\..*|[^/]*\.(dist|egg)-info\/.*|[^/]*\.pth)$/i;

export function isSource(name: string): boolean {
  const extension = posix.extname(name.replace(/\.txt$/i, '')).toLowerCase();
  return KNOWN_LANGUAGES.some(({ extensions }) => extensions.includes(extension));
}

/** Includes the formats that cannot be opened, since work may be in them. A .jar or .docx is not one. */
export function isArchive(name: string): boolean {
  return ARCHIVE.test(name) || (COMPRESSED.test(name) && isSource(name.replace(COMPRESSED, '')));
}

export function mayHoldWork(name: string): boolean {
  return isSource(name) || isArchive(name);
}

/** Whether the name is of a binary format, which nobody could choose to grade as source code. */
export function isBinary(name: string): boolean {
  return BINARY.test(name);
}

/** Data or prose in any language, also in one that an exercise defines. */
export function isDocument(name: string): boolean {
  return isBinary(name) || isArchive(name) || /\.(txt|md|[ct]sv|json|dat|ipynb)$/i.test(name);
}

/** Compiled files stay out, since one could run in place of the source that is being graded. */
export function isCompiled(name: string, bytes?: Uint8Array): boolean {
  const start = Buffer.from(bytes?.subarray(0, 4) ?? []).toString('hex');
  return COMPILED.test(name) || EXECUTABLE.includes(start);
}

/** A test runner, linter or build would obey it, so a student's own must not be laid out. */
export function isToolSettings(path: string): boolean {
  return TOOL_SETTINGS.test(path);
}

/** The name of an archive or source without its extension. */
export function bareName(name: string): string {
  const bare =
    isArchive(name) || !/\.[a-z][\w+]*$/i.test(name)
      ? name.replace(ARCHIVE, '')
      : posix.parse(name.replace(/\.txt$/i, '')).name;
  return bare || name;
}
