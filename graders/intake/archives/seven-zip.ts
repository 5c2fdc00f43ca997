// The formats that 7-Zip reads for us. It runs in a thread, since the main one keeps guests' limits.

import { on } from 'node:events';
import { extname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import { crc32 } from 'node:zlib';
import { type Bytes, IS_LINK, Refusal } from '../items';
import type { ArchiveBudget } from '../limits';
import type { SevenZipMessage, SevenZipTask } from './seven-zip-worker';
import { type Entry, IS_DAMAGED, IS_ENCRYPTED } from './tree';

/** With a password given, 7-Zip never asks for one. */
const OPTIONS = ['-p-', '-sccUTF-8', '-bsp0'];

/** An entry of 7-Zip's technical listing, such as `{ Path: 'a.py', Size: '12' }`. */
type Listed = Record<string, string | undefined>;

/** The content of a compressed stream, such as the tar in a `.tar.xz`. */
export function decompress(bytes: Bytes, type: string, budget: ArchiveBudget): Readable {
  return Readable.from(outputOf(bytes, ['e', '-so', `-t${type}`], budget));
}

/** Its files are compressed as one, so all are unpacked at once, if their sizes fit the budget. */
export async function list7z(bytes: Bytes, budget: ArchiveBudget): Promise<Entry[]> {
  const listing = await listingOf(bytes, budget);
  if (listing.some(({ Encrypted }) => Encrypted === '+')) throw new Refusal(IS_ENCRYPTED);
  const total = listing.reduce((sum, { Size }) => sum + Number(Size), 0);
  budget.expectBytes(total);

  const unpacked = Buffer.alloc(total);
  let filled = 0;
  for await (const chunk of outputOf(bytes, ['e', '-so', '-t7z'], budget)) {
    budget.spendBytes(chunk.length);
    unpacked.set(chunk, filled);
    filled += chunk.length;
  }
  if (filled !== total) throw new Refusal(IS_DAMAGED);

  let start = 0;
  return listing.map((one) => entryOf(one, unpacked.subarray(start, (start += Number(one.Size)))));
}

async function listingOf(bytes: Bytes, budget: ArchiveBudget): Promise<Listed[]> {
  const listing: Listed[] = [];
  const input = Readable.from(outputOf(bytes, ['l', '-slt', '-ba', '-t7z'], budget));
  try {
    for await (const line of createInterface({ input })) {
      const [, key, value] = /^(\w+) = (.*)$/s.exec(line) ?? [];
      if (key === 'Path') {
        budget.spendEntries(1);
        listing.push({});
      }
      const entry = listing.at(-1);
      if (key && entry) entry[key] = value;
    }
  } finally {
    input.destroy();
  }
  return listing;
}

function entryOf({ Path: name = '', Attributes = '', CRC }: Listed, content: Buffer): Entry {
  if (CRC && crc32(content) !== parseInt(CRC, 16)) throw new Refusal(IS_DAMAGED);
  // Windows's attributes come in capitals, and then any Unix mode, as in `A lrwxrwxrwx`.
  if (/^[A-Z]*L|(^| )l\S{9}/.test(Attributes)) return { kind: 'unreadable', name, reason: IS_LINK };
  if (/^[A-Z]*D/.test(Attributes)) return { kind: 'folder', name };
  return { kind: 'file', name, size: content.length, read: async () => content };
}

/** What 7-Zip prints for a command. It rejects unless that ends well. */
async function* outputOf(
  bytes: Bytes,
  args: string[],
  budget: ArchiveBudget,
): AsyncGenerator<Buffer> {
  budget.expectBytes(bytes.size);
  const archive = new Uint8Array(bytes.slice(0, bytes.size));
  const task: SevenZipTask = { archive, args: [...args, ...OPTIONS], mostBytes: budget.bytesLeft };
  const entry = join(__dirname, `seven-zip-worker${extname(__filename)}`);
  const register = join(__dirname, '../../../scripts/register.js');
  const worker = new Worker(entry, {
    workerData: task,
    transferList: [archive.buffer],
    execArgv: entry.endsWith('.ts') ? ['--require', register] : [],
  });
  // An error that comes once nobody reads must not end the process.
  worker.on('error', () => {});
  const ended = new AbortController();
  worker.once('exit', () => ended.abort());
  try {
    for await (const [sent] of on(worker, 'message', { signal: ended.signal })) {
      const message = sent as SevenZipMessage;
      if (!('status' in message)) yield Buffer.from(message.buffer);
      else if (message.status === 0) return;
      else throw new Refusal(/Wrong password/.test(message.errors) ? IS_ENCRYPTED : IS_DAMAGED);
    }
  } finally {
    await worker.terminate();
  }
}
