import { relative, sep } from 'node:path';
import { structuredPatch } from 'diff';
import { decodeText, unixLines } from '../../system/decode';
import type { Change } from './plan';
import { applyEdits } from './edits';

/** Past this many changed lines, finding the shortest diff takes long, and it would help nobody. */
const MAX_EDIT_LENGTH = 2000;

export interface FileDiff {
  /** From the course's folder. */
  file: string;
  /** The lines of a unified diff, without its header. */
  lines: string[];
}

/** What `changes` do to each file, once the `earlier` ones have been made. */
export function diffsOf(course: string, changes: Change[], earlier: Change[] = []): FileDiff[] {
  const editsOf = (list: Change[]): Change['edits'] => list.flatMap(({ edits }) => edits);
  const before = applyEdits(editsOf(earlier));
  const after = applyEdits(editsOf([...earlier, ...changes]));
  const files = new Map(editsOf(changes).map((edit) => [edit.file, edit.verbatim]));

  return [...files].map(([{ path, bytes }, verbatim]) => {
    const [old = '', changed = ''] = [before.get(path) ?? bytes, after.get(path)].map((content) => {
      const text = content ? decodeText(content).text : '';
      return verbatim ? text : unixLines(text);
    });
    return { file: relative(course, path).split(sep).join('/'), lines: diffLines(old, changed) };
  });
}

function diffLines(before: string, after: string): string[] {
  const options = { context: 2, maxEditLength: MAX_EDIT_LENGTH };
  const patch = structuredPatch('', '', before, after, '', '', options);
  const marked = (sign: string, text: string): string[] =>
    text === ''
      ? []
      : text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line);
  if (!patch) return [...marked('-', before), ...marked('+', after)];
  return patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines,
  ]);
}
