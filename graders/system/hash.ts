import { createHash } from 'node:crypto';

/** The SHA-256 of plain data, bytes included, whatever the order of its keys. */
export function hashOf(data: unknown): string {
  const hash = createHash('sha256');
  // Every piece carries its kind and length, so that no two values run together into the same bytes.
  const feed = (piece: unknown): void => {
    if (piece instanceof Uint8Array) {
      hash.update(`bytes ${piece.length} `).update(piece);
    } else if (Array.isArray(piece)) {
      hash.update(`list ${piece.length} `);
      for (const item of piece) feed(item);
    } else if (typeof piece === 'object' && piece !== null) {
      const entries = Object.entries(piece).filter(([, value]) => value !== undefined);
      entries.sort(([a], [b]) => (a < b ? -1 : 1));
      hash.update('object ');
      feed(entries);
    } else {
      const text = String(piece);
      hash.update(`${typeof piece} ${text.length} ${text}`);
    }
  };
  feed(data);
  return hash.digest('hex');
}
