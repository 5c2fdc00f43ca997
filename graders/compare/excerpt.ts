// Cutting texts down to what a person can read, without splitting a character.

import type { TextPlace } from '../model/result';

const WHOLE_LENGTH = 2000;
const CONTEXT_LINES = 5;
const CONTEXT_LENGTH = 400;
const QUOTE_LENGTH = 40;
/** No real character is longer than this many UTF-16 units. */
const LONGEST_CHARACTER = 64;

let segmenter: Intl.Segmenter | undefined;

/** Moves an offset back to the start of its grapheme cluster. */
export function snapToCharacter(text: string, offset: number): number {
  if (offset <= 0 || offset >= text.length) return Math.max(0, Math.min(offset, text.length));
  if (/^[ -~\n]{2}$/.test(text.slice(offset - 1, offset + 1))) return offset;
  let from = Math.max(0, offset - LONGEST_CHARACTER);
  // Flags are pairs of letters, so a row of them can only be read from its start.
  while (from > 0 && /[\udc00-\udfff]|\ud83c[\udde6-\uddff]/y.test(text.slice(from, from + 2))) {
    from--;
  }
  segmenter ??= new Intl.Segmenter('en');
  return from + segmenter.segment(text.slice(from, offset + 2)).containing(offset - from)!.index;
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

export function lineNumber(text: string, offset: number): number {
  let line = 1;
  for (let i = 0; i < offset; i++) if (text[i] === '\n') line++;
  return line;
}

export function shorten(text: string, length = WHOLE_LENGTH): string {
  return text.length <= length ? text : `${text.slice(0, snapToCharacter(text, length))}…`;
}

/** A short text for use in a sentence. */
export function quote(text: string): string {
  return `"${shorten(text, QUOTE_LENGTH).replaceAll('\n', '\\n')}"`;
}

/** A short text whole, or else the lines around an offset. Only the offset's own line is ever cut. */
export function excerpt(text: string, near: number): { text: string; place: TextPlace } {
  const offset = snapToCharacter(text, near);
  if (text.length <= WHOLE_LENGTH) return { text, place: { firstLine: 1, offset } };

  const earliest = snapToCharacter(text, offset - CONTEXT_LENGTH);
  let start = Math.max(lineStart(text, offset), earliest);
  for (let i = 0; i < CONTEXT_LINES && start > earliest; i++) {
    if (lineStart(text, start - 1) >= earliest) start = lineStart(text, start - 1);
  }
  const latest = snapToCharacter(text, offset + CONTEXT_LENGTH);
  const afterLine = (from: number): number => Math.min(lineEnd(text, from) + 1, text.length);
  let end = Math.min(afterLine(offset), latest);
  for (let i = 0; i < CONTEXT_LINES && end < latest; i++) {
    if (afterLine(end) <= latest) end = afterLine(end);
  }

  const place: TextPlace = { firstLine: lineNumber(text, start), offset: offset - start };
  if (start > 0) place.cutBefore = true;
  if (end < text.length) place.cutAfter = true;
  return { text: text.slice(start, end), place };
}
