import { setTimeout as sleep } from 'node:timers/promises';
import { type Observation, observation, type ObservationSpec } from '../../cases/observation';
import type { Grader } from '../../engine/grader';
import { GraderFault } from '../../model/errors';
import type { Case, Exercise } from '../../model/exercise';
import type { PartResult } from '../../model/result';
import type { Submission } from '../../model/submission';

/** With 7 more seeds, a single coin toss goes unnoticed once in 128 recordings. */
const OTHER_SEEDS = 7;
/** So that a time of day, printed to the second, differs between the runs. */
const PAUSE_MS = 1000;

export type ObservedPart = PartResult & Observation;

/** One run of one reference: each case's parts, by its name. */
export interface ReferenceRun {
  language: string;
  seed: 'own' | 'other';
  parts: Map<string, ObservedPart[]>;
}

/** Runs cases against references, and keeps what they gave. */
export class ReferenceRunner {
  private endOfFirstRuns = 0;

  constructor(
    private readonly grader: Grader,
    private readonly exercise: Exercise,
    private readonly references: Submission[],
  ) {}

  /** One run for each reference, with the seeds that grading uses. */
  async first(cases: Case[]): Promise<ReferenceRun[]> {
    const runs = await this.observe(cases, 0);
    this.endOfFirstRuns = performance.now();
    return runs;
  }

  /** Runs the cases again in new processes: with the same seeds, and then with others. */
  async again(cases: Case[]): Promise<ReferenceRun[]> {
    if (cases.length === 0) return [];
    await sleep(Math.max(0, this.endOfFirstRuns + PAUSE_MS - performance.now()));
    return this.observe(cases, OTHER_SEEDS);
  }

  private async observe(cases: Case[], otherSeeds: number): Promise<ReferenceRun[]> {
    if (cases.length === 0) return [];
    const rounds = Array.from({ length: otherSeeds + 1 }, (_, round) => round);
    const copies = rounds.flatMap((round) =>
      cases.map((testCase) => ({
        ...testCase,
        // A case's seed comes from its name.
        name: round === 0 ? testCase.name : `${testCase.name} (seed ${round + 1})`,
        kind: observation.key,
        spec: { kind: testCase.kind, spec: testCase.spec } satisfies ObservationSpec,
        requires: [],
      })),
    );
    const exercise = { ...this.exercise, cases: copies };

    const runs = this.references.map(async (reference): Promise<ReferenceRun[]> => {
      const language = reference.language ?? '';
      const { outcome } = await this.grader.run(exercise, reference);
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
}
