import { isUtf8 } from 'node:buffer';
import { byNaturalOrder, isClutter } from '../../system/files';
import { type Unreadable, type File, type Folder, type Item, POINTS_OUTSIDE } from '../items';

/** An entry of an archive. Its `name` is its whole path, as the archive spells it. */
export type Entry = File | Unreadable | { kind: 'folder'; name: string };

export const IS_DAMAGED = 'is damaged or cut short. Get a fresh copy of it.';
export const IS_ENCRYPTED = 'is encrypted. Pack it again without a password.';
const MAX_PATH_LENGTH = 4096;

/** Many tools write UTF-8 without saying so, and the rest mostly use the zip format's own CP437. */
export function decodeName(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return (require('iconv-lite') as typeof import('iconv-lite')).decode(bytes, 'cp437');
}

class ArchiveFolder implements Folder {
  readonly kind = 'folder';
  readonly items: Item[] = [];
  readonly branches = new Map<string, ArchiveFolder>();

  constructor(readonly name: string) {}

  readonly list = (): Item[] => this.items.toSorted((a, b) => byNaturalOrder(a.name, b.name));

  branch(name: string): ArchiveFolder {
    let branch = this.branches.get(name);
    if (!branch) {
      branch = new ArchiveFolder(name);
      this.branches.set(name, branch);
      this.items.push(branch);
    }
    return branch;
  }
}

/** Entries of the same name are all kept. A bad one lands in the folder of whoever it belongs to. */
export function treeOf(entries: Entry[]): Item[] {
  const root = new ArchiveFolder('');
  const folderAt = (parts: string[]): ArchiveFolder =>
    parts.reduce((folder, part) => folder.branch(part), root);
  const outside: string[] = [];
  for (const entry of entries) {
    const path = entry.name.slice(0, MAX_PATH_LENGTH).replaceAll('\\', '/');
    const parts = path.split('/').filter((part) => part !== '' && part !== '.');
    if (parts.length === 0) continue;
    if (/^(\/|[a-z]:)/i.test(path) || parts[0] === '..') {
      outside.push(path);
    } else if (parts.includes('..')) {
      const inside = parts.findIndex((part) => part === '..' || isClutter(part));
      const name = parts.slice(inside).join('/');
      folderAt(parts.slice(0, inside)).items.push({
        kind: 'unreadable',
        name,
        reason: POINTS_OUTSIDE,
      });
    } else if (entry.kind === 'folder' || path.endsWith('/')) {
      folderAt(parts);
    } else {
      folderAt(parts.slice(0, -1)).items.push({ ...entry, name: parts.at(-1)! });
    }
  }
  for (const name of outside) {
    const owner = root.branches.get(name.replace(/^([a-z]:)?(\.{0,2}\/)*/i, '').split('/')[0]!);
    (owner ?? root).items.push({ kind: 'unreadable', name, reason: POINTS_OUTSIDE });
  }
  return root.list();
}
