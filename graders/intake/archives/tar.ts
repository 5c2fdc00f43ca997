import { Readable, Transform } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { extract, type Extract, type Headers } from 'tar-stream';
import { isArchive } from '../file-kinds';
import { type Bytes, IS_LINK, Refusal } from '../items';
import { type ArchiveBudget, LIMITS, MB } from '../limits';
import { decodeName, type Entry, IS_DAMAGED } from './tree';

const CHUNK = 64 * 1024;
const BLOCK = 512;
/** Generous for an entry's header, long name and attributes. */
const ROOM_PER_ENTRY = 16 * BLOCK;

/** A tar has no list, so it is read through once, and what could be asked for is kept. */
export async function listTar(
  [source, ...filters]: [Readable, ...Transform[]],
  budget: ArchiveBudget,
): Promise<Entry[]> {
  const entries: Entry[] = [];
  // Bytes that no entry accounts for, such as endless zeros, are slow to parse.
  let room = MB;
  let tail = Buffer.alloc(0);
  const meter = new Transform({
    transform(chunk: Buffer, _, done) {
      room -= chunk.length;
      tail = Buffer.concat([tail, chunk.subarray(-BLOCK)]).subarray(-BLOCK);
      try {
        budget.spendBytes(chunk.length);
      } catch (error) {
        return done(error as Error);
      }
      done(room < 0 ? new Refusal(IS_DAMAGED) : null, chunk);
    },
  });

  const tar = parser();
  tar.on('entry', (header, content, next) => {
    const size = header.size ?? 0;
    try {
      if (!(size >= 0)) throw new Refusal(IS_DAMAGED);
      budget.spendEntries(1);
      budget.expectBytes(size);
    } catch (error) {
      meter.destroy(error as Error);
      return;
    }
    room = Math.min(room, MB) + (header.type === 'directory' ? 0 : size) + ROOM_PER_ENTRY;
    entries.push(entryOf(header, content));
    content.on('end', next).resume();
  });
  await pipeline([source, ...filters, meter, tar]);
  // Only its closing block of zeros tells a whole tar from one that was cut between two entries.
  if (tail.length < BLOCK || tail.some((byte) => byte !== 0)) throw new Refusal(IS_DAMAGED);
  return entries;
}

/** The streams that give the tar in a plain or gzipped file. */
export function streamsOf(bytes: Bytes, gzipped: boolean): [Readable, ...Transform[]] {
  return [Readable.from(chunksOf(bytes)), ...(gzipped ? [createGunzip({ chunkSize: CHUNK })] : [])];
}

/** tar-stream throws on some damaged headers, from callbacks where that would end the process. */
function parser(): Extract {
  const tar = extract({ filenameEncoding: 'latin1', allowUnknownFormat: true } as object);
  const write = tar._write.bind(tar);
  tar._write = (chunk, encoding, done) => {
    try {
      write(chunk, encoding, done);
    } catch (error) {
      tar.destroy(error as Error);
    }
  };
  return tar;
}

function* chunksOf(bytes: Bytes): Generator<Buffer> {
  for (let start = 0; start < bytes.size; start += CHUNK) yield bytes.slice(start, CHUNK);
}

function entryOf(header: Headers & { pax?: { path?: string } }, content: Readable): Entry {
  const { type, size = 0 } = header;
  const name = header.pax?.path || decodeName(Buffer.from(header.name, 'latin1'));
  if (type === 'directory') return { kind: 'folder', name };
  if (type === 'link' || type === 'symlink') return { kind: 'unreadable', name, reason: IS_LINK };
  if (type !== 'file' && type !== 'contiguous-file')
    return {
      kind: 'unreadable',
      name,
      reason: 'is not an ordinary file. Pack only files and folders.',
    };

  const chunks: Buffer[] = [];
  const kept = isArchive(name) || size <= LIMITS.namedData.MB * MB;
  if (kept) content.on('data', (chunk: Buffer) => chunks.push(Buffer.from(chunk)));
  const read = async (): Promise<Buffer> => {
    if (!kept) throw new Refusal('is too large to be read from a tar. Pack it as a zip.');
    return Buffer.concat(chunks);
  };
  return { kind: 'file', name, size, read };
}
