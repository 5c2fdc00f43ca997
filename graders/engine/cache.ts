// What is kept of a submission between runs. It holds no points, so that a change to points, hints
// or deadlines runs nothing again.

import type { MeasuredFile } from '../model/coverage';
import type { CompileError, PartResult } from '../model/result';
import { type FileReads, haveChanged } from './file-reads';

export interface CaseOutcome {
  parts: PartResult[];
  /** What its visible parts met, such as a statement that an import had to abandon. */
  notes?: string[];
  /** What its checks read from the disk. */
  reads?: FileReads;
}

export interface BuildOutcome {
  notes: string[];
  compileErrors: CompileError[];
  /** Whether one of the exercise's own files has an error, rather than only a helper. */
  brokeOwnFile: boolean;
  missingPackages?: string[];
}

/** For one submission's code. A run adds the cases that it lacks. */
export interface CachedOutcomes {
  build?: BuildOutcome;
  /** By the key of a PlannedCase. */
  cases: Record<string, CaseOutcome>;
  /** Only from a run for coverage, which is stored apart from grading's. */
  measured?: MeasuredFile[];
}

export interface OutcomeStore {
  /** Lends the entry for `key`, which is all that the outcomes depend on, cases aside. */
  withEntry<T>(key: unknown, use: (cached: CachedOutcomes) => Promise<T>): Promise<T>;
}

export const NO_STORE: OutcomeStore = { withEntry: (_, use) => use({ cases: {} }) };

/** Removes the cases whose checks read a file that has changed since. */
export function dropOutdated(cached: CachedOutcomes): void {
  for (const [key, { reads }] of Object.entries(cached.cases)) {
    if (!reads || !haveChanged(reads)) continue;
    delete cached.cases[key];
    delete cached.measured;
  }
}

/** Adds the cases that `cached` lacks. */
export function keepIn(cached: CachedOutcomes, found: CachedOutcomes): void {
  Object.assign(cached, found, { cases: { ...found.cases, ...cached.cases } });
}
