import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { inBatches } from '../system/group-by';
import { hashOf } from '../system/hash';
import type { Content } from '../system/write-atomically';
import type { Cache } from './cache';
import type { OutFolder } from './out-folder';

const NAME = '.cache/outputs.json';

/** A hash of a list as JSON, which is quicker than `hashOf`. The list may be too long for one text. */
export function digestOf(list: unknown[]): string {
  const hash = createHash('sha256');
  for (const some of inBatches(list)) hash.update(JSON.stringify(some));
  return hash.digest('hex');
}

/** Skips outputs whose inputs are unchanged, since rendering them all is most of a regrade. */
export class OutputWriter {
  private readonly before: Map<string, string>;
  private readonly now = new Map<string, string>();

  constructor(
    private readonly out: OutFolder,
    private readonly cache: Cache,
  ) {
    this.before = new Map(cache.use.read ? cache.read<[string, string][]>(NAME) : []);
  }

  /** Writes a file, unless the last run made it from the same `inputs` and it is unmodified. */
  writeIfChanged(name: string, inputs: string, content: () => Content): void {
    let entry = this.entryFor(name, inputs);
    if (entry !== this.before.get(name)) {
      this.out.write(name, content());
      entry = this.entryFor(name, inputs);
    }
    this.now.set(name, entry);
  }

  close(): void {
    this.cache.write(NAME, [...this.now]);
  }

  private entryFor(name: string, inputs: string): string {
    const file = statSync(this.out.path(name), { throwIfNoEntry: false });
    return hashOf(`${this.cache.engine} ${inputs} ${file?.size} ${file?.mtimeMs} ${file?.ctimeMs}`);
  }
}
