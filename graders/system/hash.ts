import { createHash, type Hash } from 'node:crypto';

/** The SHA-256 of plain data, bytes included, whatever the order of its keys. */
export function hashOf(data: unknown): string {
  const hash = createHash('sha256');
  feed(hash, data);
  return hash.digest('hex');
}

// Every piece carries its kind and length, so that no two values run together into the same bytes.
function feed(hash: Hash, data: unknown): void {
  if (data instanceof Uint8Array) {
    hash.update(`bytes ${data.length} `).update(data);
  } else if (Array.isArray(data)) {
    hash.update(`list ${data.length} `);
    for (const item of data) feed(hash, item);
  } else if (typeof data === 'object' && data !== null) {
    const entries = Object.entries(data).filter(([, value]) => value !== undefined);
    entries.sort(([a], [b]) => (a < b ? -1 : 1));
    hash.update('object ');
    feed(hash, entries);
  } else {
    const text = String(data);
    hash.update(`${typeof data} ${text.length} ${text}`);
  }
}
