import { Refusal } from './items';

export const MB = 1024 * 1024;

/** For one student's work, across all its folders and archives. */
export const LIMITS = {
  /** Clutter does not count. */
  files: 10_000,
  folderDepth: 32,
  archiveDepth: 4,
  sourceMB: 8,
  allSourcesMB: 64,
  /** With its saved outputs, which are dropped as it is read. */
  notebookMB: 256,
  /** The files that are no sources, and that the code or the exercise names. */
  namedData: { files: 1000, MB: 32 },
  otherData: { files: 200, MB: 8 },
  /** Clutter counts, since an archive's list has to be read whole. */
  archiveEntries: 200_000,
  unpackedMB: 512,
};

/** For the class's own archive. */
export const CLASS_LIMITS = { archiveEntries: 2_000_000, unpackedMB: 2048 };

/** How many more entries and bytes may be unpacked. Nested archives share one budget. */
export class ArchiveBudget {
  private entries = 0;
  private bytes = 0;

  constructor(private readonly limits: typeof CLASS_LIMITS) {}

  get bytesLeft(): number {
    return this.limits.unpackedMB * MB - this.bytes;
  }

  spendEntries(count: number): void {
    this.entries += count;
    if (this.entries > this.limits.archiveEntries) {
      throw new Refusal(
        `goes past the limit of ${this.limits.archiveEntries} entries in archives. Pack only the source files.`,
      );
    }
  }

  spendBytes(count: number): void {
    this.expectBytes(count);
    this.bytes += count;
  }

  /** Refuses at once what would go past the limit later. */
  expectBytes(count: number): void {
    if (this.bytes + count > this.limits.unpackedMB * MB) {
      throw new Refusal(
        `goes past the limit of ${this.limits.unpackedMB} MB unpacked. Pack only the source files.`,
      );
    }
  }
}
