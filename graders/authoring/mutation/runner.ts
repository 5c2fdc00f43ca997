import { runsOwnTests } from '../../cases';
import type { Grader } from '../../engine/grader';
import type { Exercise } from '../../model/exercise';
import type { Result } from '../../model/result';
import type { MutantResult } from '../../model/verification';
import type { Mutant } from './mutants';

export type MutantVerdict = Pick<MutantResult, 'status' | 'caughtBy' | 'reason'>;

export type MutantRunner = (mutant: Mutant) => Promise<MutantVerdict>;

/** Grades one reference's mutants, each up to the first part that costs it points. */
export function mutantRunner(grader: Grader, exercise: Exercise, reference: Result): MutantRunner {
  // Only the cases that the reference passes and that can cost points can catch anything.
  const only = exercise.cases
    .filter((_, index) => reference.cases[index]?.status === 'passed')
    .filter((testCase) => !testCase.void && testCase.points + testCase.penalty > 0)
    .filter((testCase) => !runsOwnTests(testCase))
    .map(({ name }) => name);
  // A void case runs only because a scored one requires it, so it catches nothing.
  const isVoid = (name: string): boolean =>
    exercise.cases.some((testCase) => testCase.name === name && testCase.void);
  const catches: { mutant: Mutant; by: string }[] = [];

  return async (mutant) => {
    const stop = new AbortController();
    let outcome: MutantVerdict | undefined;
    const decide = (found: MutantVerdict): void => {
      outcome ??= found;
      stop.abort();
    };
    const distance = ({ name, line }: Mutant): number =>
      name.file === mutant.name.file ? Math.abs(line - mutant.line) : Number.MAX_SAFE_INTEGER;
    const nearest = catches.toReversed().sort((a, b) => distance(a.mutant) - distance(b.mutant));
    const { outcome: ending } = await grader.run(exercise, mutant.submission(), {
      only,
      // The cases that caught nearby mutants are the likeliest to catch this one.
      first: [...new Set(nearest.map(({ by }) => by))],
      signal: stop.signal,
      onBuild: (errors) => {
        if (errors.length > reference.compileErrors.length) decide({ status: 'not-compiled' });
      },
      onPart: (name, { status, scored }) => {
        if (status === 'not-compiled') decide({ status });
        else if (status !== 'passed' && scored !== false && !isVoid(name))
          decide({ status: 'caught', caughtBy: name });
      },
    });
    if (outcome?.caughtBy !== undefined) catches.push({ mutant, by: outcome.caughtBy });
    if (outcome) return outcome;
    return 'status' in ending
      ? { status: 'ungraded', reason: ending.reason }
      : { status: 'survived' };
  };
}
