import { createHash } from 'node:crypto';

/** Short pieces are buffered, since each update is a call into native code. */
const BUFFER_CHARS = 16_384;

/** The SHA-256 of plain data, bytes included, whatever the order of its keys. */
export function hashOf(data: unknown): string {
  const hash = createHash('sha256');
  let pending = '';
  const flush = (): void => {
    hash.update(pending);
    pending = '';
  };
  // Every piece carries its kind and length, so that no two values run together into the same bytes.
  const feed = (piece: unknown): void => {
    if (piece instanceof Uint8Array) {
      pending += `bytes ${piece.length} `;
      flush();
      hash.update(piece);
    } else if (Array.isArray(piece)) {
      pending += `list ${piece.length} `;
      for (const item of piece) feed(item);
    } else if (typeof piece === 'object' && piece !== null) {
      const entries = Object.entries(piece).filter(([, value]) => value !== undefined);
      entries.sort(([a], [b]) => (a < b ? -1 : 1));
      pending += 'object ';
      feed(entries);
    } else {
      const text = String(piece);
      pending += `${typeof piece} ${text.length} ${text}`;
      if (pending.length > BUFFER_CHARS) flush();
    }
  };
  feed(data);
  flush();
  return hash.digest('hex');
}
