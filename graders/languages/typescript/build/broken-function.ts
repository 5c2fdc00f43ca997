// Confines a syntax error to the function that it is in. A parser cannot be trusted near the
// error, so the function's extent is read from the indentation, and used only if the braces agree.

import { parse } from '../../../analysis/parser';
import type { SyntaxNode } from '../../../analysis/tree';
import { applyEdits, blank, lineStarts, placeOf } from './edits';
import { descendants } from './names';
import { HOOKS } from '../program';

const MAX_CANDIDATES = 12;
const MAX_CHARACTERS = 200_000;
export const COMMENTS_AND_STRINGS =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`/g;
const NEXT_DECLARATION = /^\s*(\}|[\w$#*][\w$#*\s]*(<.*>)?\(.*\{|(export|class|function)\b)/;

/** From a block's `{` to just past its `}`, or to where that should have been. */
interface Block {
  start: number;
  end: number;
}

/** The text with the function around `offset` emptied, so that calling it raises fault `index`. */
export async function withoutFunctionAt(
  text: string,
  offset: number,
  index: number,
): Promise<string | undefined> {
  if (text.length > MAX_CHARACTERS) return undefined;
  for (const block of blocksAround(text, offset)) {
    const fill = (body: string): string => {
      const breaks = blank(text.slice(block.start, block.end)).replaceAll(' ', '');
      return applyEdits(text, [{ ...block, text: `{ ${body} }${breaks}` }]);
    };
    const owner = await functionWithBody(fill(''), block.start);
    const call = `${HOOKS}.broken(${index})`;
    // Parameter properties are assigned right after `super`, or else before everything.
    if (owner) return fill(isDerivedConstructor(owner) ? `super(${call});` : `${call};`);
  }
  return undefined;
}

/** Innermost first. A block that lacks its `}` is noticed only after it, so those count too. */
function blocksAround(text: string, offset: number): Block[] {
  // A string keeps its first quote, so that its line keeps its indentation.
  const code = text.replace(COMMENTS_AND_STRINGS, (found) =>
    found.startsWith('/') ? blank(found) : `"${blank(found.slice(1))}`,
  );
  const starts = lineStarts(code);
  const lines = starts.map((start, index) => code.slice(start, starts[index + 1]).trimEnd());
  const last = placeOf(starts, offset).line - 1;
  const blocks: Block[] = [];
  for (let index = last; index >= 0 && blocks.length < MAX_CANDIDATES; index--) {
    const line = lines[index] as string;
    const lineStart = starts[index] as number;
    const block = line.endsWith('{')
      ? indentedBlock(lines, starts, index)
      : line.endsWith('}') && index === last && inlineBlock(line, lineStart);
    if (!block || block.start >= offset) continue;
    const { lowest, final } = braceDepths(code.slice(block.start, block.end));
    // Braces that close early may mean that the block, as indented, holds more than one function.
    if (lowest > 0 && (offset < block.end || final > 0)) blocks.push(block);
  }
  return blocks;
}

function indentedBlock(lines: string[], starts: number[], header: number): Block | undefined {
  const indentOf = (line: string): number => line.replaceAll('\t', '    ').search(/\S/);
  const opening = lines[header] as string;
  const indent = indentOf(opening);
  let after = header + 1;
  while (after < lines.length && (lines[after] === '' || indentOf(lines[after] as string) > indent))
    after++;

  const start = (starts[header] as number) + opening.length - 1;
  const next = lines[after];
  if (next !== undefined && indentOf(next) === indent && next.trimStart().startsWith('}')) {
    return { start, end: (starts[after] as number) + next.indexOf('}') + 1 };
  }
  const final = lines.findLastIndex((line, index) => index < after && line !== '');
  if (final === header || (next !== undefined && !NEXT_DECLARATION.test(next))) return undefined;
  return { start, end: (starts[final] as number) + (lines[final] as string).length };
}

function inlineBlock(line: string, lineStart: number): Block | undefined {
  const opening = /\)[^{]*\{/.exec(line);
  if (!opening) return undefined;
  return { start: lineStart + opening.index + opening[0].length - 1, end: lineStart + line.length };
}

/** `lowest` leaves the last character out. */
function braceDepths(block: string): { lowest: number; final: number } {
  let depth = 0;
  let lowest = 1;
  for (const { 0: brace, index } of block.matchAll(/[{}]/g)) {
    depth += brace === '{' ? 1 : -1;
    if (index < block.length - 1) lowest = Math.min(lowest, depth);
  }
  return { lowest, final: depth };
}

async function functionWithBody(text: string, start: number): Promise<SyntaxNode | undefined> {
  const tree = await parse('typescript', text);
  if (!tree) return undefined;
  const around = (node: SyntaxNode): boolean => node.span.start <= start && start < node.span.end;
  const body = [...descendants(tree.root, around)].find(
    (node) => node.type === 'statement_block' && node.span.start === start,
  );
  const owner = body?.parent;
  // Near an error, `if (x) {` can pass for a method.
  const isKeyword = /^(if|for|while|switch|catch|with)$/.test(owner?.field('name')?.text ?? '');
  return /function|method_definition/.test(owner?.type ?? '') && !isKeyword ? owner : undefined;
}

function isDerivedConstructor(owner: SyntaxNode): boolean {
  const heritage = owner.parent?.parent?.ofType('class_heritage')[0];
  const isDerived = heritage !== undefined && heritage.ofType('extends_clause').length > 0;
  return isDerived && owner.field('name')?.text === 'constructor';
}
