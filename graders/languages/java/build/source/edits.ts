import { LINE_BREAK, type Token } from './tokens';

export interface Edit {
  start: number;
  end: number;
  /** On one line. */
  text: string;
}

export interface Edited<E extends Edit = Edit> {
  text: string;
  /** Where an offset in the new text came from, and the edit that wrote it, if one did. */
  origin(offset: number): { offset: number; edit?: E };
}

export function replace(tokens: Token[], text: string): Edit {
  return { start: tokens[0]!.start, end: tokens.at(-1)!.end, text };
}

export function insert(offset: number, text: string): Edit {
  return { start: offset, end: offset, text };
}

/** Every line keeps its number. An edit inside an earlier one is left out. */
export function applyEdits<E extends Edit>(original: string, edits: E[]): Edited<E> {
  const isInsertion = (edit: Edit): number => Number(edit.start === edit.end);
  const ordered = edits.toSorted(
    (a, b) => a.start - b.start || isInsertion(b) - isInsertion(a) || b.end - a.end,
  );
  const written: { start: number; end: number; edit: E }[] = [];
  let text = '';
  let copied = 0;
  for (const edit of ordered) {
    if (edit.start < copied) continue;
    text += original.slice(copied, edit.start);
    const start = text.length;
    const lineBreaks = original.slice(edit.start, edit.end).match(LINE_BREAK)?.length ?? 0;
    // The blank keeps a lone carriage return before the edit apart from a line feed after it.
    text += (edit.text || ' ') + '\n'.repeat(lineBreaks);
    written.push({ start, end: text.length, edit });
    copied = edit.end;
  }
  return {
    text: text + original.slice(copied),
    origin(offset) {
      const before = written.findLast(({ start }) => start <= offset);
      if (!before) return { offset };
      if (offset < before.end) return { offset: before.edit.start, edit: before.edit };
      return { offset: before.edit.end + offset - before.end };
    },
  };
}
