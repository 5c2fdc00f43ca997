// Grading inside Gradescope's container, where each run has one submission.

import { readFileSync } from 'node:fs';
import type { DateTime } from 'luxon';
import * as z from 'zod';
import { readReference } from '../course/solutions';
import type { Grader } from '../engine/grader';
import { toResult } from '../engine/results';
import { conceal } from '../model/conceal';
import { GraderFault } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { costlyCases, hasFullMarks } from '../model/full-marks';
import type { Result } from '../model/result';
import type { Submission } from '../model/submission';
import { decodeText } from '../system/decode';
import { daysLate, readTime } from '../system/times';

const assignment = z.object({ due_date: z.string().nullish() }).nullish();
const metadataSchema = z.object({
  created_at: z.string(),
  assignment,
  users: z.array(z.object({ assignment })).nullish(),
});

/** Counts late days from the hand-in time, not the clock, since a regrade runs later. */
export function lateDaysIn(metadataFile: string, { late, timezone }: Exercise): number {
  const timeOf = (text: string): DateTime => {
    const time = readTime(text, timezone, 'event');
    if (typeof time === 'string') throw new Error(time);
    return time;
  };
  try {
    const text = decodeText(readFileSync(metadataFile)).text;
    const { created_at, assignment, users } = metadataSchema.parse(JSON.parse(text));
    // A student's own deadline has any extension in it, and a group has its members' latest.
    const dates = (users?.length ? users : [{}]).map(
      (user) => user.assignment?.due_date ?? assignment?.due_date,
    );
    return Math.min(
      ...dates.map((due) => (due ? daysLate(timeOf(created_at), timeOf(due), late) : 0)),
    );
  } catch {
    if (!late) return 0;
    throw new GraderFault(
      'The exercise has a late policy, but the times in submission_metadata.json cannot be read.',
    );
  }
}

/** Rejects with a GraderFault if a grade from this machine could not be trusted. */
export async function gradeOnGradescope(
  grader: Grader,
  course: string,
  exercise: Exercise,
  submission: Submission,
  lateDays: number,
): Promise<Result> {
  const { lacking } = await grader.sandbox();
  if (lacking)
    throw new GraderFault(`The code was not run, as it could read the course. ${lacking}`);

  const result = toResult(exercise, await grader.run(exercise, submission), { lateDays });
  // Skip the reference at full marks: running it would double the time on half a core.
  if (result.language && result.earned !== null && !hasFullMarks(result))
    await requireSoundReference(grader, course, exercise, result.language);
  return result;
}

/** Rejects if the reference loses points here, since the machine may then cost students too. */
export async function requireSoundReference(
  grader: Grader,
  course: string,
  exercise: Exercise,
  language: string,
): Promise<void> {
  const reference = readReference(course, exercise.id, language);
  const result = reference && (await grader.grade(exercise, reference));
  if (!result || hasFullMarks(result)) return;
  const lost = costlyCases(result).map(({ name, status }) => `"${name}" (${status})`);
  throw new GraderFault(
    result.status === 'ungraded'
      ? `The ${language} reference could not be graded here. ${conceal(result).reason}`
      : `The ${language} reference loses points here, in ${lost.join(', ') || 'compiling'}. The limits may be too tight for this machine.`,
  );
}
