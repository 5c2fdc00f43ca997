import { readFileSync } from 'node:fs';
import type { CachedOutcomes, OutcomeStore } from '../engine/cache';
import { engineId } from '../system/engine-id';
import { hashOf } from '../system/hash';
import type { OutFolder } from './out-folder';

/** The name of what a folder of the cache has on one student's submission. */
export function entryName(folder: string, id: string, submission: string | null): string {
  return `${folder}/${hashOf([id, submission])}.json`;
}

/** Cached outcomes, one file for each submission, so a stopped run loses only the unfinished. */
export class Cache implements OutcomeStore {
  /** How many cases were run, not read from the cache, over all submissions. */
  casesRun = 0;
  readonly engine = hashOf([engineId(), process.version]);

  constructor(
    private readonly out: OutFolder,
    readonly use: { read: boolean; write: boolean },
  ) {}

  async withEntry<T>(key: unknown, use: (cached: CachedOutcomes) => Promise<T>): Promise<T> {
    const name = `.cache/${hashOf([this.engine, key])}.json`;
    const cached = (this.use.read && this.read<CachedOutcomes>(name)) || { cases: {} };
    const before = new Set(Object.values(cached.cases));
    try {
      return await use(cached);
    } finally {
      const added = Object.values(cached.cases).filter((outcome) => !before.has(outcome)).length;
      this.casesRun += added;
      if (added > 0) this.write(name, cached);
    }
  }

  write(name: string, entry: unknown): void {
    if (!this.use.write) return;
    const json = JSON.stringify(entry);
    this.out.write(name, `${hashOf(json)}\n${json}`);
  }

  keepOnly(folder: string, names: Set<string>): void {
    if (this.use.write) this.out.keepOnly(folder, (name) => names.has(`${folder}/${name}`));
  }

  /** A damaged entry counts as a cache miss. */
  read<Entry>(name: string): Entry | undefined {
    try {
      const [checksum, json] = readFileSync(this.out.path(name), 'utf8').split('\n');
      return checksum === hashOf(json) ? (JSON.parse(json ?? '') as Entry) : undefined;
    } catch {
      return undefined;
    }
  }
}
