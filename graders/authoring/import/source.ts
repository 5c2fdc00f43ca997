// What is being imported: a folder, an archive or a single file, as a list of files.

import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve, sep } from 'node:path';
import type { ZodType } from 'zod';
import { Archives } from '../../intake/archives';
import { itemAt } from '../../intake/disk';
import { type File, type Item, Refusal } from '../../intake/items';
import { LIMITS, MB } from '../../intake/limits';
import { messageOf, UsageError } from '../../model/errors';
import { decodeLines } from '../../system/decode';
import { explainFileError, isClutter } from '../../system/files';

const MAX_FILES = 50_000;
/** As for any file of a course. */
const MAX_FILE_MB = 64;
const MAX_SETTINGS_MB = 4;
const ARCHIVE_START = ['PK', '\x1f\x8b'];
/** The hidden files that a format keeps settings in. */
const HIDDEN_SETTINGS = ['.github', '.timelimit', '.meta', '.exercism', '.docs', '.classpath'];

/** A file, or why it cannot be read, as the end of a sentence. */
type SourceEntry = Pick<File, 'size' | 'read'> | { reason: string };

export class ImportSource {
  /** The files' paths, with `/`, sorted by code unit. */
  paths: string[] = [];
  private root = '';
  private readonly entries = new Map<string, SourceEntry>();
  private readonly archives = new Archives(LIMITS);
  private bytesRead = 0;
  /** Whether the path is a single file, not a folder or an archive. */
  isSingleFile = false;

  private constructor(readonly path: string) {}

  /** Opens a source for reading, and closes it when `work` ends. */
  static async use<T>(path: string, work: (source: ImportSource) => Promise<T>): Promise<T> {
    const source = new ImportSource(path);
    try {
      await source.open().catch((error: unknown) => {
        if (error instanceof UsageError) throw error;
        throw new UsageError(`${path} ${whyUnreadable(error)}`);
      });
      source.enter('');
      return await work(source);
    } finally {
      source.archives.close();
    }
  }

  /** The file's or folder's name, without its extension. */
  get name(): string {
    const own = basename(resolve(this.path)).replace(/\.(zip|kpp|tgz|tar\.gz|json)$/i, '');
    return this.root.split('/').at(-2) ?? own;
  }

  /** Takes one folder, given with its trailing `/`, as the whole source. */
  enter(root: string): void {
    const inside = [...this.entries.keys()].filter((path) => path.startsWith(root));
    this.paths = inside.map((path) => path.slice(root.length)).sort();
    this.root = root;
  }

  /** Takes the folder that holds every file, if there is one, as the whole source. */
  enterWrapper(): this {
    const [folder] = /^(?!src\/)[^/]+\//.exec(this.paths[0] ?? '') ?? [];
    if (!folder || !this.paths.every((path) => path.startsWith(folder))) return this;
    this.enter(this.root + folder);
    return this.enterWrapper();
  }

  under(folder: string): string[] {
    return this.paths.filter((path) => path.startsWith(`${folder}/`));
  }

  has(path: string): boolean {
    return this.entries.has(this.root + path);
  }

  /** Whether the path is a link that was not followed, and so may hide a whole folder. */
  isUnreadable(path: string): boolean {
    return 'reason' in (this.entries.get(this.root + path) ?? {});
  }

  async bytes(path: string, maxMB = MAX_FILE_MB): Promise<Buffer> {
    const entry = this.entries.get(this.root + path) ?? { reason: 'is missing.' };
    if ('reason' in entry) throw this.problem(path, entry.reason);
    if (entry.size > maxMB * MB)
      throw this.problem(
        path,
        `is larger than the limit of ${maxMB} MB. Make it smaller, or take it out.`,
      );
    this.bytesRead += entry.size;
    if (this.bytesRead > LIMITS.unpackedMB * MB)
      throw this.problem(
        path,
        `goes past the limit of ${LIMITS.unpackedMB} MB for one import. Take some tests out.`,
      );
    return entry.read().catch((error: unknown) => {
      throw this.problem(path, whyUnreadable(error));
    });
  }

  async text(path: string): Promise<string> {
    return decodeLines(await this.bytes(path, MAX_SETTINGS_MB));
  }

