// From what one student handed in to their files.

import { listed } from '../model/listed';
import type { Submission } from '../model/submission';
import { explainFileError, isClutter } from '../system/files';
import { openArchive } from './archives';
import { clutterAmong } from './clutter';
import { isArchive, isBaggage, isSource, mayHoldWork } from './file-kinds';
import { type Barred, type File, type Item, peek, POINTS_OUTSIDE, Refusal } from './items';
import { Budget, LIMITS, MB } from './limits';

export type Contents = Pick<Submission, 'files' | 'notes' | 'problem'>;

/** Small files of other kinds are read too, since a person may say that one is the source. */
const OTHER_FILES = { count: 100, bytes: MB / 4 };
const ENVIRONMENT = /^(venv|virtualenv|env)$/i;

/** It never rejects: what stops it is the `problem`. Baggage alone is one, unless there is other work. */
export async function collect(items: Item[], hasOtherWork = false): Promise<Contents> {
  const collector = new Collector();
  try {
    await collector.addAll(items, { prefix: '', folders: 0, archives: 0 });
    return collector.contents(hasOtherWork);
  } catch (error) {
    return { files: [], notes: collector.notes, problem: (error as Error).message };
  }
}

/** A whole sentence on why the item at this path could not be read. */
export function explain(path: string, error: unknown): string {
  return error instanceof Refusal
    ? `${path} ${error.message}`
    : `${path} cannot be read: ${explainFileError(error)}. Mend that, and run this again.`;
}

/** Without what tools and systems leave in a folder, such as a virtual environment's parts. */
export function withoutClutter(items: Item[]): Item[] {
  const isEnvironment = items.some(marksEnvironment);
  const isToolsOwn = clutterAmong(isEnvironment ? ['here/pyvenv.cfg'] : []);
  return items.filter(({ kind, name }) => {
    if (name === '..' || name.includes('/')) return true;
    if (isClutter(name) || name === 'pyvenv.cfg') return false;
    if (kind === 'barred' && ENVIRONMENT.test(name)) return false;
    return kind === 'file' || !isToolsOwn(`here/${name}/`);
  });
}

function marksEnvironment(item: Item): boolean {
  if (item.name === 'pyvenv.cfg' || item.name === 'conda-meta') return true;
  return /^(bin|Scripts)$/.test(item.name) && peek(item).some(({ name }) => name === 'activate');
}

interface Place {
  /** Empty, or ending in a slash. */
  prefix: string;
  folders: number;
  archives: number;
  /** The archive that the prefix does not show. */
  within?: string;
}

/** Its message is a whole sentence. */
class Stop extends Error {}

class Collector {
  readonly notes: string[] = [];
  private readonly files = new Map<string, Buffer>();
  private readonly passedOver: string[] = [];
  private readonly budget = new Budget(LIMITS);
  private readonly counts = { items: 0, sourceBytes: 0, otherFiles: 0 };

  contents(hasOtherWork: boolean): Contents {
    const files = [...this.files].map(([path, bytes]) => ({ path, bytes }));
    if (this.passedOver.length === 0) return { files, notes: this.notes };
    const names = listed(this.passedOver);
    if (files.length > 0 || hasOtherWork)
      return { files, notes: [...this.notes, `Passed over what is not source code: ${names}`] };
    const problem = `No source code was handed in, only ${names}. Hand in the source files.`;
    return { files, notes: this.notes, problem };
  }

  async addAll(all: Item[], place: Place): Promise<void> {
    const items = withoutClutter(all);
    this.counts.items += items.length;
    if (this.counts.items > LIMITS.files) throw pastLimit(`${LIMITS.files} files and folders`);
    if (place.folders > LIMITS.folderDepth)
      throw pastLimit(`${LIMITS.folderDepth} folders inside each other`);
    for (const item of items) {
      const path = place.prefix + item.name.normalize('NFC');
      try {
        await this.add(item, path, place, items.length === 1);
      } catch (error) {
        if (error instanceof Stop) throw error;
        throw new Stop(explain(place.within ? `${path} in ${place.within}` : path, error));
      }
    }
  }

  private async add(item: Item, path: string, place: Place, alone: boolean): Promise<void> {
    // What is left of a name once an LMS's prefix is cut off can be this.
    if (item.name === '..') throw new Refusal(POINTS_OUTSIDE);
    if (item.kind === 'barred') return this.addBarred(item, path);
    if (item.kind === 'folder') {
      if (isCondaEnvironment(item)) return;
      const inside = { prefix: `${path}/`, folders: place.folders + 1 };
      return this.addAll(item.list(), { ...place, ...inside });
    }
    if (isArchive(item.name)) return this.addArchive(item, path, place, alone);
    return isSource(item.name) ? this.addSource(item, path) : this.addOther(item, path);
  }

  private addBarred({ name, reason, harmless }: Barred, path: string): void {
    if (mayHoldWork(name) || !harmless) throw new Refusal(reason);
    this.notes.push(`Left out ${path}, which is a link or a special file`);
  }

  /** An archive with nothing beside it is unpacked in its place, and any other under its name. */
  private async addArchive(file: File, path: string, place: Place, alone: boolean): Promise<void> {
    if (place.archives >= LIMITS.archiveDepth)
      throw pastLimit(`${LIMITS.archiveDepth} archives inside each other`);
    const archive = await openArchive(file, this.budget);
    try {
      this.notes.push(`Unpacked ${path}`);
      await this.addAll(archive.items, {
        ...place,
        ...(alone ? { within: path } : { prefix: `${path}/` }),
        archives: place.archives + 1,
      });
    } finally {
      archive.close();
    }
  }

  private async addSource(file: File, path: string): Promise<void> {
    if (file.size > LIMITS.sourceMB * MB) {
      throw new Refusal(
        `is larger than ${LIMITS.sourceMB} MB, the limit for reading a source file. Check that it is the right file.`,
      );
    }
    this.counts.sourceBytes += file.size;
    if (this.counts.sourceBytes > LIMITS.allSourcesMB * MB)
      throw pastLimit(`${LIMITS.allSourcesMB} MB of source files`);
    const bytes = await file.read();
    if (this.files.get(path)?.equals(bytes) === false)
      throw new Refusal('is there twice, with different contents. Keep only the right one.');
    this.files.set(path, bytes);
  }

  private async addOther(file: File, path: string): Promise<void> {
    const wanted =
      !isBaggage(file.name) &&
      file.size <= OTHER_FILES.bytes &&
      ++this.counts.otherFiles <= OTHER_FILES.count;
    const bytes = wanted ? await file.read().catch(() => undefined) : undefined;
    if (bytes) this.files.set(path, bytes);
    else this.passedOver.push(path);
  }
}

/** Unlike a virtual environment, it has links all over. Sources at its top make it a project. */
function isCondaEnvironment(folder: Item): boolean {
  const names = peek(folder).map(({ name }) => name);
  return names.includes('conda-meta') && !names.some(isSource);
}

function pastLimit(limit: string): Stop {
  return new Stop(`The work goes past the limit of ${limit}. Hand in only this exercise's files.`);
}
