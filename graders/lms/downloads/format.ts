import type { HandIn } from '../../model/class';
import type { Student } from '../../model/submission';
import type { Item } from '../../intake/items';
import type { ExerciseFiles } from './exercise-files';
import type { Roster } from './roster';

export interface DownloadContext {
  wanted: ExerciseFiles;
  roster: Roster;
  /** Records a concern. */
  warn(message: string, student?: Student): void;
}

/** A hand-in before its files are read. */
export interface HandInDraft extends Omit<HandIn, 'open'> {
  /** The files, under the names that the student gave them. */
  items: Item[];
  /** The attempts that it adds to, the latest first. */
  earlier?: HandInDraft[];
  notes?: string[];
  problem?: string;
  readAs?: Record<string, string>;
  /** Reads what was typed into the LMS's own box, as HTML. */
  typed?(): Promise<string>;
}

/** The folder that the students' entries lie in. */
export interface DownloadFolder {
  name: string;
  items: Item[];
  /** The folder or archive itself, below the top of the download. */
  item?: Item;
}

export interface DownloadFormat {
  /** Other downloads may fit it by chance, so it is tried after theirs. */
  loose?: true;
  /** The items that are named as this system names them, its index files included. */
  claim(items: Item[], context: DownloadContext): Item[];
  /** The level has only the items that were claimed. */
  read(level: DownloadFolder, context: DownloadContext): HandInDraft[] | Promise<HandInDraft[]>;
}

/** An item's name in NFC, as in rosters. Of an entry that points outside its archive, only the last part. */
export function nameOf({ name }: Item): string {
  return name.slice(name.lastIndexOf('/') + 1).normalize('NFC');
}

/** The named groups of a pattern in an item's name. */
export function fieldsOf(item: Item, pattern: RegExp): Partial<Record<string, string>> | undefined {
  return pattern.exec(nameOf(item))?.groups;
}

/**
 * What is in a folder, or the item under its student's `ownName` if an LMS gave it a prefix.
 * A folder that cannot be listed is given itself, so that opening it says why.
 */
export function contentsOf(item: Item, ownName?: string): Item[] {
  if (ownName !== undefined) return [{ ...item, name: ownName }];
  try {
    return item.kind === 'folder' ? item.list() : [item];
  } catch {
    return [item];
  }
}
