/** Replaces the UTF-16 range from `start` to `end`. Equal offsets insert. */
export interface Edit {
  start: number;
  end: number;
  text: string;
  /** An insertion that counts as part of what follows it. */
  leads?: boolean;
}

export function insertion(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** Edits must not overlap. Those at one offset apply in the order given. */
export function applyEdits(text: string, edits: Edit[]): string {
  let result = '';
  let done = 0;
  for (const edit of inOrder(edits)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** Where an offset into the edited text was before the edits. Undefined inside an insertion. */
export function offsetBefore(edits: Edit[], offset: number): number | undefined {
  let growth = 0;
  for (const { start, end, text, leads } of inOrder(edits)) {
    if (offset < start + growth) break;
    if (offset < start + growth + text.length) return start < end || leads ? start : undefined;
    growth += text.length - (end - start);
  }
  return offset - growth;
}

/** Spaces of the same length, with the line breaks kept. */
export function blank(text: string): string {
  return text.replace(/[^\n\r\u2028\u2029]/g, ' ');
}

/** The offset at which each line starts. Lines end as they do for JavaScript and for esbuild. */
export function lineStarts(text: string): number[] {
  const breaks = text.matchAll(/\r\n|[\n\r\u2028\u2029]/g);
  return [0, ...Array.from(breaks, (match) => match.index + match[0].length)];
}

/** Both count from 1. */
export function placeOf(starts: number[], offset: number): { line: number; column: number } {
  const index = starts.findLastIndex((start) => start <= offset);
  return { line: index + 1, column: offset - (starts[index] ?? 0) + 1 };
}

function inOrder(edits: Edit[]): Edit[] {
  return edits.toSorted((a, b) => a.start - b.start);
}
