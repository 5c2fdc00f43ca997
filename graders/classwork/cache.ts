import { readFileSync } from 'node:fs';
import type { Knowledge } from '../grading/examine';
import type { KnowledgeStore } from '../grading/grader';
import { engineId } from '../system/engine-id';
import { hashOf } from '../system/hash';
import type { OutFolder } from './out-folder';

/** Findings by content, one file a submission, written as each ends: a stopped run loses only those under way. */
export class Cache implements KnowledgeStore {
  /** How many cases were run, over all submissions, rather than remembered. */
  casesRun = 0;
  readonly engine = hashOf([engineId(), process.version]);

  constructor(
    private readonly out: OutFolder,
    readonly use: { read: boolean; write: boolean },
  ) {}

  async remember<T>(facts: unknown, work: (known: Knowledge) => Promise<T>): Promise<T> {
    const name = `.cache/${hashOf([this.engine, facts])}.json`;
    const known = (this.use.read && this.read<Knowledge>(name)) || { parts: {} };
    const before = Object.keys(known.parts).length;
    try {
      return await work(known);
    } finally {
      const added = Object.keys(known.parts).length - before;
      this.casesRun += added;
      if (added > 0) this.write(name, known);
    }
  }

  write(name: string, entry: unknown): void {
    if (!this.use.write) return;
    const json = JSON.stringify(entry);
    this.out.write(name, `${hashOf(json)}\n${json}`);
  }

  keepOnly(folder: string, names: Set<string>): void {
    if (!this.use.write) return;
    for (const name of this.out.names(folder))
      if (!names.has(`${folder}/${name}`)) this.out.remove(`${folder}/${name}`);
  }

  /** An entry that is damaged in any way is only a miss. */
  read<Entry>(name: string): Entry | undefined {
    try {
      const [checksum, json] = readFileSync(this.out.path(name), 'utf8').split('\n');
      return checksum === hashOf(json) ? (JSON.parse(json ?? '') as Entry) : undefined;
    } catch {
      return undefined;
    }
  }
}
