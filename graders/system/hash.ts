import { createHash } from 'node:crypto';

const MOST_WAITING = 2 ** 14;

/** The SHA-256 of plain data, bytes included, whatever the order of its keys. */
export function hashOf(data: unknown): string {
  const hash = createHash('sha256');
  // A call of `update` costs more than the hashing of a short text.
  let waiting = '';
  // Every piece carries its kind and length, so that no two values run together into the same bytes.
  const feed = (piece: unknown): void => {
    if (piece instanceof Uint8Array) {
      hash.update(`${waiting}bytes ${piece.length} `).update(piece);
      waiting = '';
    } else if (Array.isArray(piece)) {
      waiting += `list ${piece.length} `;
      for (const item of piece) feed(item);
    } else if (typeof piece === 'object' && piece !== null) {
      const entries = Object.entries(piece).filter(([, value]) => value !== undefined);
      entries.sort(([a], [b]) => (a < b ? -1 : 1));
      waiting += 'object ';
      feed(entries);
    } else {
      const text = String(piece);
      waiting += `${typeof piece} ${text.length} ${text}`;
      if (waiting.length < MOST_WAITING) return;
      hash.update(waiting);
      waiting = '';
    }
  };
  feed(data);
  return hash.update(waiting).digest('hex');
}
