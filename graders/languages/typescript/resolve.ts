import { posix } from 'node:path';
import { type Alias, baseName, type ModuleFile, withoutExtension } from './program';

export interface Resolution {
  file: ModuleFile;
  /** The specifier as written leads to no file. */
  repaired: boolean;
}

/** A student wrote imports for the names as handed in, and the course for the exercise's names. */
const NAMINGS = ['shownAs', 'path'] as const;

/** The file of the submission that an import means. It never looks at the disk. */
export function resolveImport(
  files: ModuleFile[],
  importer: Pick<ModuleFile, 'path' | 'shownAs' | 'fromCourse' | 'aliases'>,
  specifier: string,
): Resolution | undefined {
  const written = specifier.replaceAll('\\', '/');
  const namings = importer.fromCourse ? NAMINGS.toReversed() : NAMINGS;
  const follow = (
    among: ModuleFile[],
    fold: (path: string) => string,
    alias?: string,
  ): ModuleFile | undefined => {
    for (const naming of namings) {
      const target = alias ?? posix.join(posix.dirname(importer[naming]), written);
      // Person.js beside Person.ts is the compiler's output, and must not become a second Person.
      const exact = !target.endsWith('.js') && among.find((file) => file[naming] === target);
      if (exact) return exact;
      for (const stem of [withoutExtension(target), posix.join(target, 'index')]) {
        const found = among.find((file) => fold(withoutExtension(file[naming])) === fold(stem));
        if (found) return found;
      }
    }
    return undefined;
  };

  const isRelative = /^\.\.?(\/|$)/.test(written);
  const aliased = targetsOf(importer.aliases, written)
    .filter((target) => target.startsWith('./'))
    .map((target) => posix.normalize(target));
  for (const alias of isRelative ? [...aliased, undefined] : aliased) {
    const file = follow(files, (path) => path, alias);
    if (file) return { file, repaired: false };
  }
  const others = files.filter((file) => file !== importer);
  const file =
    follow(others, (path) => path.toLowerCase()) ??
    byEnding(others, aliased[0] ?? written) ??
    byBaseName(others, aliased[0] ?? written);
  return file && { file, repaired: true };
}

/** For sources that were moved up out of a folder: `../src/store` and `@/store` mean `store/index.ts`. */
function byEnding(files: ModuleFile[], path: string): ModuleFile | undefined {
  if (!/^(\.\.|[@~#]?src|[@~#])(\/|$)/.test(path)) return undefined;
  const inner = path.replace(/^(\.\.(\/|$))*([@~#]\/)?([@~#]?src(\/|$))?/, '');
  const stems = [withoutExtension(inner), posix.join(inner, 'index')];
  return stems.flatMap((stem) => files.filter((file) => withoutExtension(file.path) === stem))[0];
}

export function targetsOf(aliases: Alias[], specifier: string): string[] {
  return aliases.flatMap(([pattern, target]) => {
    const match = new RegExp(pattern).exec(specifier);
    return match ? target.replace(/\$(\d)/g, (_, group) => match[group] ?? '') : [];
  });
}

function byBaseName(files: ModuleFile[], path: string): ModuleFile | undefined {
  const wanted = baseName(path).toLowerCase();
  const matches = files.filter((file) =>
    NAMINGS.some((naming) => baseName(file[naming]).toLowerCase() === wanted),
  );
  const stems = new Set(matches.map((file) => withoutExtension(file.path)));
  return stems.size === 1 ? matches[0] : matches.find((file) => file.primary);
}
