import { setTimeout as sleep } from 'node:timers/promises';
import { type Observation, observation } from '../../cases/observation';
import type { Grader } from '../../engine/grader';
import { GraderFault } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import type { PartResult } from '../../model/result';
import type { Submission } from '../../model/submission';

/** With 7 more seeds, a single coin toss goes unnoticed once in 128 recordings. */
const OTHER_SEEDS = 7;
/** So that a time of day, printed to the second, differs between the runs. */
const PAUSE_MS = 1000;

/** One run of one reference: each case's parts, by its name. */
export interface ReferenceRun {
  language: string;
  seed: 'own' | 'other';
  parts: Map<string, (PartResult & Observation)[]>;
}

/**
 * Runs the cases on each reference in a new process, with the seeds that grading uses, and keeps
 * what they gave. A repeat runs them with other seeds too.
 */
export async function observe(
  grader: Grader,
  exercise: Exercise,
  references: Submission[],
  isRepeat = false,
): Promise<ReferenceRun[]> {
  const { cases } = exercise;
  if (cases.length === 0) return [];
  if (isRepeat) await sleep(PAUSE_MS);
  const rounds = Array.from({ length: isRepeat ? OTHER_SEEDS + 1 : 1 }, (_, round) => round);
  const copies = rounds.flatMap((round) =>
    cases.map((testCase) => ({
      ...testCase,
      // A case's seed comes from its name.
      name: round === 0 ? testCase.name : `${testCase.name} (seed ${round + 1})`,
      kind: observation.key,
      spec: { kind: testCase.kind, spec: testCase.spec },
      requires: [],
    })),
  );

  const runs = references.map(async (reference): Promise<ReferenceRun[]> => {
    const language = reference.language ?? '';
    const { outcome } = await grader.run({ ...exercise, cases: copies }, reference);
    if ('status' in outcome)
      throw new GraderFault(
        `Nothing was recorded, since the ${language} reference could not be run. ${outcome.reason}`,
      );
    return rounds.map((round) => ({
      language,
      seed: round === 0 ? 'own' : 'other',
      parts: new Map(
        cases.map(({ name }, index) => [name, outcome.parts[round * cases.length + index] ?? []]),
      ),
    }));
  });
  return (await Promise.all(runs)).flat();
}
