// Grades each hand-in, stores its sources and measures its coverage while its files are open.

import type { measureCoverage } from '../coverage';
import type { recordBriefly } from '../engine/brief-trace';
import type { Grader } from '../engine/grader';
import { type UnscoredResult, hashOfSubmission } from '../engine/results';
import type { Enrolment, HandIn } from '../model/class';
import type { Coverage } from '../model/coverage';
import { messageOf, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { Submission } from '../model/submission';
import { forEachConcurrently } from '../system/concurrency';
import { indexBy } from '../system/group-by';
import type { Cache } from './cache';
import { answersIn, withAnswers } from './overrides';
import type { Mark } from './marks';
import { referenceFirst } from './references';
import { SharedParts } from './shared-parts';
import type { SourceStore } from './source-store';
import type { StepStore } from './step-store';

export interface HandInOptions {
  course: string;
  exercise: Exercise;
  /** Also measures what the cases reach, in a run of its own. */
  coverage?: boolean;
  /** Replaces the local measurement when the code runs on a queue's workers. */
  measure?: typeof measureCoverage;
  /** Replaces the local recording in the same way. */
  record?: typeof recordBriefly;
  onProgress?(done: number, total: number): void;
}

export interface Stores {
  cache: Cache;
  sources: SourceStore;
  /** Only where the feedback is to have steps. */
  steps?: StepStore;
  marksOf(enrolment: Enrolment): Mark[];
}

export interface GradedHandIn {
  unscored: UnscoredResult;
  coverage?: Coverage;
  /** Messages on what the report lacks for this hand-in. They do not affect the score. */
  gaps: string[];
  /** The choice of file and language that it was graded with. */
  answers?: ReturnType<typeof answersIn>;
}

/** Grades each hand-in once, even a group's, and holds only a few in memory at a time. */
export async function gradeHandIns(
  grader: Grader,
  enrolments: Enrolment[],
  { cache: store, sources, steps, marksOf }: Stores,
  { course, exercise, coverage, measure, record, onProgress }: HandInOptions,
): Promise<Map<HandIn | undefined, GradedHandIn>> {
  const admit = referenceFirst(grader, course, exercise, store);
  const shared = new SharedParts();
  const owners = indexBy(enrolments, ({ handIn }) => (handIn ? [handIn] : []));

  const gradeHandIn = async (
    handIn: HandIn,
    members: Enrolment[],
    onTimeout: () => void,
  ): Promise<GradedHandIn> => {
    const submission = withAnswers(await handIn.open(), members.flatMap(marksOf));
    const unscored = await grader.run(exercise, submission, { store, admit, onTimeout });
    const { outcome } = unscored;
    if ('parts' in outcome) outcome.parts = outcome.parts.map((parts, at) => shared.of(parts, at));
    const gaps = await storeSources(sources, submission, handIn, members);
    const ids = members.map(({ person }) => person.id);
    gaps.push(...((await steps?.add(grader, submission, unscored, ids, record)) ?? []));
    if (!coverage || 'status' in unscored.outcome) return { unscored, gaps };
    measure ??= (require('../coverage') as typeof import('../coverage')).measureCoverage;
    const measured = await measure(grader, exercise, submission, { store });
    if ('coverage' in measured) {
      const partial = measured.unmeasured.map((note) => `Coverage is partial. ${note}`);
      return { unscored, gaps: [...gaps, ...partial], coverage: measured.coverage };
    }
    return { unscored, gaps: [...gaps, `Coverage was not measured. ${measured.problem}`] };
  };

  const graded = new Map<HandIn | undefined, GradedHandIn>();
  onProgress?.(0, owners.size);
  await forEachConcurrently(owners, grader.maxInFlight, async ([handIn, members], releaseSlot) => {
    const answers = answersIn(members.flatMap(marksOf));
    graded.set(handIn, { ...(await gradeHandIn(handIn, members, releaseSlot)), answers });
    onProgress?.(graded.size, owners.size);
  });
  return graded;
}

/** Stores a student's sources again if this run does not grade them and the cache has lost them. */
export async function restoreSources(
  enrolment: Enrolment,
  result: Result,
  { sources, marksOf }: Omit<Stores, 'cache'>,
): Promise<void> {
  const { handIn } = enrolment;
  if (!handIn || sources.isCurrent(result)) return;
  const submission = withAnswers(await handIn.open(), marksOf(enrolment));
  if (hashOfSubmission(submission) === result.provenance.submission)
    await storeSources(sources, submission, handIn, [enrolment]);
}

async function storeSources(
  sources: SourceStore,
  submission: Submission,
  { group, people }: HandIn,
  members: Enrolment[],
): Promise<string[]> {
  try {
    const team = group ?? people.map(({ id }) => id).sort();
    await sources.add(
      submission,
      team,
      members.map(({ person }) => person.id),
    );
    return [];
  } catch (error) {
    if (error instanceof UsageError) throw error;
    return [`Their source is not in the report, and was not compared. ${messageOf(error)}`];
  }
}
