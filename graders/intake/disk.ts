import {
  closeSync,
  type Dirent,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, resolve, sep, toNamespacedPath } from 'node:path';
import { decodeText } from '../system/decode';
import { byNaturalOrder, isFile } from '../system/files';
import { realPath } from '../system/real-path';
import { isHandInOfItsFolder } from './hand-in-mark';
import { type Bytes, type File, type Folder, IS_LINK, type Item, peek } from './items';

const IS_SPECIAL = 'is not an ordinary file or folder. Put the file itself in its place.';

/** The path that a person gave, which alone may be a link. It throws what the system throws. */
export function itemAt(path: string, exclude: string[] = []): File | Folder {
  const name = basename(resolve(path)).normalize('NFC');
  // On Windows, the prefix allows a long path and a name such as aux.py.
  const real = toNamespacedPath(realpathSync.native(path));
  const stats = statSync(real);
  if (stats.isFile()) return fileAt(Buffer.from(real), name);
  if (!stats.isDirectory()) throw new Error('it is not an ordinary file or folder');
  return folderAt(Buffer.from(real), name, exclude.map(realPath).map(toNamespacedPath));
}

// Paths stay bytes, since a name that is not UTF-8 could not be opened once it was decoded.
function folderAt(path: Buffer, name: string, exclude: string[]): Folder {
  const list = (): Item[] =>
    readdirSync(path, { withFileTypes: true, encoding: 'buffer' })
      .flatMap((entry) => childOf(path, entry, exclude) ?? [])
      .sort((a, b) => byNaturalOrder(a.name, b.name));
  return { kind: 'folder', name, list };
}

function childOf(parent: Buffer, entry: Dirent<Buffer>, exclude: string[]): Item | undefined {
  const separator = parent.toString().endsWith(sep) ? '' : sep;
  const path = Buffer.concat([parent, Buffer.from(separator), entry.name]);
  const name = decodeText(entry.name).text;
  if (exclude.includes(path.toString())) return undefined;
  if (entry.isFile()) return isHandInOfItsFolder(path.toString()) ? undefined : fileAt(path, name);
  if (entry.isSymbolicLink())
    return {
      kind: 'unreadable',
      name,
      reason: IS_LINK,
      harmless: !mayBeFolderElsewhere(path, name),
    };
  if (!entry.isDirectory()) return { kind: 'unreadable', name, reason: IS_SPECIAL, harmless: true };

  const folder = folderAt(path, name, exclude);
  const leadsToExcluded = exclude.some((one) => one.startsWith(path.toString() + sep));
  return leadsToExcluded && peek(folder).length === 0 ? undefined : folder;
}

function mayBeFolderElsewhere(link: Buffer, name: string): boolean {
  if (/\.[a-z]\w*$/i.test(name) || isFile(link.toString())) return false;
  return /^[/\\]|^[a-z]:|\.\./i.test(readlinkSync(link));
}

function fileAt(path: Buffer, name: string): File {
  return {
    kind: 'file',
    name,
    size: lstatSync(path, { throwIfNoEntry: false })?.size ?? 0,
    read: async () => readFileSync(path),
    open: () => bytesAt(path),
  };
}

function bytesAt(path: Buffer): Bytes {
  let descriptor: number | undefined = openSync(path, 'r');
  return {
    size: fstatSync(descriptor).size,
    slice(start, length) {
      if (descriptor === undefined) throw new Error('it has been closed');
      const buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, readSync(descriptor, buffer, 0, length, start));
    },
    close() {
      if (descriptor !== undefined) closeSync(descriptor);
      descriptor = undefined;
    },
  };
}
