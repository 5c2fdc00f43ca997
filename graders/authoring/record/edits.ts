// Changes to an instructor's text files that leave every other byte as it was.

import { decodeLines, decodeText } from '../../system/decode';
import { groupBy } from '../../system/group-by';

/** A file as it was read. */
export interface OriginalFile {
  /** On disk. */
  path: string;
  /** Undefined when there is no such file yet. */
  bytes?: Uint8Array;
  /** The text with LF line endings. Edits and parsers count offsets in this. */
  text: string;
}

export interface FileEdit {
  file: OriginalFile;
  start: number;
  end: number;
  text: string;
  /** It replaces the whole file, and its own line endings are to be kept. */
  verbatim?: boolean;
}

export function original(path: string, bytes: Uint8Array | undefined): OriginalFile {
  return { path, bytes, text: bytes ? decodeLines(bytes) : '' };
}

/** The new content of each file that the edits touch, by its path. */
export function applyEdits(edits: FileEdit[]): Map<string, Uint8Array> {
  const byPath = groupBy(edits, ({ file }) => file.path);
  return new Map(byPath.map((own) => [own[0].file.path, applyToFile(own)]));
}

function applyToFile(edits: FileEdit[]): Uint8Array {
  const [{ file, verbatim, text: whole }] = edits as [FileEdit];
  if (verbatim) return Buffer.from(whole);
  const { text: saved, encoding } = decodeText(file.bytes ?? new Uint8Array());
  const ending = /\r\n?|\n/.exec(saved)?.[0] ?? '\n';

  let [counted, at] = [0, 0];
  const advanceTo = (offset: number): string => {
    const from = at;
    for (; counted < offset; counted++) at += saved.startsWith('\r\n', at) ? 2 : 1;
    return saved.slice(from, at);
  };
  let result = '';
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    result += advanceTo(start) + text.replace(/\r?\n/g, ending);
    advanceTo(end);
  }
  return encodeLike(result + saved.slice(at), encoding);
}

/** Encodes a text in the file's encoding, or as UTF-8 if that cannot hold it. */
function encodeLike(text: string, encoding: string | undefined): Uint8Array {
  if (encoding === undefined) return Buffer.from(text);
  if (encoding.startsWith('UTF-8')) return Buffer.from(`\uFEFF${text}`);
  const iconv = require('iconv-lite') as typeof import('iconv-lite');
  const bytes = iconv.encode(text, encoding, { addBOM: encoding.startsWith('UTF-16') });
  return decodeText(bytes).text === text ? bytes : Buffer.from(`\uFEFF${text}`);
}
