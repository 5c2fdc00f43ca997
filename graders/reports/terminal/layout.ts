// Measuring and wrapping text in terminal columns. Colour is added afterwards.

import { eastAsianWidth } from 'get-east-asian-width';
import { createColors } from 'picocolors';
import { charactersOf, shorten } from '../characters';
import { defuseCommands, printable, printableLine } from '../printable';

export type Paint = (text: string) => string;

export interface DisplayOptions {
  width: number;
  color: boolean;
  /** Draws frames in ASCII, for a text that may be opened in the wrong encoding. */
  ascii?: boolean;
}

export interface Screen {
  width: number;
  ascii: boolean;
  colors: ReturnType<typeof createColors>;
}

/** No message is this long unless a student's program made it so. */
const LONGEST_TEXT = 4000;
const NARROWEST = 20;
/** Each of these characters takes one column. */
const PLAIN = /^[ -~]*$/;

export function screenOf({ width, color, ascii = false }: DisplayOptions): Screen {
  return {
    width: Math.max(NARROWEST, Math.floor(width) || 80),
    ascii,
    colors: createColors(color),
  };
}

/** The screen that remains after an `indent`. */
export function narrowed(screen: Screen): Screen {
  return { ...screen, width: screen.width - 2 };
}

export function widthOf(text: string): number {
  if (PLAIN.test(text)) return text.length;
  return charactersOf(text).reduce((width, character) => width + columnsOf(character), 0);
}

function columnsOf(character: string): number {
  if (character.length === 1 && character < '\x7f') return 1;
  if (/^\p{Emoji_Presentation}|^\p{Emoji}[\ufe0f\p{Emoji_Modifier}]/u.test(character)) return 2;
  const spacing = character.replace(/[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/gu, '');
  return [...spacing].reduce((width, each) => width + eastAsianWidth(each.codePointAt(0)!), 0);
}

export function pad(text: string, width: number, align: 'left' | 'right' = 'left'): string {
  const spaces = ' '.repeat(Math.max(0, width - widthOf(text)));
  return align === 'left' ? text + spaces : spaces + text;
}

/** Untrusted text as printable lines that fit, broken between words where possible. */
export function wrap(text: string, width: number, maxLines = Infinity): string[] {
  const lines = printable(shorten(text, LONGEST_TEXT))
    .split('\n')
    .flatMap((line) => wrapLine(line, width));
  return lines.length > maxLines ? [...lines.slice(0, maxLines), '…'] : lines;
}

function wrapLine(text: string, width: number): string[] {
  if (text.length <= width && PLAIN.test(text) && !text.startsWith('::')) return [text];
  const lines = [];
  let rest = charactersOf(text);
  for (;;) {
    // A break can bring a CI command to the start of a line.
    if (rest[0] === ':' && rest[1] === ':' && width > 3) rest.unshift('\\');
    let count = 0;
    for (let used = 0; count < rest.length; count++) {
      used += columnsOf(rest[count]!);
      if (used > width && count > 0) break;
    }
    if (count === rest.length) return [...lines, rest.join('')];
    const space = rest.lastIndexOf(' ', count);
    const end = space > count / 3 ? space : count;
    lines.push(defuseCommands(rest.slice(0, end).join('').trimEnd()));
    const next = rest.findIndex((character, i) => i >= end && character !== ' ');
    if (next < 0) return lines;
    rest = rest.slice(next);
  }
}

/** Untrusted names with commas between, however many, broken only between names where possible. */
export function wrapList(names: string[], width: number): string[] {
  const lines: string[] = [];
  for (const [i, name] of names.entries()) {
    const item = printableLine(name) + (i < names.length - 1 ? ',' : '');
    const longer = `${lines.at(-1)} ${item}`;
    if (i > 0 && widthOf(longer) <= width) lines[lines.length - 1] = defuseCommands(longer);
    else lines.push(...wrap(item, width));
  }
  return lines;
}

/** Lines under a label that stands beside the first of them. */
export function hang(label: string, lines: string[], paint: Paint = String): string[] {
  const indent = ' '.repeat(widthOf(label));
  return lines.map((line, i) => (i === 0 ? paint(label) : indent) + line);
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

/** Puts an empty line between the blocks that hold anything. */
export function spaced(blocks: string[][]): string[] {
  return blocks
    .filter((block) => block.length > 0)
    .flatMap((block, i) => (i ? ['', ...block] : block));
}
