import { diffsOf, type FileDiff } from './diff';
import type { AnswerName, Recording } from './plan';

export interface RecordReport {
  toSave: Recording['changes'];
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