  /** Parses the single file that was given, or else the only file called `name`. */
  async findJson(name: string): Promise<{ path: string; text: string; data: unknown } | undefined> {
    const [path, ...others] = this.paths.filter(
      (one) => this.isSingleFile || basename(one) === name,
    );
    if (path === undefined) return undefined;
    if (others.length > 0)
      throw new UsageError(
        `${this.path} holds ${others.length + 1} files named ${name}. Give one, such as ${path}.`,
      );
    const text = await this.text(path);
    if (text.trim() === '') throw this.problem(path, 'is empty. Get a fresh copy of it.');
    if (basename(path) !== name && !/\.json$/i.test(path) && !/^\s*[{[]/.test(text))
      return undefined;
    try {
      return { path, text, data: JSON.parse(text) };
    } catch (error) {
      const position = /position (\d+)/.exec(messageOf(error))?.[1];
      const line = position ? ` on line ${text.slice(0, Number(position)).split('\n').length}` : '';
      throw this.problem(
        path,
        `is not valid JSON${line}: ${messageOf(error)
          .replace(/ in JSON at .*|\s+/gs, ' ')
          .trim()}. Mend it, and import it again.`,
      );
    }
  }

  /** Validates the data of one of the files. Throws a UsageError that says where it fails. */
  validate<T>(path: string, data: unknown, schema: ZodType<T>, within: string[] = []): T {
    const result = schema.safeParse(data);
    if (result.success) return result.data;
    const [issue] = result.error.issues;
    const place = issue?.path.map((step) =>
      typeof step === 'number' ? `item ${step + 1}` : String(step),
    );
    const what = issue?.message
      .replace(/^Invalid input: /, '')
      .replace('received undefined', 'but it is missing');
    throw this.problem(
      path,
      `does not follow its format at ${[...within, ...(place ?? [])].join(' > ') || 'the top'}: ${what}. Mend it, and import it again.`,
    );
  }

  /** `reason` is the end of a sentence that starts with the file's name. */
  problem(path: string, reason: string): UsageError {
    const file = this.isSingleFile ? this.path : `${this.root}${path} in ${this.path}`;
    return new UsageError(`${file} ${reason}`);
  }

  private async open(): Promise<void> {
    const item = itemAt(this.path);
    if (item.kind === 'folder') {
      const root = realpathSync(this.path);
      this.addFolder(root, '', [root]);
    } else if (isArchive(item)) {
      this.addItems(await this.archives.open(item), '');
    } else {
      this.isSingleFile = true;
      this.add(item.name, item);
    }
  }

  /** Test groups often share files by links, which are followed as long as they stay inside. */
  private addFolder(folder: string, prefix: string, ancestors: string[]): void {
    for (const name of readdirSync(folder).filter(isWanted)) {
      const path = join(folder, name);
      const target = existsSync(path) ? realpathSync(path) : undefined;
      if (!target?.startsWith(`${ancestors[0]}${sep}`) || ancestors.includes(target)) {
        this.add(prefix + name, {
          reason:
            'is a link that leads nowhere, or out of the folder. Put the file itself in its place.',
        });
        continue;
      }
      const stats = statSync(target);
      if (stats.isDirectory()) this.addFolder(target, `${prefix}${name}/`, [...ancestors, target]);
      else if (stats.isFile())
        this.add(prefix + name, { size: stats.size, read: async () => readFileSync(target) });
    }
  }

  private addItems(items: Item[], prefix: string): void {
    for (const item of items.filter(({ name }) => isWanted(name))) {
      if (item.kind === 'folder') this.addItems(item.list(), `${prefix}${item.name}/`);
      else if (item.kind === 'file') this.add(prefix + item.name, item);
      else
        this.add(prefix + item.name, {
          reason:
            'is a link, or lies outside the archive. Unpack the archive, and import the folder.',
        });
    }
  }

  private add(path: string, entry: SourceEntry): void {
    if (this.entries.set(path, entry).size > MAX_FILES)
      throw new UsageError(
        `${this.path} holds more than ${MAX_FILES} files. Give the folder of one exercise.`,
      );
  }
}

function whyUnreadable(error: unknown): string {
  return error instanceof Refusal ? error.message : `cannot be read: ${explainFileError(error)}.`;
}

function isWanted(name: string): boolean {
  return !isClutter(name) || HIDDEN_SETTINGS.includes(name);
}

function isArchive(file: File): boolean {
  const bytes = file.open?.();
  try {
    return ARCHIVE_START.includes(bytes?.slice(0, 2).toString('latin1') ?? '');
  } finally {
    bytes?.close();
  }
}
