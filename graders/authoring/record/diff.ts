import { relative, sep } from 'node:path';
import { decodeText, unixLines } from '../../system/decode';
import { diffLines } from '../diff-lines';
import type { Change } from './plan';
import { applyEdits } from './edits';

export interface FileDiff {
  /** From the course's folder. */
  file: string;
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
