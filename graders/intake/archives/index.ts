// Archives are read in memory. Nothing in one is ever written to disk.

import { type Bytes, type File, type Item, Refusal } from '../items';
import { ArchiveBudget, type CLASS_LIMITS } from '../limits';
import { type Entry, IS_DAMAGED, treeOf } from './tree';

/** 7-Zip's names for the compressions that a tar may have, by their first bytes. */
const COMPRESSIONS = { BZh: 'bzip2', '\xfd7zXZ': 'xz' };
const SUPPORTED = 'Pack the work as a .zip, .7z, .tar.gz or .tar.xz.';

/** Archives that share one budget, and stay open until all are closed together. */
export class Archives {
  readonly opened: Bytes[] = [];
  private readonly budget: ArchiveBudget;

  constructor(limits: typeof CLASS_LIMITS) {
    this.budget = new ArchiveBudget(limits);
  }

  /** Tells the format by the content, since people rename archives. */
  async open(file: File): Promise<Item[]> {
    const bytes = file.open?.() ?? (await inMemory(file, this.budget));
    try {
      const items = treeOf(await list(bytes, this.budget));
      this.opened.push(bytes);
      return items;
    } catch (cause) {
      bytes.close();
      throw cause instanceof Refusal ? cause : new Refusal(IS_DAMAGED, { cause });
    }
  }

  readonly close = (): void => this.opened.forEach((bytes) => bytes.close());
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
  const tar = (): typeof import('./tar') => require('./tar');
  const sevenZip = (): typeof import('./seven-zip') => require('./seven-zip');
  if (gzipped || start.startsWith('ustar', 257))
    return tar().listTar(tar().streamsOf(bytes, gzipped), budget);
  if (start.startsWith('7z\xbc\xaf')) return sevenZip().list7z(bytes, budget);
  const compression = Object.entries(COMPRESSIONS).find(([magic]) => start.startsWith(magic))?.[1];
  if (compression)
    return tar().listTar([sevenZip().decompress(bytes, compression, budget)], budget);

  if (start === '') throw new Refusal('is an empty file. Get a fresh copy of it.');
  throw new Refusal(
    start.startsWith('Rar!')
      ? `is in the RAR format, which cannot be opened. ${SUPPORTED}`
      : `is not an archive that can be opened. ${SUPPORTED}`,
  );
}
