// What marks do to a submission and to its result.

import type { DateTime } from 'luxon';
import type { Override, Result } from '../model/result';
import type { Submission } from '../model/submission';
import { firstUseOf, type Mark } from './marks';

/** Applies a marker's choice of file and language to a submission. */
export function withAnswers(submission: Submission, marks: Mark[]): Submission {
  const readAs = marks.flatMap((mark) => (mark.readAs ? [mark.readAs] : []));
  const language = marks.find((mark) => mark.language)?.language;
  return {
    ...submission,
    ...(readAs.length > 0 && { readAs: Object.fromEntries(readAs) }),
    ...(language && { language }),
  };
}

/**
 * The marks as a result records them. Points that name no submission are tied to the one that they
 * were first applied to, so that a resubmission flags them too. An extension shows only while it is
 * the student's `deadline`.
 */
export function toOverrides(
  marks: Mark[],
  hash: string | null,
  earlier: Result | undefined,
  deadline: DateTime | undefined,
): Override[] {
  const overrides = marks
    .map((mark): Override => {
      const due = mark.due && !(deadline && mark.due < deadline) ? mark.due : undefined;
      const first = firstUseOf(mark, earlier)?.submission ?? hash ?? undefined;
      return {
        case: mark.case,
        points: mark.points,
        marked: mark.marked,
        due: due?.startOf('second').toISO({ suppressMilliseconds: true }) ?? undefined,
        comment: mark.comment,
        by: mark.by,
        submission: mark.submission ?? (mark.points === undefined ? undefined : first),
      };
    })
    .filter(({ points, due, comment }) => points !== undefined || due || comment);
  return JSON.parse(JSON.stringify(overrides)) as Override[];
}

/** The overrides that were made on an earlier submission. */
export function staleOverrides({ overrides, provenance }: Result): Override[] {
  const hash = provenance.submission;
  return overrides.filter(
    ({ submission }) => hash !== null && submission !== undefined && !hash.startsWith(submission),
  );
}
