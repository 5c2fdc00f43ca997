// Cuts an instructor's code down to the visible tests and the code that they refer to by name.

import { posix } from 'node:path';
import type { TextFile } from '../../model/exercise';
import { unixLines } from '../../system/decode';
import { parse } from '../parser';
import { mentionsOf } from './mentions';
import {
  type ExcerptDialect,
  InseparableTests,
  type KnownTest,
  type Piece,
  piece,
  UntracedTest,
} from './piece';
import { writeKept } from './write';

export { wordsIn } from './mentions';
export { type ExcerptDialect, InseparableTests, type KnownTest, UntracedTest } from './piece';

export interface FileToExcerpt extends TextFile {
  /** The tests that the file may define. */
  tests: KnownTest[];
  /** The test runner loads the file, so it is kept even if no code refers to it. */
  isEntry?: boolean;
  /** Some hidden tests may have come from imports that were already removed. */
  isPartial?: boolean;
  /** Other names that code may know the file by. */
  aliases?: string[];
  /** What is kept stays on the line where it was. */
  keepsLines?: boolean;
}

/** Whether visible or hidden code in other files uses a name. */
export type OutsideUses = Record<'visible' | 'hidden', (name: string) => boolean>;

interface ParsedFile {
  original: FileToExcerpt;
  dialect: ExcerptDialect;
  root: Piece;
}

/** Leaves out the files that nothing needs. Throws InseparableTests. */
export async function excerpt(
  originals: FileToExcerpt[],
  outside: OutsideUses,
  dialectOf: (path: string) => ExcerptDialect | undefined,
): Promise<TextFile[]> {
  const files = await Promise.all(originals.map((one) => parseOriginal(one, dialectOf(one.path))));

  const holdsHidden = (each: Piece): boolean =>
    each.kept === 'never' || each.inner.some(holdsHidden);
  // Hidden tests share the visible tests' set-up, but may not use every variable that it fills.
  const isFrame = (each: Piece): boolean => each.kept === 'always' && each.inner.length > 0;
  const secret = select(
    files,
    (each, { names }) => holdsHidden(each) || isFrame(each) || isNamed(each, names, outside.hidden),
  );

  const { taken } = select(files, (each, { names }, { isEntry }) => {
    if (each.kept === 'always' || each.kept === 'never') return each.kept === 'always';
    if (isNamed(each, names, isEntry ? () => false : outside.visible)) return true;
    return each.kept === 'unless-secret' && !isNamed(each, secret.names, outside.hidden);
  });
  refuseUntraced(files, taken);

  return files
    .filter(({ root }) => taken.has(root))
    .map(({ original, root, dialect }) => ({
      path: original.path,
      text: writeKept(root, taken, dialect, original.keepsLines),
    }));
}

function refuseUntraced(files: ParsedFile[], taken: Set<Piece>): void {
  const removedTests = (each: Piece): KnownTest[] => [
    ...(taken.has(each) ? [] : (each.hides ?? [])),
    ...each.inner.flatMap(removedTests),
  ];
  const gone = new Set(files.flatMap(({ root }) => removedTests(root)).map(({ name }) => name));
  for (const { path, tests, isEntry, isPartial } of files.map(({ original }) => original)) {
    const untraced = tests.find(({ name, hidden }) => hidden && !gone.has(name));
    if (isEntry && !isPartial && untraced) throw new UntracedTest(1, untraced, path);
  }
}

function isNamed(each: Piece, names: Set<string>, outside: (name: string) => boolean): boolean {
  return each.names.some((name) => names.has(name) || outside(name));
}

interface Selection {
  taken: Set<Piece>;
  /** Every name that the selected pieces mention. */
  names: Set<string>;
}

/** Selects the pieces that `wants` accepts, and repeats until the selection stops growing. */
function select(
  files: ParsedFile[],
  wants: (piece: Piece, soFar: Selection, file: FileToExcerpt) => boolean,
): Selection {
  const soFar: Selection = { taken: new Set(), names: new Set() };
  const visit = (each: Piece, file: ParsedFile): void => {
    if (!soFar.taken.has(each)) {
      const candidates = each.isList ? each.inner : [each];
      if (!candidates.some((one) => wants(one, soFar, file.original))) return;
      soFar.taken.add(each);
      for (const name of mentionsOf(each, file.dialect)) soFar.names.add(name);
    }
    for (const inner of each.inner) visit(inner, file);
  };
  for (let size = -1; size < soFar.taken.size;) {
    size = soFar.taken.size;
    for (const file of files) visit(file.root, file);
  }
  return soFar;
}

async function parseOriginal(
  original: FileToExcerpt,
  dialect?: ExcerptDialect,
): Promise<ParsedFile> {
  const { path, text, tests, isEntry, aliases = [] } = original;
  const tree = dialect && (await parse(dialect.grammar, unixLines(text)));
  if (!dialect || !tree || tree.errors[0]) {
    throw new InseparableTests(tree?.errors[0]?.line ?? 1, undefined, path);
  }
  if (dialect.isWhole?.(path)) return { original, dialect, root: piece(tree.root, 'always') };
  let inner: Piece[];
  try {
    inner = dialect.pieces(tree.root, tests);
  } catch (error) {
    if (error instanceof InseparableTests) error.file = path;
    throw error;
  }

  const declared = inner.filter(({ node }) => !node.type.startsWith('import'));
  const types = declared.flatMap(({ node, names }) => (/class/.test(node.type) ? names : []));
  // Other files refer to a helper's declarations as members: `helper.name`.
  for (const each of isEntry ? [] : declared.flatMap((one) => (one.isList ? one.inner : one))) {
    each.names.push(...each.names.map((name) => `.${name}`));
  }
  const isLoaded = isEntry || dialect.implicitFiles?.includes(posix.basename(path));
  const names = [posix.parse(path).name, ...aliases, ...types];
  return { original, dialect, root: piece(tree.root, isLoaded ? 'always' : 'named', names, inner) };
}
