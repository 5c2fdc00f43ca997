// What marks do to a submission and to its result.

import type { DateTime } from 'luxon';
import type { Enrolment } from '../model/class';
import type { BinaryFile, Exercise } from '../model/exercise';
import { type Place, writePlace } from '../model/place';
import type { Override, Result } from '../model/result';
import { itemNamed } from '../model/rubric';
import type { Submission } from '../model/submission';
import { groupBy } from '../system/group-by';
import { fileCalled, linesAt, Resubmission } from './follow-lines';
import type { KeptHandIn } from './kept-work';
import { firstUseOf, type Mark } from './marks';
import { type Matter, rulingsOn, whyUncounted } from './verdicts';

const QUOTED_LINES = 4;
const QUOTED_CHARACTERS = 200;

/** The work that marks are applied to. */
export interface MarkedWork {
  exercise: Exercise;
  /** Of the submission. */
  hash: string | null;
  earlier: Result | undefined;
  /** An extension shows only while it is the student's deadline. */
  deadline?: DateTime;
}

/** Where a mark's lines are now, and how they read when it was made. */
export interface Followed {
  place?: Place;
  code?: string;
}

/** Applies a marker's choice of file and language to a submission. */
export function withAnswers(submission: Submission, marks: Mark[]): Submission {
  return { ...submission, ...answersIn(marks) };
}

export function answersIn(marks: Mark[]): Pick<Submission, 'readAs' | 'language'> {
  const readAs = marks.flatMap((mark) => (mark.readAs ? [mark.readAs] : []));
  const language = marks.find((mark) => mark.language)?.language;
  return {
    ...(readAs.length > 0 && { readAs: Object.fromEntries(readAs) }),
    ...(language && { language }),
  };
}

/**
 * The submission that a mark was made on. A row that names none is tied to the one that it was first
 * applied to, so that a resubmission flags it too, unless it is a mere comment on no line.
 */
export function submissionOf(mark: Mark, { hash, earlier }: MarkedWork): string | undefined {
  if (mark.submission) return mark.submission;
  if ((mark.points ?? mark.item ?? mark.adjust ?? mark.place) === undefined) return undefined;
  return firstUseOf(mark, earlier)?.submission ?? hash ?? undefined;
}

/** The student's hand-in with this hash, or with a hash that starts so. */
export function handInWith(hash: string, { history = [] }: Enrolment): KeptHandIn | undefined {
  return (history as KeptHandIn[]).findLast(
    ({ file, hashes }) => file && hashes.some((each) => each.startsWith(hash)),
  );
}

export function filesOf({ files, attachments = [] }: Submission): BinaryFile[] {
  return [...files, ...attachments];
}

/** Finds the lines of each mark that has some. It opens only the work that such marks were made on. */
export async function followMarks(
  marks: Mark[],
  enrolment: Enrolment,
  work: MarkedWork,
): Promise<Map<Mark, Followed>> {
  const followed = new Map<Mark, Followed>();
  const placed = marks.filter(({ place }) => place);
  const current = placed.length > 0 && work.hash && handInWith(work.hash, enrolment);
  if (!current) return followed;
  const now = filesOf(await current.open());
  for (const some of groupBy(placed, (mark) => handInWith(submissionOf(mark, work)!, enrolment))) {
    const handIn = handInWith(submissionOf(some[0], work)!, enrolment);
    if (!handIn) continue;
    const then = handIn === current ? now : filesOf(await handIn.open());
    const resubmission = new Resubmission(then, now);
    for (const mark of some) {
      const written = mark.place!;
      const file = fileCalled(written.file, then);
      const here = { ...written, file: file?.path ?? written.file };
      const code = file && written.line ? quoted(linesAt(written, file)) : undefined;
      followed.set(mark, { place: then === now ? here : resubmission.follow(written), code });
    }
  }
  return followed;
}

