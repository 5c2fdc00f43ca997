// A recording of each student's first failure, kept in the output folder for their feedback page.

import { statSync } from 'node:fs';
import type { BriefTrace, recordBriefly } from '../engine/brief-trace';
import type { Grader } from '../engine/grader';
import { toResult, type UnscoredResult } from '../engine/results';
import { failureToTrace } from '../engine/trace-choice';
import { assemble } from '../intake/assemble';
import { reasonOf } from '../model/errors';
import type { Case, Exercise } from '../model/exercise';
import type { PartResult, Result } from '../model/result';
import type { Submission } from '../model/submission';
import type { Trace } from '../model/trace';
import { hashOf } from '../system/hash';
import { type Cache, entryName } from './cache';
import type { OutFolder } from './out-folder';

const STEPS = '.cache/steps';

/** `stamp` is a hash of all that the recording came from. It is absent where another try may do better. */
type Stored = BriefTrace & { stamp?: string };

export class StepStore {
  constructor(
    private readonly exercise: Exercise,
    private readonly out: OutFolder,
    private readonly cache: Cache,
  ) {}

  /**
   * Stores the recording for each of `ids`, and says why if there is none. The part is chosen
   * before any mark counts, so that a mark never calls for another recording.
   */
  async add(
    grader: Grader,
    submission: Submission,
    unscored: UnscoredResult,
    ids: string[],
    record?: typeof recordBriefly,
  ): Promise<string[]> {
    const { exercise, cache } = this;
    const result = toResult(exercise, unscored);
    const choice = failureToTrace(exercise, result);
    if (!choice || !cache.use.write) return [];
    const at = exercise.cases.findIndex(({ name }) => name === choice.case);
    const testCase = exercise.cases[at] as Case;
    const part = result.cases[at]?.parts[Number(choice.part) - 1] as PartResult;
    const names = ids.map((id) => entryName(STEPS, id, unscored.submissionHash));
    const stored = names.map((name) => (cache.use.read ? cache.read<Stored>(name) : undefined));

    const find = async (): Promise<Stored> => {
      const code = await assemble(exercise, submission);
      if ('problem' in code) return { problem: code.problem, isFinal: false };
      const { kind, spec, limits, inputs } = testCase;
      const { status, message, expected, actual } = part;
      const stamp = hashOf([
        [cache.engine, await grader.cacheKeyOf(exercise, code)],
        [choice, spec, limits, inputs, status, message, expected, actual],
        // A visible test is recorded on a copy of its file that lacks the hidden cases' tests.
        kind === 'suite' &&
          exercise.cases.filter((one) => one.hidden && one.kind === kind).map((one) => one.spec),
      ]);
      const known = stored.find((one) => one?.stamp === stamp);
      if (known) return known;

      record ??= (require('../engine/brief-trace') as typeof import('../engine/brief-trace'))
        .recordBriefly;
      const found = await record(grader, exercise, code, choice);
      if ('problem' in found) return { ...found, ...(found.isFinal && { stamp }) };
      const { verdict, ...trace } = found.trace;
      if (verdict?.status !== status || verdict.actual !== actual) trace.diverged = true;
      return { trace, stamp };
    };
    const entry = await find().catch((error: unknown): Stored => ({
      problem: reasonOf(error),
      isFinal: false,
    }));
    for (const [index, name] of names.entries())
      if (!entry.stamp || stored[index]?.stamp !== entry.stamp) cache.write(name, entry);
    return 'problem' in entry ? [`Their feedback page has no steps. ${entry.problem}`] : [];
  }

  /** It changes whenever the student's recording does, and costs no reading. */
  stampOf(result: Result): string {
    const file = statSync(this.out.path(nameFor(result)), { throwIfNoEntry: false });
    return `${file?.size} ${file?.mtimeMs}`;
  }

  /** Its part may have been hidden or mended since, which the page must check. */
  traceOf(result: Result): Trace | undefined {
    const entry = this.cache.read<Stored>(nameFor(result));
    return entry && 'trace' in entry ? entry.trace : undefined;
  }
}

/** Removes every recording that is of none of these results. */
export function removeUnusedSteps(cache: Cache, results: Result[]): void {
  cache.keepOnly(STEPS, new Set(results.map(nameFor)));
}

function nameFor({ student, provenance }: Result): string {
  return entryName(STEPS, student.id, provenance.submission);
}
