// Excerpts in whichever language a file's name says.

import { posix } from 'node:path';
import * as analysis from '../../../analysis/excerpt';
import { KNOWN_LANGUAGES } from '../../../languages';
import type { TextFile } from '../../../model/exercise';

export function excerpt(
  originals: analysis.FileToExcerpt[],
  outside: analysis.OutsideUses,
): Promise<TextFile[]> {
  return analysis.excerpt(originals, outside, dialectOf);
}

export function canExcerpt(path: string): boolean {
  return dialectOf(path) !== undefined;
}

export function pathOfTest(file: string, id: string): string[] {
  return dialectOf(file)?.pathOfTest(id) ?? [];
}

function dialectOf(path: string): analysis.ExcerptDialect | undefined {
  const language = KNOWN_LANGUAGES.find(({ extensions }) =>
    extensions.includes(posix.extname(path)),
  );
  return language?.authoring().excerpt;
}