function quoted(lines: { text: string }[]): string | undefined {
  const texts = lines.slice(0, QUOTED_LINES).map(({ text }) => text.trimEnd());
  const indent = Math.min(...texts.filter(Boolean).map((text) => text.search(/\S/)));
  const cut = texts.map((text) => text.slice(indent, indent + QUOTED_CHARACTERS).toWellFormed());
  return cut.join('\n').replace(/^\n+|\n+$/g, '') || undefined;
}

/** The marks as a result records them. What is overruled or in dispute is left out. */
export function toOverrides(
  marks: Mark[],
  work: MarkedWork,
  followed = new Map<Mark, Followed>(),
): Override[] {
  if (marks.length === 0) return [];
  const { exercise, hash, deadline } = work;
  const rulings = rulingsOn(marks, exercise);
  const confirmed = marks.filter((mark) => mark.confirms && hash?.startsWith(mark.submission!));

  const overrideOf = (mark: Mark): Override[] => {
    const why = (matter: Matter): ReturnType<typeof whyUncounted> =>
      whyUncounted(mark, matter, rulings);
    const isSetAside = (matter: Matter): boolean =>
      /^(overruled|disputed)$/.test(why(matter) ?? '');
    const isScored = (mark.points ?? mark.item) !== undefined;
    const isSaid = !isSetAside(isScored ? 'points' : 'adjust');
    const items = exercise.cases.find(({ name }) => name === mark.case)?.items;
    const item = isSaid && mark.item ? itemNamed(mark.item, items) : undefined;
    const due = mark.due && !(deadline && mark.due < deadline) ? mark.due : undefined;
    const { place, code } = followed.get(mark) ?? {};
    const isMoved = mark.place && !(place && writePlace(place) === writePlace(mark.place));
    const override: Override = {
      case: mark.case,
      ...(isSaid && { points: mark.points, marked: mark.marked }),
      item: item?.name,
      says: item?.says,
      worth: why('points') || mark.points !== undefined ? undefined : item?.points,
      adjust: why('adjust') ? undefined : mark.adjust,
      place,
      code,
      madeAt: isMoved ? mark.place : undefined,
      due: due?.startOf('second').toISO({ suppressMilliseconds: true }) ?? undefined,
      comment: isSaid ? mark.comment : undefined,
      by: mark.by,
      submission: submissionOf(mark, work),
      confirmed: confirmed.some((other) => other.case === mark.case) || undefined,
    };
    const { points, adjust, comment } = override;
    return (points ?? item ?? adjust ?? due ?? comment) === undefined ? [] : [override];
  };

  // A second marker's row, or a copy of a sheet, may say again what is already said.
  const gistOf = ({ case: name, item, place, comment, ...rest }: Override): unknown =>
    (rest.points ?? rest.adjust ?? rest.due) === undefined
      ? JSON.stringify([name, item, place, comment])
      : rest;
  const all = marks.flatMap(overrideOf);
  const repeats = groupBy(all, gistOf).flatMap((same) => {
    const counting = same.filter(({ worth }) => worth !== undefined);
    return same.filter((each, index) =>
      counting.length > 0 ? !counting.includes(each) : index > 0,
    );
  });

  const outcomes = rulings.flatMap(
    ({ case: name, matter, standing: [verdict], disputed }): Override[] => {
      if (disputed.length > 0) return [{ case: name, disputed: true }];
      if (
        matter === 'adjust' ||
        !verdict ||
        verdict.marks.some(({ points }) => points !== undefined)
      )
        return [];
      return [{ case: name, points: verdict.points, tallied: true, by: verdict.marks[0].by }];
    },
  );
  const overrides = [...outcomes, ...all.filter((each) => !repeats.includes(each))];
  return JSON.parse(JSON.stringify(overrides)) as Override[];
}

/** The overrides that were made on an earlier submission, and that nobody has confirmed. */
export function staleOverrides({ overrides, provenance }: Result): Override[] {
  const hash = provenance.submission;
  return overrides.filter(
    ({ submission, confirmed }) =>
      hash !== null && submission !== undefined && !hash.startsWith(submission) && !confirmed,
  );
}
