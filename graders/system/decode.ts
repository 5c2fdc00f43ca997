import { isUtf8 } from 'node:buffer';
import type * as Iconv from 'iconv-lite';

/**
 * Reads a text file as any common editor saves it. `encoding` is set unless it was plain UTF-8.
 * A byte-order mark is removed, and line endings are kept.
 */
export function decodeText(bytes: Uint8Array): { text: string; encoding?: string } {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const order = utf16Order(buffer);
  if (order) {
    const units = Buffer.from(buffer.subarray(0, buffer.length - (buffer.length % 2)));
    const text = (order === 'BE' ? units.swap16() : units).toString('utf16le');
    return { text: text.replace(/^\uFEFF/, ''), encoding: `UTF-16${order}` };
  }
  const marked = buffer[0] === 0xef && buffer[1] === 0xbb && buffer[2] === 0xbf;
  if (marked) return { text: buffer.toString('utf8', 3), encoding: 'UTF-8 with a byte-order mark' };
  if (isUtf8(buffer)) return { text: buffer.toString('utf8') };

  // Slow to load, and rarely needed.
  const iconv = require('iconv-lite') as typeof Iconv;
  return { text: iconv.decode(buffer, 'windows-1252'), encoding: 'Windows-1252' };
}

/** Without a mark, UTF-16 shows in the zero byte that every ASCII character has on one side. */
function utf16Order(buffer: Buffer): 'LE' | 'BE' | undefined {
  if (buffer[0] === 0xff && buffer[1] === 0xfe) return 'LE';
  if (buffer[0] === 0xfe && buffer[1] === 0xff) return 'BE';
  if (buffer.length % 2 === 1 || !buffer.includes(0)) return undefined;
  let [little, big] = [0, 0];
  for (let at = 0; at < buffer.length; at += 2) {
    if (buffer[at] !== 0 && buffer[at + 1] === 0) little++;
    if (buffer[at] === 0 && buffer[at + 1] !== 0) big++;
  }
  // A stray NUL in a UTF-8 text must not be enough.
  const [most, fewest] = [Math.max(little, big), Math.min(little, big)];
  if (most < 2 || most < buffer.length / 8 || fewest > most / 4) return undefined;
  return little > big ? 'LE' : 'BE';
}

export function unixLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/** As `decodeText`, with every line ending in LF. */
export function decodeLines(bytes: Uint8Array): string {
  return unixLines(decodeText(bytes).text);
}
