// Reads one student's folders and archives into a list of files.

import { languageOf } from '../languages';
import { isNotebook } from '../model/cells';
import { type BinaryFile, dataOf, type Exercise } from '../model/exercise';
import { listed } from '../model/listed';
import type { Submission } from '../model/submission';
import { explainFileError, isClutter } from '../system/files';
import { Archives } from './archives';
import { clutterAmong } from './clutter';
import { Mentions, withinDataLimits } from './data-limits';
import { isArchive, isBinary, isCompiled, isSource, mayHoldWork } from './file-kinds';
import { HandedFile, isNamedAs } from './handed-file';
import { type Unreadable, type File, type Item, peek, POINTS_OUTSIDE, Refusal } from './items';
import { LIMITS, MB } from './limits';
import { slimNotebook } from './notebooks';
import { Undecided } from './undecided';

export type CollectedFiles = Pick<
  Submission,
  'files' | 'attachments' | 'unread' | 'notes' | 'problem'
>;

/**
 * Small files of other kinds count among the `files`, since a person may say that one is the source.
 * Marks are tied to the hash of the `files`, so a change here would unsettle stored marks.
 */
const OTHER_FILES = { count: 100, bytes: MB / 4 };
const ENVIRONMENT = /^(venv|virtualenv|env)$/i;

/** Never rejects: any failure becomes the `problem`. So does a lack of code, unless there is other work. */
export async function collect(
  items: Item[],
  exercise?: Pick<Exercise, 'languages'>,
  hasOtherWork = false,
): Promise<CollectedFiles> {
  const setups = Object.values(exercise?.languages ?? {}).map(dataOf);
  const collector = new Collector(
    setups.flatMap(({ files, optional }) => [...files, ...optional]),
    notebooksWanted(exercise),
  );
  try {
    await collector.addAll(items, { prefix: '', folders: 0, archives: 0 });
    return await collector.contents(hasOtherWork);
  } catch (error) {
    return { files: [], notes: collector.notes, problem: (error as Error).message };
  } finally {
    collector.archives.close();
  }
}

/** Whether a notebook could be the work, given whether any source was handed in beside it. */
type NotebookTest = (path: string, hasSources: boolean) => boolean;

function notebooksWanted(exercise?: Pick<Exercise, 'languages'>): NotebookTest {
  if (!exercise) return (_, hasSources) => !hasSources;
  return (path, hasSources) =>
    Object.entries(exercise.languages).some(([id, { files, optional = [] }]) => {
      const file = new HandedFile({ path }, languageOf(exercise, id));
      const fits = (wanted: string): boolean => isNotebook(wanted) || file.isNamedLike(wanted);
      return file.isNotebook && (!hasSources || [...files, ...optional].some(fits));
    });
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
    if (kind === 'unreadable' && ENVIRONMENT.test(name)) return false;
    return kind === 'file' || !isToolsOwn(`here/${name}/`);
  });
}

function marksEnvironment(item: Item): boolean {
  if (item.name === 'pyvenv.cfg' || item.name === 'conda-meta') return true;
  return /^(bin|Scripts)$/.test(item.name) && peek(item).some(({ name }) => name === 'activate');
}

interface Nesting {
  /** Empty, or ending in a slash. */
  prefix: string;
  folders: number;
  archives: number;
  /** The archive that holds the item, if the prefix does not name it. */
  within?: string;
}

class Collector {
  readonly notes: string[] = [];
  readonly archives = new Archives(LIMITS);
  private readonly files = new Map<string, Buffer>();
  /** They are read last, once the sources have shown which of them the code names. */
  private readonly others = new Map<string, File>();
  private readonly unpacked = new Map<string, File>();
  private readonly counts = { items: 0, sourceBytes: 0, otherFiles: 0 };

  /** `named` is the exercise's files that are no sources. */
  constructor(
    private readonly named: string[],
    private readonly isWanted: NotebookTest,
  ) {}

