import { promisify } from 'node:util';
import { crc32, inflateRaw } from 'node:zlib';
import * as yauzl from 'yauzl';
import { isClutter } from '../../system/files';
import { mayHoldWork } from '../file-kinds';
import { type Bytes, IS_LINK, Refusal } from '../items';
import type { ArchiveBudget } from '../limits';
import { decodeName, type Entry, IS_DAMAGED, IS_ENCRYPTED } from './tree';

const OPTIONS = { autoClose: false, decodeStrings: false, validateEntrySizes: false };
const [STORED, DEFLATED] = [0, 8];
const [UTF8_FLAG, UNICODE_PATH_FIELD] = [0x800, 0x7075];
const [FILE_TYPE_BITS, LINK_TYPE, FOLDER_TYPE] = [0o170000, 0o120000, 0o040000];
const RECORD = { signature: 0x02014b50, size: 46, lengthsAt: [28, 30, 32] };
const LOCAL_HEADER = { signature: 0x04034b50, size: 30, nameLengthAt: 26 };

class Reader extends yauzl.RandomAccessReader {
  constructor(readonly bytes: Bytes) {
    super();
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, count?: number) => void,
  ): void {
    try {
      process.nextTick(done, null, this.bytes.slice(position, length).copy(buffer, offset));
    } catch (error) {
      process.nextTick(done, error);
    }
  }
}

/** Reads only the zip's list. Each file is inflated when it is asked for. */
export async function listZip(bytes: Bytes, budget: ArchiveBudget): Promise<Entry[]> {
  const reader = new Reader(bytes);
  let zip = await yauzl.fromRandomAccessReaderPromise(reader, bytes.size, OPTIONS);
  const total = zip.entryCount;
  budget.spendEntries(total);
  const entries: Entry[] = [];
  while (entries.length < total) {
    let position = Number(zip.readEntryCursor);
    try {
      for await (const entry of zip.eachEntry()) {
        entries.push(entryOf(zip, bytes, entry, otherNameOf(bytes, entry)));
        position = Number(zip.readEntryCursor);
      }
    } catch {
      // yauzl gives up at a record that it cannot read, but the later ones are other students'.
      const { name, end } = recordAt(bytes, position);
      entries.push({ kind: 'unreadable', name, reason: IS_DAMAGED });
      const left = total - entries.length;
      zip = new yauzl.ZipFile(reader, end, bytes.size, left, '', false, true, false, false);
    }
  }
  return entries;
}

function recordAt(bytes: Bytes, position: number): { name: string; end: number } {
  const record = bytes.slice(position, RECORD.size);
  if (record.readUInt32LE(0) !== RECORD.signature) throw new Refusal(IS_DAMAGED);
  const lengths = RECORD.lengthsAt.map((at) => record.readUInt16LE(at));
  const start = position + RECORD.size;
  return {
    name: decodeName(bytes.slice(start, lengths[0]!)),
    end: lengths.reduce((sum, length) => sum + length, start),
  };
}

function entryOf(zip: yauzl.ZipFile, bytes: Bytes, entry: yauzl.Entry, otherName?: string): Entry {
  const name = nameOf(entry);
  if (otherName !== undefined) {
    // Either may be the damaged one, and the refusal must not be passed over with clutter.
    const isWork = mayHoldWork(name) && !name.split('/').some(isClutter);
    return { kind: 'unreadable', name: isWork ? name : otherName, reason: IS_DAMAGED };
  }
  const type = (entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS;
  if (type === LINK_TYPE) return { kind: 'unreadable', name, reason: IS_LINK };
  if (type === FOLDER_TYPE && entry.uncompressedSize === 0) return { kind: 'folder', name };
  const size = Math.max(entry.uncompressedSize, entry.compressedSize);
  return { kind: 'file', name, size, read: () => inflate(zip, bytes, entry) };
}

/** No checksum covers a name, but a zip holds each twice. Gives the second copy if it differs. */
function otherNameOf(bytes: Bytes, entry: yauzl.Entry): string | undefined {
  const at = entry.relativeOffsetOfLocalHeader;
  const header = at + LOCAL_HEADER.size <= bytes.size && bytes.slice(at, LOCAL_HEADER.size);
  // Reading the entry reports a header that is not there.
  if (!header || header.readUInt32LE(0) !== LOCAL_HEADER.signature) return undefined;
  const other = bytes.slice(at + LOCAL_HEADER.size, header.readUInt16LE(LOCAL_HEADER.nameLengthAt));
  // Some tools write the two in different encodings, or with different slashes.
  const plain = (name: Buffer): string =>
    name
      .toString('latin1')
      .replace(/[\x80-\xff]+/g, '\x80')
      .replaceAll('\\', '/');
  return plain(other) === plain(entry.fileNameRaw) ? undefined : decodeName(other);
}

function nameOf({ fileNameRaw, extraFields }: yauzl.Entry): string {
  if (extraFields.some(({ id }) => id === UNICODE_PATH_FIELD)) {
    const name = yauzl.getFileNameLowLevel(UTF8_FLAG, fileNameRaw, extraFields, true);
    // yauzl falls back on the plain name when the field is stale.
    if (name !== fileNameRaw.toString()) return name;
  }
  return decodeName(fileNameRaw);
}

/** Stops at the size that the entry declares, so a size that lies gains nothing. */
async function inflate(zip: yauzl.ZipFile, bytes: Bytes, entry: yauzl.Entry): Promise<Buffer> {
  const { compressionMethod: method, compressedSize, uncompressedSize } = entry;
  if (entry.isEncrypted()) throw new Refusal(IS_ENCRYPTED);
  if (method !== STORED && method !== DEFLATED) {
    throw new Refusal(
      'is compressed by a method that cannot be read, such as Deflate64. Pack it again as an ordinary zip.',
    );
  }
  try {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed = bytes.slice(fileDataStart, compressedSize);
    const content =
      method === STORED || compressedSize === 0
        ? packed
        : await promisify(inflateRaw)(packed, { maxOutputLength: uncompressedSize + 1 });
    if (content.length === uncompressedSize && crc32(content) === entry.crc32) return content;
  } catch (cause) {
    throw new Refusal(IS_DAMAGED, { cause });
  }
  throw new Refusal(IS_DAMAGED);
}
