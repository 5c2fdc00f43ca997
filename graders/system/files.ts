import { readdirSync, statSync, unlinkSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { messageOf, UsageError } from '../model/errors';

const CLUTTER = /^(\..*|__MACOSX|__pycache__|node_modules|Thumbs\.db|desktop\.ini|.*~)$/i;
const IN_USE = 'it is open in another program, such as Excel';

/** Whether a name is one that editors, tools or operating systems leave in folders. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

export function isFolder(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

/** It may be gone already. On Windows, `rmSync` of some versions of Node skips a path with an accent. */
export function removeFile(path: string): void {
  try {
    unlinkSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}

/** The path relative to the folder, with `/`. Undefined if it lies outside. */
export function pathWithin(folder: string, path: string): string | undefined {
  const inner = relative(folder, path);
  const isOutside = isAbsolute(inner) || inner.split(sep)[0] === '..';
  return isOutside ? undefined : inner.split(sep).join('/');
}

/** The folders in a folder, in order. None if it does not exist. */
export function foldersIn(folder: string): string[] {
  return namesIn(folder).filter((name) => isFolder(join(folder, name)));
}

/** The files under one of an instructor's folders, as paths with `/`, in order. */
export function filesUnder(folder: string, depth = 16): string[] {
  return namesIn(folder).flatMap((name) => {
    const path = join(folder, name);
    if (!isFolder(path)) return isFile(path) ? [name] : [];
    return depth === 0 ? [] : filesUnder(path, depth - 1).map((inner) => `${name}/${inner}`);
  });
}

/** Orders 2 before 10, the same way in every locale. */
export function byNaturalOrder(a: string, b: string): number {
  return byCodeUnits(naturalKey(a), naturalKey(b)) || byCodeUnits(a, b);
}

/** For a long sort, in which `byNaturalOrder` would make each key many times. */
export function naturalKey(text: string): string {
  return text.replace(/\d+/g, (digits) => digits.padStart(20, '0'));
}

export function byCodeUnits(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

/** Why a file could not be read or written, as the end of a sentence. */
export function explainFileError(error: unknown): string {
  const reasons: Record<string, string> = {
    ENOENT: 'it does not exist',
    EACCES: 'permission is denied',
    EPERM: process.platform === 'win32' ? `it is read-only, or ${IN_USE}` : 'permission is denied',
    EBUSY: IN_USE,
    EEXIST: 'a file is in the way',
    EISDIR: 'it is a folder',
    ENOTDIR: 'a part of its path is not a folder',
    ENOSPC: 'the disk is full',
    EROFS: 'the disk is read-only',
  };
  return reasons[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
}

/** `next` is a sentence on what the user can do. */
export function unwritable(path: string, error: unknown, next: string): UsageError {
  return new UsageError(`${path} cannot be written: ${explainFileError(error)}. ${next}`);
}

function namesIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  return readdirSync(folder)
    .filter((name) => !isClutter(name))
    .sort(byNaturalOrder);
}

function statOf(path: string): import('node:fs').Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}
