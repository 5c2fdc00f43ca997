import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type * as TreeSitter from 'web-tree-sitter';
import { GraderFault, messageOf } from '../model/errors';
import { compilePlainly } from './plain-wasm';
import { type LineRange, SyntaxNode, type SyntaxTree } from './tree';

// Work is counted, not timed, so every machine refuses the same texts. The parser reports after
// every hundred steps, but a lexer that scans the same stretch again and again takes no steps.
const MAX_HUNDREDS_OF_STEPS = 20_000;
const MAX_CHUNKS_READ = 40_000;
const CHUNK = 512;
const MAX_CHARACTERS = 2_000_000;

/** A submission's files are each read several times: to be built, outlined and compared. */
const RECENT_CHARACTERS = 60_000;

interface Parsed {
  tree: TreeSitter.Tree;
  copy?: { text: string; tree: SyntaxTree };
}

const recent = new Map<string, Parsed>();
let recentCharacters = 0;
let library: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<string, Promise<TreeSitter.Parser>>();

/**
 * The text's syntax tree as plain objects, or undefined if it takes too much work.
 * `disguised` is what the grammar reads instead: the same length, with syntax that it lacks masked.
 */
export async function parse(
  grammar: string,
  text: string,
  disguised = text,
): Promise<SyntaxTree | undefined> {
  return withTree(grammar, disguised, (parsed) => {
    if (parsed.copy?.text !== text) {
      const tree = withCursor(parsed, (cursor) =>
        copy(cursor, text, parsed.tree.rootNode.hasError),
      );
      parsed.copy = { text, tree };
    }
    return parsed.copy.tree;
  });
}

/** What `read` makes of the parser's own tree, which it must not keep. */
export function walk<T>(
  grammar: string,
  text: string,
  read: (cursor: TreeSitter.TreeCursor) => T,
): Promise<T | undefined> {
  return withTree(grammar, text, (parsed) => withCursor(parsed, read));
}

async function withTree<T>(
  grammar: string,
  text: string,
  use: (parsed: Parsed) => T,
): Promise<T | undefined> {
  if (text.length > MAX_CHARACTERS) return undefined;
  const parser = await parserFor(grammar);
  const key = `${grammar} ${text}`;
  if (!recent.has(key)) {
    const tree = parseWithinBounds(parser, text.replace(/\r(?!\n)/g, '\n'));
    if (!tree) return undefined;
    recent.set(key, { tree });
    recentCharacters += key.length;
  }
  try {
    return use(recent.get(key) as Parsed);
  } finally {
    for (const [oldest, { tree }] of recent) {
      if (recentCharacters <= RECENT_CHARACTERS) break;
      tree.delete();
      recent.delete(oldest);
      recentCharacters -= oldest.length;
    }
  }
}

function withCursor<T>({ tree }: Parsed, read: (cursor: TreeSitter.TreeCursor) => T): T {
  const cursor = tree.walk();
  try {
    return read(cursor);
  } finally {
    cursor.delete();
  }
}

function parseWithinBounds(parser: TreeSitter.Parser, text: string): TreeSitter.Tree | undefined {
  let [steps, chunks] = [0, 0];
  const isSpent = (): boolean => steps > MAX_HUNDREDS_OF_STEPS || chunks > MAX_CHUNKS_READ;
  const read = (offset: number): string => {
    chunks++;
    // A chunk must not end in the middle of a character.
    const end = offset + CHUNK + ((text.codePointAt(offset + CHUNK - 1) ?? 0) > 0xffff ? 1 : 0);
    return isSpent() ? '' : text.slice(offset, end);
  };
  const progressCallback = (): boolean => {
    steps++;
    return isSpent();
  };
  const parsed = parser.parse(read, null, { progressCallback });
  if (parsed && !isSpent()) return parsed;
  parsed?.delete();
  // Otherwise the next call would resume this text.
  parser.reset();
  return undefined;
}

/** Loads a grammar ahead of need. A failure shows when it is used. */
export function prepareParser(grammar: string): void {
  parserFor(grammar).catch(() => {});
}

function parserFor(grammar: string): Promise<TreeSitter.Parser> {
  const parser = parsers.get(grammar) ?? openParser(grammar);
  parsers.set(grammar, parser);
  return parser;
}

async function openParser(grammar: string): Promise<TreeSitter.Parser> {
  try {
    const { Language, Parser } = await (library ??= loadLibrary());
    const compiled = compilePlainly(readFileSync(grammarFile(grammar)));
    return new Parser().setLanguage(Language.loadSync(compiled));
  } catch (error) {
    const [cause] = messageOf(error).split('\n');
    throw new GraderFault(`The ${grammar} grammar did not load (${cause}). Reinstall Katabook.`);
  }
}

async function loadLibrary(): Promise<typeof TreeSitter> {
  const loaded = require('web-tree-sitter') as typeof TreeSitter;
  const core = compilePlainly(
    readFileSync(require.resolve('web-tree-sitter/web-tree-sitter.wasm')),
  );
  await loaded.Parser.init({
    instantiateWasm: (imports: WebAssembly.Imports, take: (...made: object[]) => void) =>
      take(new WebAssembly.Instance(core, imports), core),
  });
  return loaded;
}

function grammarFile(grammar: string): string {
  const name = `tree-sitter-${grammar}.wasm`;
  const built = join(__dirname, 'grammars', name);
  return existsSync(built) ? built : require.resolve(`@vscode/tree-sitter-wasm/wasm/${name}`);
}

/** Without recursion, so that no nesting overflows the stack. Comments are dropped. */
function copy(cursor: TreeSitter.TreeCursor, text: string, hasError: boolean): SyntaxTree {
  const lineAt = lineFinder(text);
  const errors: LineRange[] = [];
  const nodeAtCursor = (type: string, parent?: SyntaxNode): SyntaxNode => {
    const { startIndex: start, endIndex: end } = cursor;
    const span = { start, end, line: lineAt(start), endLine: lineAt(Math.max(start, end - 1)) };
    return new SyntaxNode(type, cursor.currentFieldName, span, text, parent);
  };
  const root = nodeAtCursor(cursor.nodeType);
  if (root.type === 'ERROR') errors.push(root.span);

  let parent: SyntaxNode | undefined = cursor.gotoFirstChild() ? root : undefined;
  while (parent) {
    const type = cursor.nodeType;
    if (hasError && (type === 'ERROR' || cursor.nodeIsMissing))
      errors.push(nodeAtCursor(type).span);
    if (!cursor.nodeIsNamed) {
      parent.tokens.push(type);
    } else if (!type.endsWith('comment')) {
      const node = nodeAtCursor(type, parent);
      parent.children.push(node);
      if (cursor.gotoFirstChild()) {
        parent = node;
        continue;
      }
    }
    while (parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      parent = parent.parent;
    }
  }
  // A missing token that the grammar hides, such as a line's end, has no node to point at.
  if (hasError && errors.length === 0)
    errors.push({ line: root.span.line, endLine: root.span.line });
  return { root, errors };
}

export function lineFinder(text: string): (offset: number) => number {
  const lines = new Uint32Array(text.length + 1);
  for (let offset = 0, line = 1; offset <= text.length; offset++) {
    lines[offset] = line;
    if (text[offset] === '\n' || (text[offset] === '\r' && text[offset + 1] !== '\n')) line++;
  }
  return (offset) => lines[offset] ?? 1;
}
