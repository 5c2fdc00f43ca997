// One student, with the marks that are on disk now.

import type { Mark } from '../classwork/marks';
import { isSameRow, type MarkRow } from '../classwork/marks-files';
import type { OwnSheet } from '../classwork/own-sheet';
import { fileNameOf } from '../classwork/sections';
import type { Ruling } from '../classwork/verdicts';
import type { Enrolment } from '../model/class';
import type { Problem } from '../model/errors';
import type { Result } from '../model/result';
import { hashOf } from '../system/hash';

export interface LiveStudent {
  id: string;
  enrolment: Enrolment;
  rows: MarkRow[];
  marks: Mark[];
  rulings: Ruling[];
  problems: Problem[];
  /** As the results folder has it. */
  earlier: Result;
  /** With their marks, but without the lines of those. */
  result: Result;
}

/** The same row in a copy of its sheet has the same id. */
export function idOfMark(mark: Mark, { marks }: LiveStudent): string {
  const duplicates = marks.filter((other) => isSameRow(other, mark));
  return hashOf([mark.cells, duplicates.indexOf(mark)]).slice(0, 12);
}

/** Whether the mark is in the marker's sheet, or is their verdict in a copy of it, which they can take over. */
export function isMine(mark: Mark, { rulings }: LiveStudent, { file, by }: OwnSheet): boolean {
  if (mark.file === file) return true;
  const stands = rulings.some(({ standing }) => standing.some(({ marks }) => marks.includes(mark)));
  return stands && fileNameOf(mark.by ?? '') === fileNameOf(by);
}

const upToDate = new WeakSet<LiveStudent>();

/** Whether the results folder has the student's marks and score as they are now. */
export function isUpToDate(student: LiveStudent): boolean {
  // `result` has not followed marks to their lines, so each is compared where it was made.
  const digestOf = ({ score, reason, overrides, provenance }: Result): string => {
    const asMade = overrides.map(({ madeAt, place, ...rest }) => ({
      ...rest,
      place: madeAt ?? place,
      code: undefined,
    }));
    return hashOf([score, reason, asMade, provenance.exercise]);
  };
  if (upToDate.has(student)) return true;
  if (student.problems.length > 0 || digestOf(student.earlier) !== digestOf(student.result))
    return false;
  upToDate.add(student);
  return true;
}
