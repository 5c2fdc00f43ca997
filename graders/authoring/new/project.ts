// The files of a folder that an instructor already has, without what tools have added to it.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { unlikeliness } from '../../intake/clutter';
import { UsageError } from '../../model/errors';
import { decodeLines } from '../../system/decode';
import {
  byNaturalOrder,
  explainFileError,
  filesUnder,
  isClutter,
  isFile,
  isFolder,
} from '../../system/files';
import type { ImportSource } from '../import/source';
import { inScratchFolder, writeTree } from '../pack/files';

const MAX_ENTRIES = 5000;
const MAX_FILE_MB = 64;

export const STARTER_FOLDER = /^(starter|skeleton|template|handout)s?([\s_.-](code|files))?$/i;
const TEST_FOLDER = /^(tests?|specs?|__tests__)$/i;

/** Where Exercism keeps an exercise's settings, example and statement. */
const HIDDEN_FOLDERS = ['.meta', '.exercism', '.docs'];

/** Gives `work` an archive's files as a project. */
export function withUnpacked<T>(source: ImportSource, work: (project: Project) => T): Promise<T> {
  return inScratchFolder(async (folder) => {
    for (const path of source.paths.filter((one) => !source.isUnreadable(one)))
      writeTree(folder, [{ path, bytes: await source.bytes(path) }]);
    return work(new Project(source.path, [], folder));
  });
}

export class Project {
  /** The files' paths from the folder, with `/`. */
  readonly paths: string[] = [];
  /** The files of the hidden folders that a layout may read. */
  readonly hidden: string[] = [];
  /** Folders of build output, backups and the like. */
  readonly skipped: string[] = [];
  private readonly folder: string;
  private entries = 0;

  /** `excluded` are folders on disk, such as the course's own. A file stands for a folder with only that. */
  constructor(
    readonly from: string,
    private readonly excluded: string[],
    onDisk = from,
  ) {
    this.folder = isFile(onDisk) ? dirname(onDisk) : onDisk;
    if (isFile(onDisk)) this.paths.push(basename(onDisk));
    else this.walk([]);
    for (const name of HIDDEN_FOLDERS.filter((one) => isFolder(join(onDisk, one))))
      this.hidden.push(...filesUnder(join(onDisk, name)).map((path) => `${name}/${path}`));
  }

  has(path: string): boolean {
    return this.paths.includes(path) || this.hidden.includes(path);
  }

  text(path: string): string {
    return decodeLines(this.read(path));
  }

  read(path: string): Uint8Array {
    const file = join(this.folder, path);
    const { size } = attempt(file, () => statSync(file));
    if (size > MAX_FILE_MB * 1024 * 1024)
      throw new UsageError(`${file} is over the limit of ${MAX_FILE_MB} MB. Move it away.`);
    return attempt(file, () => readFileSync(file));
  }

  private walk(names: string[]): void {
    const folder = join(this.folder, ...names);
    const entries = attempt(folder, () => readdirSync(folder, { withFileTypes: true }));
    if ((this.entries += entries.length) > MAX_ENTRIES)
      throw new UsageError(
        `${this.from} holds more than ${MAX_ENTRIES} files. Give the folder of one assignment.`,
      );
    for (const entry of entries.sort((a, b) => byNaturalOrder(a.name, b.name))) {
      const { name } = entry;
      const [path, onDisk] = [[...names, name].join('/'), join(folder, name)];
      // Eclipse lists a project's jars in a hidden file.
      if ((isClutter(name) && name !== '.classpath') || this.excluded.includes(onDisk)) continue;
      if (isFile(onDisk)) this.paths.push(path);
      else if (entry.isDirectory() && !isByProduct(names, name, onDisk))
        this.walk([...names, name]);
      else this.skipped.push(`${path}/`);
    }
  }
}

function isByProduct(parents: string[], name: string, onDisk: string): boolean {
  if (isFile(join(onDisk, 'pyvenv.cfg'))) return true;
  // Among the sources, `build` or `out` is the name of a package.
  if (parents.some((parent) => parent === 'src' || TEST_FOLDER.test(parent))) return false;
  return unlikeliness([name]) > 0 && !TEST_FOLDER.test(name) && !STARTER_FOLDER.test(name);
}

function attempt<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read: ${explainFileError(error)}. Give the folder that holds the solution.`,
    );
  }
}
