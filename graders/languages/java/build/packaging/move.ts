import { insert, replace, type Edit } from '../source/edits';
import type { Token } from '../source/tokens';
import type { Duplicate } from './duplicates';
import { declares, type JavaFile } from './file';

export interface Move {
  files: JavaFile[];
  /** The packages that the files declare, or that their imports expect them in. */
  packages: Set<string>;
  renamed: Duplicate[];
}

/** A class of the submission, written with its package. */
interface QualifiedName {
  tokens: Token[];
  /** After any renaming. */
  className: string;
}

/** Whether the file names a class in a way that needs a package: a static import, for one. */
export function needsNamedPackage(file: JavaFile, move: Move): boolean {
  return qualifiedNames(file, move).some((name) => !plainImportOf(name, file));
}

/** The edits that put a file into the package `home`, along with all that it refers to. */
export function moveInto(home: string, file: JavaFile, move: Move): Edit[] {
  const { packageLines, imports } = file.unit;
  const edits = packageLines.map(({ tokens }) => replace(tokens, ''));
  if (home) edits.push(insert(0, `package ${home};`));
  for (const { name, tokens } of imports) {
    if (name.endsWith('.*') && move.packages.has(name.slice(0, -2)))
      edits.push(replace(tokens, ''));
  }
  for (const name of qualifiedNames(file, move)) {
    const line = plainImportOf(name, file);
    edits.push(line ? replace(line, '') : replace(name.tokens, `${home}.${name.className}`));
  }
  return [...edits, ...renames(file, move)];
}

function qualifiedNames(file: JavaFile, { files, packages, renamed }: Move): QualifiedName[] {
  const { tokens } = file.unit;
  const roots = new Set([...packages].map((name) => name.split('.')[0]));
  return tokens.flatMap((first, start) => {
    if (!roots.has(first.text) || ['.', 'package'].includes(tokens[start - 1]?.text ?? ''))
      return [];
    for (
      let at = start + 2, prefix = first.text;
      tokens[at - 1]?.text === '.' && tokens[at];
      at += 2
    ) {
      const { text } = tokens[at]!;
      if (packages.has(prefix) && files.some((other) => declares(other, text))) {
        const duplicate = renamed.find(
          ({ file, type }) => file.packageName === prefix && type.name === text,
        );
        return [{ tokens: tokens.slice(start, at + 1), className: duplicate?.newName ?? text }];
      }
      prefix += `.${text}`;
    }
    return [];
  });
}

/** The import line that brings in just this class, which one package makes needless. */
function plainImportOf(name: QualifiedName, file: JavaFile): Token[] | undefined {
  const isJustThat = (line: Token[]): boolean =>
    line[1] === name.tokens[0] && line.length <= name.tokens.length + 2;
  return file.unit.imports.map(({ tokens }) => tokens).find(isJustThat);
}

function renames(file: JavaFile, { files, renamed }: Move): Edit[] {
  const { imports, tokens } = file.unit;
  const packageMeant = (className: string): string | undefined => {
    const single = imports.find(({ name }) => name.endsWith(`.${className}`));
    if (single) return single.name.slice(0, -className.length - 1);
    const homes = files
      .filter((other) => declares(other, className))
      .map((other) => other.packageName);
    if (homes.includes(file.packageName)) return file.packageName;
    return homes.find((home) => imports.some(({ name }) => name === `${home}.*`));
  };
  return renamed
    .filter((duplicate) => packageMeant(duplicate.type.name) === duplicate.file.packageName)
    .flatMap(({ type, newName }) =>
      tokens
        .filter(({ text }, index) => text === type.name && tokens[index - 1]?.text !== '.')
        .map((token) => replace([token], newName!)),
    );
}
