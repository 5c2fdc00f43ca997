// A notebook is plain Markdown. Each cell remembers how it was written, so that saving changes
// only what was edited. It is all JSON: an editor keeps each `layout` and hands it back untouched.

import type { Token } from 'markdown-it';
import type { RunnableCell } from '../model/notebook';
import {
  closed,
  ended,
  type Fence,
  joined,
  marginOf,
  newFence,
  splitLines,
  withLanguage,
  withText,
  writeFence,
} from './fence';

export interface Notebook {
  cells: Cell[];
  /** `lead` is a byte-order mark and any empty lines before the first cell. */
  layout?: { lead: string; newline: string };
}

export type Cell = ProseCell | CodeCell;

/** The Markdown between two code cells. */
export interface ProseCell {
  kind: 'prose';
  /** With LF between lines, and none after the last. */
  text: string;
  layout?: Spacing & { written: string };
}

export interface CodeCell extends RunnableCell {
  kind: 'code';
  layout?: Spacing & {
    fence: string;
    code: Fence;
    golden?: { gap: string; fence: Fence };
  };
}

interface Spacing {
  /** The cell's first line in the file as it was read, from 1, and the next cell's if there was one. */
  line: number;
  nextLine?: number;
  /** The empty lines after it. */
  after: string;
}

