import { isUtf8 } from 'node:buffer';
import type * as Iconv from 'iconv-lite';

export interface Decoded {
  /** Without a byte-order mark, and with its line endings as they were. */
  text: string;
  /** Set unless it was plain UTF-8. */
  encoding?: string;
  /** Why the text cannot be trusted, as the end of a sentence that starts with the file's name. */
  problem?: string;
}

const MARKED_UTF8 = 'UTF-8 with a byte-order mark';

/** As in YAML and JSON, a file's first bytes say it: a byte-order mark, or the zeros of UTF-16. */
const STARTS: [RegExp, string][] = [
  [/^efbbbf/, MARKED_UTF8],
  [/^(fffe|((?!00)..00){2})/, 'UTF-16LE'],
  [/^(feff|(00(?!00)..){2})/, 'UTF-16BE'],
];

/**
 * Reads a file that a person saved, in one of the encodings that the manual names, or in the one
 * that it `declared`. It is not for what a program prints or writes, which is always UTF-8.
 */
export function decodeText(bytes: Uint8Array, declared?: string): Decoded {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const stated =
    STARTS.find(([start]) => start.test(buffer.toString('hex', 0, 4)))?.[1] ?? declared;
  if (stated === undefined && isUtf8(buffer)) return { text: buffer.toString() };

  // Slow to load, and rarely needed.
  const iconv = require('iconv-lite') as typeof Iconv;
  const encoding = stated ?? 'Windows-1252';
  const label: string = encoding === MARKED_UTF8 ? 'UTF-8' : encoding;
  if (!iconv.encodingExists(label)) {
    const problem = `declares the encoding ${encoding}, which Katabook cannot read. Save it as UTF-8.`;
    return { text: buffer.toString(), problem };
  }
  const problem = stated === undefined || label === 'UTF-8' ? strayByteIn(buffer) : undefined;
  return { text: iconv.decode(buffer, label), encoding, ...(problem && { problem }) };
}

/** A file that is UTF-8 only in part would be misread in any one encoding. */
function strayByteIn(buffer: Buffer): string | undefined {
  const bytes = buffer.toString('latin1');
  let [hasUtf8, stray] = [false, -1];
  for (const { 0: run, index } of bytes.matchAll(/[\x80-\xff]+/g)) {
    if (isUtf8(buffer.subarray(index, index + run.length))) hasUtf8 = true;
    else if (stray === -1) stray = index;
    if (!hasUtf8 || stray === -1) continue;
    const [before = ''] = buffer.toString('utf8', stray).split('\uFFFD', 1);
    const byte = buffer[stray + Buffer.byteLength(before)] ?? 0;
    const line = unixLines(bytes.slice(0, stray)).split('\n').length;
    return `is UTF-8 only in part: the byte 0x${byte.toString(16).toUpperCase()} on line ${line} is from another encoding. Type that character again, and save the file as UTF-8.`;
  }
  return undefined;
}

export function unixLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** As `decodeText`, with every line ending in LF. */
export function decodeLines(bytes: Uint8Array): string {
  return unixLines(decodeText(bytes).text);
}
