// Archives are read in memory. Nothing in one is ever written to disk.

import { type Bytes, type File, type Item, Refusal } from '../items';
import type { ArchiveBudget } from '../limits';
import { type Entry, IS_DAMAGED, treeOf } from './tree';

export interface Archive {
  items: Item[];
  close(): void;
}

const UNSUPPORTED = { 'Rar!': 'RAR', '7z\xbc\xaf': '7z', BZh: 'bzip2', '\xfd7zXZ': 'xz' };
const SUPPORTED = 'Pack the work as a .zip or .tar.gz.';

/** Tells the format by the content, since people rename archives. */
export async function openArchive(file: File, budget: ArchiveBudget): Promise<Archive> {
  const bytes = file.open?.() ?? (await inMemory(file, budget));
  try {
    return { items: treeOf(await list(bytes, budget)), close: bytes.close };
  } catch (cause) {
    bytes.close();
    throw cause instanceof Refusal ? cause : new Refusal(IS_DAMAGED, { cause });
  }
}

async function inMemory(file: File, budget: ArchiveBudget): Promise<Bytes> {
  budget.spendBytes(file.size);
  const buffer = await file.read();
  return {
    size: buffer.length,
    slice: (start, length) => buffer.subarray(start, start + length),
    close: () => undefined,
  };
}

// The readers are loaded only here, so that a plain folder never waits for them.
function list(bytes: Bytes, budget: ArchiveBudget): Promise<Entry[]> {
  const start = bytes.slice(0, 512).toString('latin1');
  const gzipped = start.startsWith('\x1f\x8b');
  if (['PK\x03\x04', 'PK\x05\x06', 'PK\x07\x08'].includes(start.slice(0, 4)))
    return (require('./zip') as typeof import('./zip')).listZip(bytes, budget);
  if (gzipped || start.startsWith('ustar', 257))
    return (require('./tar') as typeof import('./tar')).listTar(bytes, gzipped, budget);

  if (start === '') throw new Refusal('is an empty file. Get a fresh copy of it.');
  const format = Object.entries(UNSUPPORTED).find(([magic]) => start.startsWith(magic))?.[1];
  throw new Refusal(
    format
      ? `is in the ${format} format, which cannot be opened. ${SUPPORTED}`
      : `is not an archive that can be opened. ${SUPPORTED}`,
  );
}
