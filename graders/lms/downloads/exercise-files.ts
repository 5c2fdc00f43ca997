import { posix } from 'node:path';
import { languageOf } from '../../languages';
import type { Language } from '../../languages/language';
import type { Exercise } from '../../model/exercise';
import { withoutClutter } from '../../intake/collect';
import { isArchive, isSource } from '../../intake/file-kinds';
import { HandedFile } from '../../intake/handed-file';
import { type Item, peek } from '../../intake/items';
import { LIMITS } from '../../intake/limits';

/** The files that the exercise asks for, as far as names alone can find them. */
export class ExerciseFiles {
  readonly languages: { language: Language; files: string[] }[];

  constructor(readonly exercise: Exercise) {
    this.languages = Object.entries(exercise.languages).map(([id, { files }]) => ({
      language: languageOf(exercise, id),
      files,
    }));
  }

  /** Whether it is a source, in a known language or in one that the exercise defines. */
  isSource(name: string): boolean {
    const isIn = ({ language }: { language: Language }): boolean =>
      new HandedFile({ path: name }, language).extension !== '';
    return isSource(name) || this.languages.some(isIn);
  }

  /** The exercise's files that a file of this name could be. */
  namedLike(name: string): string[] {
    return this.languages.flatMap(({ language, files }) => {
      const file = new HandedFile({ path: name }, language);
      return file.extension === '' ? [] : files.filter((path) => file.isNamedLike(path));
    });
  }

  /** The exercise's files among the items, at any depth. An archive is not opened, and counts as holding them all. */
  among(items: Item[], depth = LIMITS.folderDepth): Set<string> {
    return new Set(
      withoutClutter(items).flatMap((item) => {
        if (item.kind === 'folder') return depth > 0 ? [...this.among(peek(item), depth - 1)] : [];
        if (isArchive(item.name)) return this.languages.flatMap(({ files }) => files);
        return this.namedLike(item.name);
      }),
    );
  }

  /** The one file that the exercise asks for in this source's language, if it asks for only one. */
  onlyFileFor(name: string): string | undefined {
    const extension = posix.extname(name).toLowerCase();
    const setup = this.languages.find(({ language }) => language.extensions.includes(extension));
    return setup?.files.length === 1 ? setup.files[0] : undefined;
  }
}
