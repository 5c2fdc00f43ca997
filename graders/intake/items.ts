// Folders on disk and archives look the same from here: a tree whose contents are read on demand.

export type Item = Folder | File | Unreadable;

export interface Folder {
  kind: 'folder';
  name: string;
  list(): Item[];
}

export interface File {
  kind: 'file';
  name: string;
  /** Reading it never takes or gives more bytes than this. */
  size: number;
  read(): Promise<Buffer>;
  /** For a file on disk, of which parts can be read without the rest. */
  open?(): Bytes;
}

/** An entry that is never read, such as a link. */
export interface Unreadable {
  kind: 'unreadable';
  /** For an entry that points outside its archive, a path. */
  name: string;
  /** As the end of a sentence that starts with its name. */
  reason: string;
  /** Unless its name is that of a source or an archive, no work can be lost with it. */
  harmless?: boolean;
}

export interface Bytes {
  size: number;
  slice(start: number, length: number): Buffer;
  close(): void;
}

/** Why an item is not read, as the end of a sentence that starts with its name. */
export class Refusal extends Error {}

export const IS_LINK = 'is a link, and links are not followed. Put what it points to in its place.';

export const POINTS_OUTSIDE =
  'points outside its archive. Pack the work again from inside its folder.';

/** An empty list for a folder that cannot be read: that is reported when its files are collected. */
export function peek(item: Item): Item[] {
  try {
    return item.kind === 'folder' ? item.list() : [];
  } catch {
    return [];
  }
}
