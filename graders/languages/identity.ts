import { posix } from 'node:path';
import { withoutExtension } from '../model/paths';
import type { Language } from './language';

/** Files of one name are versions of each other only if their extensions have the same role. */
export function roleOf(path: string, language: Language): string {
  return language.roleOf?.(posix.extname(path)) ?? '';
}

/** The same for two versions of one file, such as `Rook.ts` and `Rook.js`, but not for `list.c` and `list.h`. */
export function identityOf(path: string, language: Language): string {
  return `${withoutExtension(path)}:${roleOf(path, language)}`;
}
