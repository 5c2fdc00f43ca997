import { relative, sep } from 'node:path';
import { decodeText, unixLines } from '../../system/decode';
import { diffLines } from '../diff-lines';
import { applyEdits } from './edits';
import type { AnswerName, Change, Recording } from './plan';

export interface FileDiff {
  /** From the course's folder. */
  file: string;
  lines: string[];
}

export interface RecordReport {
  toSave: Change[];
  filling: FileDiff[];
  /** Shown whether or not they are saved. */
  replacing: FileDiff[];
  answers: (AnswerName & {
    status: 'filled' | 'replaced' | 'different' | 'refused';
    /** Why it was refused. */
    reason?: string;
  })[];
  /** Once saved, every answer is the reference's. */
  ok: boolean;
}

/** A blank is always filled in. An answer that differs is written over only when told to `replace`. */
export function reportOf(
  course: string,
  { changes, refused }: Recording,
  replace: boolean,
): RecordReport {
  const fills = changes.filter(({ replaces }) => !replaces);
  const different = changes.filter(({ replaces }) => replaces);
  const ifDifferent = replace ? 'replaced' : 'different';
  return {
    toSave: replace ? changes : fills,
    filling: diffsOf(course, fills),
    replacing: diffsOf(course, different, fills),
    answers: [
      ...changes.map(
        ({ case: name, part, replaces }) =>
          ({ case: name, part, status: replaces ? ifDifferent : 'filled' }) as const,
      ),
      ...refused.map((answer) => ({ ...answer, status: 'refused' }) as const),
    ],
    ok: refused.length === 0 && (replace || different.length === 0),
  };
}

/** What `changes` do to each file, once the `earlier` ones have been made. */
function diffsOf(course: string, changes: Change[], earlier: Change[] = []): FileDiff[] {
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
