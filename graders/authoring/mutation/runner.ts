import { runsOwnTests } from '../../cases';
import type { Grader } from '../../engine/grader';
import type { Exercise } from '../../model/exercise';
import type { Result } from '../../model/result';
import type { MutantResult } from '../../model/verification';
import type { Mutant } from './mutants';

export type MutantVerdict = Pick<MutantResult, 'status' | 'caughtBy' | 'reason'>;

/** Grades one reference's mutants, trying first the cases that caught nearby ones. */
export class MutantRunner {
  /** The cases that the reference passes and that can cost points. Only they can catch anything. */
  private readonly scoringCases: string[];
  private readonly catches: { mutant: Mutant; by: string }[] = [];

  constructor(
    private readonly grader: Grader,
    private readonly exercise: Exercise,
    private readonly reference: Result,
  ) {
    this.scoringCases = exercise.cases
      .filter((_, index) => reference.cases[index]?.status === 'passed')
      .filter((testCase) => !testCase.void && testCase.points + testCase.penalty > 0)
      .filter((testCase) => !runsOwnTests(testCase))
      .map(({ name }) => name);
  }

  /** Stops at the first part that costs the mutant points. */
  async run(mutant: Mutant): Promise<MutantVerdict> {
    const stop = new AbortController();
    let outcome: MutantVerdict | undefined;
    const decide = (found: MutantVerdict): void => {
      outcome ??= found;
      stop.abort();
    };
    const { outcome: ending } = await this.grader.run(this.exercise, mutant.submission(), {
      only: this.scoringCases,
      first: this.catchersNear(mutant),
      signal: stop.signal,
      onBuild: (errors) => {
        if (errors.length > this.reference.compileErrors.length) decide({ status: 'not-compiled' });
      },
      // A void case runs only because a scored one requires it, so it catches nothing.
      onPart: (name, { status, scored }) => {
        if (status === 'not-compiled') decide({ status });
        else if (status !== 'passed' && scored !== false && !this.isVoid(name))
          decide({ status: 'caught', caughtBy: name });
      },
    });
    if (outcome?.caughtBy !== undefined) this.catches.push({ mutant, by: outcome.caughtBy });
    if (outcome) return outcome;
    return 'status' in ending
      ? { status: 'ungraded', reason: ending.reason }
      : { status: 'survived' };
  }

  private isVoid(name: string): boolean {
    return this.exercise.cases.some((testCase) => testCase.name === name && testCase.void);
  }

  /** The cases that have caught a mutant, ordered by that mutant's distance from this one. */
  private catchersNear({ name, line }: Mutant): string[] {
    const distance = (other: Mutant): number =>
      other.name.file === name.file ? Math.abs(other.line - line) : Number.MAX_SAFE_INTEGER;
    const nearestFirst = this.catches
      .toReversed()
      .sort((a, b) => distance(a.mutant) - distance(b.mutant));
    return [...new Set(nearestFirst.map(({ by }) => by))];
  }
}
