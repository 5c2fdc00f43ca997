// What a result lacks for being scored again without running its code, kept in the cache.

import { hashOfExercise, type UnscoredResult } from '../engine/results';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import type { Cache } from './cache';
import type { GradedHandIn } from './grade-hand-ins';

const NAME = '.cache/scoring.json';

interface Entry extends Pick<GradedHandIn, 'gaps' | 'answers'>, Pick<UnscoredResult, 'choices'> {
  submission: string | null;
  /** Only where the result does not hold it, with the hash of the exercise that it came from. */
  found?: { unscored: UnscoredResult; exercise: string };
}

interface Stored {
  /** For each hash of the exercise, its hash apart from what only markers use. */
  stamps: Record<string, string>;
  students: [string, Entry][];
}

export class ScoringRecord {
  /** It knows this version of the exercise. */
  readonly isSaved: boolean;
  private readonly stamps: Stored['stamps'];
  private readonly students: Map<string, Entry>;
  private readonly hash: string;

  constructor(
    private readonly cache: Cache,
    exercise: Exercise,
  ) {
    const stored = cache.read<Stored>(NAME);
    const cases = exercise.cases.map((each) =>
      each.kind === 'manual' ? { ...each, items: undefined, points: 0, hint: undefined } : each,
    );
    this.hash = hashOfExercise(exercise);
    this.isSaved = stored?.stamps[this.hash] !== undefined;
    this.stamps = { ...stored?.stamps, [this.hash]: hashOfExercise({ ...exercise, cases }) };
    this.students = new Map(stored?.students);
  }

  /** `isInResult` is false where the student is left with an earlier result. */
  add(id: string, { unscored, gaps, answers }: GradedHandIn, isInResult: boolean): void {
    const isLost = !isInResult || 'status' in unscored.outcome;
    const found = isLost ? { unscored, exercise: this.hash } : undefined;
    const { submissionHash: submission, choices } = unscored;
    this.students.set(id, { submission, choices, gaps, answers, found });
  }

  save(): void {
    this.cache.write(NAME, { stamps: this.stamps, students: [...this.students] });
  }

  /** What running the work found. Undefined where only running it again can tell. */
  gradedIn(result: Result): GradedHandIn | undefined {
    const { provenance, cases, coverage, status, reason } = result;
    const entry = this.students.get(result.student.id);
    const from = entry?.found?.exercise ?? provenance.exercise;
    if (this.stamps[from] !== this.stamps[this.hash]) return undefined;
    if (entry?.found) return { ...entry, unscored: entry.found.unscored };
    if (cases.length === 0 && status !== 'ungraded') return undefined;

    const own = entry?.submission === provenance.submission ? entry : undefined;
    const compileFailed = result.compilePenalty !== undefined;
    const unscored: UnscoredResult = {
      ...result,
      submissionHash: provenance.submission,
      runtime: provenance.runtime,
      choices: own?.choices,
      outcome:
        status === 'ungraded'
          ? { status, reason: reason ?? '' }
          : { parts: cases.map(({ parts }) => parts), compileFailed },
    };
    return { unscored, coverage, gaps: own?.gaps ?? [], answers: own?.answers };
  }
}