const BYTE_ORDER_MARK = '\ufeff';
/** CommonMark's HTML blocks, and what ends each. An empty line ends any other. */
const HTML_ENDS: [RegExp, string][] = [
  [/^<(pre|script|style|textarea)(?=[\s>])[^]*/i, '</$1>'],
  [/^<!--[^]*/, '-->'],
  [/^<\?[^]*/, '?>'],
  [/^<!\[CDATA\[[^]*/, ']]>'],
  [/^<![a-z][^]*/i, '>'],
];
const isBlank = (line: string): boolean => /^[ \t]*[\r\n]*$/.test(line);

export function parseNotebook(source: string): Notebook {
  const mark = source.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  const lines = splitLines(source.slice(mark.length));
  const cells: Cell[] = [];
  let lead = mark;
  let next = 0;

  const add = (cell: Cell): void => {
    const previous = cells.at(-1)?.layout;
    if (previous) previous.nextLine = cell.layout?.line;
    cells.push(cell);
  };
  const takeBlanks = (): string => {
    const start = next;
    while (next < lines.length && isBlank(lines[next] as string)) next++;
    return lines.slice(start, next).join('');
  };
  const takeProse = (until: number): void => {
    if (next >= until) return;
    const start = next;
    for (next = until; isBlank(lines[next - 1] as string);) next--;
    const written = lines.slice(start, next).join('');
    const layout = { line: start + 1, written, after: takeBlanks() };
    add({ kind: 'prose', text: textOf(written), layout });
  };

  lead += takeBlanks();
  const tokens = markdownTokens(lines.join(''));
  for (const [index, token] of tokens.entries()) {
    const words = wordsOf(token);
    if (!words.includes('kata')) continue;
    const [start, end] = token.map as [number, number];
    takeProse(start);

    const follower = tokens[index + 1];
    const gap = lines.slice(end, follower?.map?.[0]).join('');
    const hasGolden = follower && isGolden(follower) && /^[>\s]*$/.test(gap);
    const golden = hasGolden ? { gap, fence: fenceOf(follower, lines) } : undefined;
    next = hasGolden ? (follower.map as [number, number])[1] : end;

    const code = fenceOf(token, lines);
    const fence = words[0] === 'kata' ? '' : (words[0] as string);
    const layout = { line: start + 1, fence, code, ...(golden && { golden }), after: takeBlanks() };
    add({
      kind: 'code',
      fence,
      text: code.text,
      ...(golden && { golden: golden.fence.text }),
      layout,
    });
  }
  takeProse(lines.length);
  return { cells, layout: { lead, newline: /\r\n?|\n/.exec(source)?.[0] ?? '\n' } };
}

/** Cells may have been edited, moved, removed, or added with no `layout`. */
export function serializeNotebook({ cells, layout }: Notebook): string {
  const { lead, newline } = layout ?? { lead: '', newline: '\n' };
  let written = '';
  let isProseChanged = false;
  for (const [index, cell] of cells.entries()) {
    const follower = cells[index + 1];
    const nextLine = follower && (follower.layout?.line ?? NaN);
    const isInPlace = cell.layout !== undefined && cell.layout.nextLine === nextLine;
    let text =
      cell.kind === 'code' ? writeCode(cell, newline, isInPlace) : writeProse(cell, newline);
    let after = cell.layout?.after ?? '';
    if (!isInPlace) [text, after] = [ended(text, newline), follower ? ended(after, newline) : ''];

    if (cell.kind === 'code') isProseChanged = false;
    else isProseChanged ||= !isInPlace || text !== cell.layout?.written;
    written += text;
    if (isProseChanged && follower?.kind === 'code')
      written += closerBefore(follower, written, after, newline);
    written += after;
  }
  return lead + written;
}

/** The line that ends a fence or an HTML block which the prose leaves open, and which would take in the cell. */
function closerBefore(cell: CodeCell, before: string, gap: string, newline: string): string {
  const fence = cell.layout?.code ?? newFence(`${cell.fence} kata`, newline);
  const lines = [...splitLines(before + gap), ended(fence.open, newline)];
  const open = markdownTokens(lines.join('')).find(
    ({ type, map }) =>
      (type === 'fence' || type === 'html_block') &&
      map?.[1] === lines.length &&
      map[0] < lines.length - 1,
  );
  if (!open) return '';
  if (open.type === 'fence') return closed({ ...fenceOf(open, lines), close: '' }, newline).close;
  const html = open.content.trimStart();
  const [start, end] = HTML_ENDS.find(([start]) => start.test(html)) ?? [/^[^]*/, ''];
  return (marginOf(fence) + html.replace(start, end)).trimEnd() + newline;
}

export function codeCells({ cells }: Notebook): CodeCell[] {
  return cells.filter((cell) => cell.kind === 'code');
}

/** A sentence for each `output` fence that follows no cell, and so is compared with nothing. */
export function strayGoldens({ cells }: Notebook): { line: number; message: string }[] {
  const message =
    'This output fence is not right after a kata cell, so nothing is compared with it.';
  return cells
    .filter((cell) => cell.kind === 'prose')
    .flatMap(({ text, layout }) =>
      markdownTokens(text)
        .filter(isGolden)
        .map(({ map }) => ({ line: (layout?.line ?? 1) + (map?.[0] ?? 0), message })),
    );
}

/** The cell with an outcome's `output` as its golden, or with none. */
export function withGolden(cell: CodeCell, output: string | undefined): CodeCell {
  return { ...cell, golden: output && textOf(output) };
}

function writeProse({ text, layout }: ProseCell, newline: string): string {
  const written = layout?.written;
  if (written !== undefined && textOf(written) === text.replace(/\r\n?/g, '\n')) return written;
  const ending = written === undefined ? newline : (/(\r\n?|\n)$/.exec(written)?.[0] ?? '');
  return text.replace(/\r\n?|\n/g, newline) + ending;
}

function writeCode(cell: CodeCell, newline: string, isInPlace: boolean): string {
  // An editor can turn prose into code and leave it the old layout.
  const layout = cell.layout?.code && cell.layout;
  let code = layout?.code ?? newFence(`${cell.fence} kata`, newline);
  if (layout && layout.fence !== cell.fence) code = withLanguage(code, cell.fence);
  code = withText(code, cell.text, newline);
  const finish = (fence: Fence): string => writeFence(isInPlace ? fence : closed(fence, newline));
  if (cell.golden === undefined) return finish(code);

  const { gap, fence } = layout?.golden ?? {
    gap: marginOf(code).trimEnd() + newline,
    fence: newFence('output', newline, code),
  };
  const golden = finish(withText(fence, cell.golden, newline));
  return joined([ended(writeFence(closed(code, newline)), newline), gap, golden]);
}

function markdownTokens(source: string): Token[] {
  const MarkdownIt = require('markdown-it') as typeof import('markdown-it');
  // Only blocks matter, and inline parsing is most of the work.
  return new MarkdownIt('commonmark').disable('inline').parse(source, {});
}

function wordsOf({ type, info }: Token): string[] {
  return type === 'fence' ? info.trim().split(/\s+/) : [];
}

function isGolden(token: Token): boolean {
  return wordsOf(token).join(' ') === 'output';
}

function fenceOf({ map, content }: Token, lines: string[]): Fence {
  const [start, end] = map as [number, number];
  const bodyEnd = Math.min(start + 1 + splitLines(content).length, end);
  return {
    open: lines[start] as string,
    body: lines.slice(start + 1, bodyEnd).join(''),
    close: lines.slice(bodyEnd, end).join(''),
    text: textOf(content),
  };
}

function textOf(written: string): string {
  return written.replace(/\r\n?/g, '\n').replace(/\n$/, '');
}
