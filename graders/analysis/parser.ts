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
const RECENT_CHARACTERS = 120_000;

const recent = new Map<string, SyntaxTree>();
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
  if (text.length > MAX_CHARACTERS) return undefined;
  const parser = await parserFor(grammar);
  const key = `${grammar} ${text}${disguised}`;
  if (recent.has(key)) return recent.get(key);

  const parsed = parseWithinBounds(parser, disguised.replace(/\r(?!\n)/g, '\n'));
  if (!parsed) return undefined;
  const tree = copy(parsed, text);
  parsed.delete();
  recent.set(key, tree);
  recentCharacters += key.length;
  for (const oldest of recent.keys()) {
    if (recentCharacters <= RECENT_CHARACTERS) break;
    recent.delete(oldest);
    recentCharacters -= oldest.length;
  }
  return tree;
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
function copy(parsed: TreeSitter.Tree, text: string): SyntaxTree {
  const { hasError } = parsed.rootNode;
  const cursor = parsed.walk();
  const lineAt = lineFinder(text);
  const errors: LineRange[] = [];
  const nodeAtCursor = (parent?: SyntaxNode): SyntaxNode => {
    const { nodeType: type, nodeIsNamed: isNamed, startIndex: start, endIndex: end } = cursor;
    const span = { start, end, line: lineAt(start), endLine: lineAt(Math.max(start, end - 1)) };
    if (hasError && (type === 'ERROR' || cursor.nodeIsMissing)) errors.push(span);
    const role = isNamed ? cursor.currentFieldName : null;
    return new SyntaxNode(type, isNamed, role, span, text, parent);
  };

  const root = nodeAtCursor();
  let parent: SyntaxNode | undefined = cursor.gotoFirstChild() ? root : undefined;
  while (parent) {
    const node = nodeAtCursor(parent);
    if (!node.type.endsWith('comment')) {
      parent.parts.push(node);
      if (node.isNamed) parent.children.push(node);
      if (node.isNamed && cursor.gotoFirstChild()) {
        parent = node;
        continue;
      }
    }
    while (parent && !cursor.gotoNextSibling()) {
      cursor.gotoParent();
      parent = parent.parent;
    }
  }
  cursor.delete();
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