  async contents(hasOtherWork: boolean): Promise<CollectedFiles> {
    const { notes, others } = this;
    await this.addLargeNotebooks();
    if (this.files.size === 0 && others.size > 0 && !hasOtherWork) {
      const problem = `No source code was handed in, only ${listed([...others.keys()])}. Hand in the source files.`;
      return { files: [], notes, problem };
    }
    const compiled = [...others.keys()].filter((path) => isCompiled(path) && !this.isNamed(path));
    if (compiled.length > 0) notes.push(`Passed over what is compiled: ${listed(compiled)}`);
    for (const path of compiled) others.delete(path);

    const files = [...this.files].map(([path, bytes]): BinaryFile => ({ path, bytes }));
    const mentions = new Mentions(() => [
      ...[...this.files].flatMap(([path, bytes]) => (isSource(path) ? bytes.toString() : [])),
      ...[...others.keys()].flatMap((path) => (this.isNamed(path) ? `"${path}"` : [])),
    ]);
    for (const [path, archive] of this.unpacked)
      if (mentions.has(path) || this.isNamed(path)) others.set(path, archive);
    const entries = [...others];
    const fitting = withinDataLimits(entries, mentions, ([path, { size }]) => ({ path, size }));

    const attachments: BinaryFile[] = [];
    const unread: string[] = [];
    for (const entry of entries) {
      const [path, file] = entry;
      const bytes = fitting.has(entry) ? await file.read().catch(() => undefined) : undefined;
      if (bytes) (this.isNamed(path) ? files : attachments).push({ path, bytes });
      else unread.push(path);
    }
    return {
      files,
      ...(attachments.length > 0 && { attachments }),
      ...(unread.length > 0 && { unread }),
      notes,
    };
  }

  /** Saved pictures make a notebook large, and its code is no less a source for that. */
  private async addLargeNotebooks(): Promise<void> {
    const hasSources = [...this.files.keys()].some((path) => isSource(path) && !isNotebook(path));
    for (const [path, file] of this.others) {
      if (!this.isWanted(path, hasSources) || !isNotebook(path) || this.isNamed(path)) continue;
      try {
        if (file.size > LIMITS.notebookMB * MB)
          throw new Refusal(
            `is larger than ${LIMITS.notebookMB} MB, the limit for a notebook. Clear its outputs, and save it again.`,
          );
        const bytes = Buffer.from(slimNotebook(await file.read()));
        await this.addSource({ ...file, size: bytes.length, read: async () => bytes }, path);
        this.others.delete(path);
      } catch (error) {
        throw error instanceof Undecided ? error : new Undecided(explain(path, error));
      }
    }
  }

  private isNamed(path: string): boolean {
    return this.named.some((wanted) => isNamedAs(path, wanted));
  }

  async addAll(all: Item[], place: Nesting): Promise<void> {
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
        if (error instanceof Undecided) throw error;
        throw new Undecided(explain(place.within ? `${path} in ${place.within}` : path, error));
      }
    }
  }

  private async add(item: Item, path: string, place: Nesting, alone: boolean): Promise<void> {
    // Cutting off an LMS's prefix can leave ".." as a name.
    if (item.name === '..') throw new Refusal(POINTS_OUTSIDE);
    if (item.kind === 'unreadable') return this.addUnreadable(item, path);
    if (item.kind === 'folder') {
      const items = item.list();
      if (isCondaEnvironment(items)) return;
      const inside = { prefix: `${path}/`, folders: place.folders + 1 };
      return this.addAll(items, { ...place, ...inside });
    }
    if (isArchive(item.name)) return this.addArchive(item, path, place, alone);
    const isPlainSource = isSource(item.name) && !isNotebook(item.name);
    return isPlainSource ? this.addSource(item, path) : this.addOther(item, path);
  }

  private addUnreadable({ name, reason, harmless }: Unreadable, path: string): void {
    if (mayHoldWork(name) || !harmless) throw new Refusal(reason);
    this.notes.push(`Left out ${path}, which is a link or a special file`);
  }

  /** An archive with nothing beside it is unpacked in its place, and any other under its name. */
  private async addArchive(
    file: File,
    path: string,
    place: Nesting,
    alone: boolean,
  ): Promise<void> {
    if (place.archives >= LIMITS.archiveDepth)
      throw pastLimit(`${LIMITS.archiveDepth} archives inside each other`);
    const items = await this.archives.open(file);
    this.notes.push(`Unpacked ${path}`);
    if (!alone) this.unpacked.set(path, file);
    await this.addAll(items, {
      ...place,
      ...(alone ? { within: path } : { prefix: `${path}/` }),
      archives: place.archives + 1,
    });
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
      !isBinary(file.name) &&
      file.size <= OTHER_FILES.bytes &&
      ++this.counts.otherFiles <= OTHER_FILES.count;
    const bytes = wanted ? await file.read().catch(() => undefined) : undefined;
    if (bytes) this.files.set(path, bytes);
    else this.others.set(path, file);
  }
}

/** A conda environment is skipped whole, since it is full of links. One with sources at its top is a project. */
function isCondaEnvironment(items: Item[]): boolean {
  const names = items.map(({ name }) => name);
  return names.includes('conda-meta') && !names.some(isSource);
}

function pastLimit(limit: string): Undecided {
  return new Undecided(
    `The work goes past the limit of ${limit}. Hand in only this exercise's files.`,
  );
}
