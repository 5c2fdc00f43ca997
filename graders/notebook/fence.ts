// One fenced block of Markdown, kept as it was written until its text is changed.

export interface Fence {
  /** The opening line, the lines inside and the closing line, each with its line ending. */
  open: string;
  body: string;
  /** Empty when the file, or the list or quotation around the fence, ends first. */
  close: string;
  /** The text of `body`: without the margin, with LF between lines and none after the last. */
  text: string;
}

const OPENING = /^([^`~]*)(`+|~+)([^]*)$/;

export function newFence(info: string, newline: string, beside?: Fence): Fence {
  const margin = beside ? marginOf(beside) : '';
  const line = (words: string): string => `${margin}\`\`\`${words}${newline}`;
  return { open: line(info), body: '', close: line(''), text: '' };
}

/** What starts each further line inside the list or quotation that holds the fence. */
export function marginOf({ open }: Fence): string {
  return (OPENING.exec(open)?.[1] ?? '').replace(/[^>\s]/g, ' ').replace(/>$/, '> ');
}

export function writeFence({ open, body, close }: Fence): string {
  return joined([open, body, close]);
}

/** Replaces a fence's text. Unchanged lines at either end keep their original bytes. */
export function withText(fence: Fence, newText: string, newline: string): Fence {
  const text = newText.replace(/\r\n?/g, '\n');
  if (text === fence.text) return fence;

  const margin = marginOf(fence);
  const [before, after] = [linesOf(fence.text), linesOf(text)];
  const written = splitLines(fence.body);
  const body = after.map((line, index) => {
    const kept = [index, index - after.length + before.length].find((at) => before[at] === line);
    const fresh = line === '' ? margin.trimEnd() : margin + line;
    return ended(kept === undefined ? fresh : (written[kept] ?? fresh), newline);
  });

  const [, lead = '', marker = '```', info = ''] = OPENING.exec(fence.open) ?? [];
  const sign = marker.charAt(0);
  const longest = after.reduce((most, line) => Math.max(most, runOf(sign, line)), 0);
  const longer = longest < marker.length ? marker : sign.repeat(longest + 1);
  const close =
    longer === marker ? fence.close : fence.close.replace(new RegExp(`${sign}+`), longer);
  return {
    open: ended(lead + longer + info, newline),
    body: joined(body),
    close: close || margin + longer + newline,
    text,
  };
}

/** Closes an unclosed fence, which would otherwise include any cell added after it. */
export function closed(fence: Fence, newline: string): Fence {
  if (fence.close !== '') return fence;
  return {
    ...fence,
    open: ended(fence.open, newline),
    body: fence.body && ended(fence.body, newline),
    close: marginOf(fence) + OPENING.exec(fence.open)?.[2] + newline,
  };
}

export function withLanguage(fence: Fence, language: string): Fence {
  const open = fence.open.replace(/([`~]{3}[ \t]*)(?![`~])(\S+)/, (_, lead, first) =>
    first === 'kata' ? `${lead}${language} kata` : lead + language,
  );
  return { ...fence, open };
}

/** Splits at LF, CRLF or CR, and keeps the endings. */
export function splitLines(text: string): string[] {
  return text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+$/g) ?? [];
}

/** Joins lines. Where a CR would merge with the next line's LF into one ending, adds an LF. */
export function joined(pieces: string[]): string {
  const full = pieces.filter((piece) => piece !== '');
  const needsGuard = (index: number): boolean =>
    full[index]?.startsWith('\n') === true && full[index - 1]?.endsWith('\r') === true;
  return full.map((piece, index) => (needsGuard(index) ? `\n${piece}` : piece)).join('');
}

export function ended(text: string, newline: string): string {
  return /[\r\n]/.test(text.slice(-1)) ? text : text + newline;
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.split('\n');
}

/** How many times a line starts with the sign, after any indentation. */
function runOf(sign: string, line: string): number {
  return new RegExp(`^${sign}*`).exec(line.trimStart())?.[0].length ?? 0;
}
