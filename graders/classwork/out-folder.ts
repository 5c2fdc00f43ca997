import { existsSync, readdirSync, readFileSync, rmdirSync } from 'node:fs';
import { join } from 'node:path';
import type * as z from 'zod';
import { UsageError } from '../model/errors';
import { isFile, isFolder, removeFile, unwritable } from '../system/files';
import { jsonInPieces } from '../system/json-pieces';
import { tryLock } from '../system/lock';
import { type Content, isTemporaryFile, rename, writeAtomically } from '../system/write-atomically';

export const SOURCES = '.cache/sources';
/** What `grade` was given. Unlike the cache, it cannot be made again. */
export const GIVEN = 'given';
export const WORK = `${GIVEN}/work`;

const MEND = 'Mend that, and the same command goes on from here.';

/** The folder that `grade` writes to. */
export class OutFolder {
  private unlock?: () => void;
  private isNew = false;

  constructor(readonly folder: string) {}

  path(name: string): string {
    return join(this.folder, name);
  }

  names(subfolder = '.'): string[] {
    return isFolder(this.path(subfolder)) ? readdirSync(this.path(subfolder)) : [];
  }

  /** Refuses a folder that has been used for another exercise. */
  requireExercise(stored: unknown, exercise: string): void {
    if (stored === exercise) return;
    throw new UsageError(
      `${this.folder} holds the results of ${stored}. Give ${exercise} its own --out.`,
    );
  }

  /** One of our own JSON files, if it is there. */
  readJson<Data>(name: string, schema: z.ZodType<Data>): Data | undefined {
    if (!isFile(this.path(name))) return undefined;
    try {
      return schema.parse(JSON.parse(readFileSync(this.path(name), 'utf8')));
    } catch {
      throw new UsageError(
        `${this.path(name)} is damaged, or in the format of a later Katabook. Restore it, upgrade Katabook, or use another --out.`,
      );
    }
  }

  writeJson(name: string, data: unknown): void {
    this.write(name, jsonInPieces(data));
  }

  write(name: string, content: Content): void {
    this.change(name, (path) => writeAtomically(path, content));
  }

  remove(name: string): void {
    this.change(name, removeFile);
  }

  /** Removes the other files of a subfolder. */
  keepOnly(subfolder: string, isKept: (name: string) => boolean): void {
    for (const name of this.names(subfolder)) if (!isKept(name)) this.remove(join(subfolder, name));
  }

  rename(name: string, to: string): void {
    this.change(name, (path) => rename(path, this.path(to)));
  }

  private change(name: string, action: (path: string) => void): void {
    try {
      action(this.path(name));
    } catch (error) {
      throw unwritable(this.path(name), error, MEND);
    }
  }

  /** Locks the folder, and removes what a killed run left half written. */
  claim(): void {
    this.isNew = !existsSync(this.folder);
    let lock;
    try {
      lock = tryLock(this.folder, 'lock');
    } catch (error) {
      throw unwritable(this.folder, error, MEND);
    }
    if ('heldBy' in lock) {
      const { pid, file } = lock.heldBy;
      throw new UsageError(
        `Another run (process ${pid}) is writing to ${this.folder}. Wait for it, or use another --out. If it is gone, delete ${file} there.`,
      );
    }
    this.unlock = lock.release;
    for (const subfolder of ['.', '.cache', SOURCES, 'feedback', GIVEN, WORK])
      this.keepOnly(subfolder, (name) => !isTemporaryFile(name));
  }

  /** A run that was refused leaves no empty folder behind. */
  release(): void {
    if (!this.unlock) return;
    this.unlock();
    for (const name of [WORK, GIVEN, ...(this.isNew ? ['.'] : [])])
      if (isFolder(this.path(name)) && this.names(name).length === 0) rmdirSync(this.path(name));
  }
}
