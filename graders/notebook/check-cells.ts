import type { CachedOutcomes, OutcomeStore } from '../engine/cache';
import type { Grader } from '../engine/grader';
import { toCaseResult, toResult } from '../engine/results';
import { conceal } from '../model/conceal';
import type { Exercise } from '../model/exercise';
import { fellShort, hasFullMarks } from '../model/full-marks';
import type { RunOptions } from '../model/notebook';
import type { Result } from '../model/result';
import { computeScores } from '../model/scoring';
import type { Submission } from '../model/submission';
import { hashOf } from '../system/hash';
import { nearest } from '../system/nearest';
import { type CellEnd, failure } from './cell-end';

export interface CheckOptions {
  /** Shows what hidden cases ran and expected. */
  reveal?: boolean;
  /** A result of the same, unchanging work, which check cells read instead of grading again. */
  graded?: Result;
}

/** `check kata` cells are ordinary grading, in a process of its own. */
export class CheckCells {
  private latest?: { key: string; cached: CachedOutcomes };
  /** A case is run once for each version of the code, however many cells name or require it. */
  private readonly store: OutcomeStore = {
    withEntry: (facts, use) => {
      const key = hashOf(facts);
      if (this.latest?.key !== key) this.latest = { key, cached: { cases: {} } };
      return use(this.latest.cached);
    },
  };

  constructor(
    private readonly grader: Grader,
    private readonly exercise: Exercise,
    private readonly options: CheckOptions,
  ) {}

  forget(): void {
    this.latest = undefined;
  }

  async run(text: string, submission: Submission, options: RunOptions): Promise<CellEnd> {
    const cases = new Map(this.exercise.cases.map(({ name }) => [plain(name), name]));
    const lines = text.split('\n').map(plain);
    const unknown = lines.findIndex((line) => line !== '' && !cases.has(line));
    if (unknown >= 0) {
      const wanted = lines[unknown] as string;
      const suggestion = nearest(wanted, [...cases.keys()]);
      return failure(`No case is named "${wanted}". Did you mean "${suggestion}"?`, unknown + 1);
    }
    const names = lines.flatMap((line) => cases.get(line) ?? []);
    const whole = await this.grade(names.length > 0 ? names : undefined, submission, options);
    if (options.signal?.aborted) return { status: 'interrupted' };

    const result = this.options.reveal ? whole : conceal(whole);
    // A case that costs nothing still fails the cell that asks for it by name.
    const missed =
      names.length > 0 && result.cases.some((testCase) => fellShort(testCase) && !testCase.void);
    return {
      status: hasFullMarks(result) && !missed ? 'passed' : 'failed',
      result,
      ...(result.status === 'ungraded'
        ? { ungraded: true }
        : { compileErrors: result.compileErrors }),
    };
  }

  private async grade(
    only: string[] | undefined,
    submission: Submission,
    { signal, onCase }: RunOptions,
  ): Promise<Result> {
    const { grader, exercise, store } = this;
    const isNamed = exercise.cases.map(({ name }) => only?.includes(name) ?? true);
    const namedOf = <T>(byCase: T[]): T[] => byCase.filter((_, index) => isNamed[index]);
    const named = only ? { ...exercise, cases: namedOf(exercise.cases) } : exercise;

    const { graded } = this.options;
    if (graded) {
      const parts = namedOf(graded.cases.map((testCase) => testCase.parts));
      const compileFailed = graded.compilePenalty !== undefined;
      return { ...graded, ...computeScores(named, { parts, compileFailed }) };
    }
    const unscored = await grader.run(exercise, submission, {
      store,
      only,
      signal,
      suggest: true,
      onCaseEnd: (testCase, parts) => {
        if (only?.includes(testCase.name) ?? true)
          onCase?.(toCaseResult(exercise, testCase, parts, this.options.reveal));
      },
    });
    const { outcome } = unscored;
    if ('parts' in outcome) unscored.outcome = { ...outcome, parts: namedOf(outcome.parts) };
    return toResult(named, unscored);
  }
}

function plain(name: string): string {
  return name.trim().normalize();
}
