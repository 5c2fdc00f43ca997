// Grades a class: from an LMS's download to its grade file.

import type { Grader } from '../engine/grader';
import { emptyResult, toResult } from '../engine/results';
import type { Concern, Enrolment, ScoreChange } from '../model/class';
import type { Result } from '../model/result';
import { insightsOf } from '../reports/insights';
import { type ClassFinding, findingsOf } from '../reports/insights/findings';
import { findSimilar } from '../similarity/pairs';
import { hashOf } from '../system/hash';
import { adviceFor, adviceOnKeptWork, adviceOnPending, type Commands, leftBehind } from './advice';
import { Cache } from './cache';
import { type ClassInput, type InputOptions, readInput } from './class-input';
import { type HandInOptions, gradeHandIns, restoreSources } from './grade-hand-ins';
import { withHiddenAsNow } from './hidden-since';
import { OutFolder } from './out-folder';
import { writeOutputs } from './outputs';
import { toOverrides } from './overrides';
import { checkOut } from './own-files';
import { changeOf, keepHigher } from './regrade';
import { SourceStore } from './source-store';

export interface ClassOptions extends InputOptions, HandInOptions {
  out: string;
  cache: boolean;
  /** Shows hidden cases in the feedback of the students that this run grades. */
  reveal?: boolean;
  commands: Commands;
}

export interface ClassRun {
  results: Result[];
  changes: ScoreChange[];
  concerns: Concern[];
  /** The most useful first. */
  findings: ClassFinding[];
  /** In the output folder. */
  written: string[];
  /** How many cases were run, not read from the cache, over all submissions. */
  casesRun: number;
}

export async function gradeClass(grader: Grader, options: ClassOptions): Promise<ClassRun> {
  const out = new OutFolder(options.out);
  checkOut(out, options.download);
  await grader.plan(options.exercise);
  await grader.install(options.exercise);
  let input: ClassInput | undefined;
  try {
    if (!options.dryRun) out.claim();
    input = await readInput(out, options);
    return await gradeInput(grader, input, out, { ...options, ...input.options });
  } finally {
    out.release();
    input?.close();
  }
}

async function gradeInput(
  grader: Grader,
  input: ClassInput,
  out: OutFolder,
  options: ClassOptions,
): Promise<ClassRun> {
  const { exercise, commands } = options;
  const { enrolments, chosen, earlier, marks, deadlines, concerns } = input;
  const cache = new Cache(out, { read: options.cache, write: !options.dryRun });
  const sources = new SourceStore(exercise, cache);
  const stores = { cache, sources, marksOf: marks.of };
  const handedIn = [...chosen].filter(({ handIn }) => handIn);
  const gradedHandIns = await gradeHandIns(grader, handedIn, stores, options);

  const results = new Map<Enrolment, Result>();
  const changes: ScoreChange[] = [];
  const unkept = new Set(input.unkept);
  for (const enrolment of enrolments) {
    const { id, name } = enrolment.person;
    const before = earlier.get(id);
    if (!chosen.has(enrolment)) {
      // Someone whose work has come since must not get the zero for handing nothing in.
      const hasWork = enrolment.handIn !== undefined || unkept.has(enrolment);
      if (!before || (before.status === 'missing' && hasWork)) continue;
      results.set(enrolment, before);
      concerns.push(...adviceFor(before, [], commands));
      if (!sources.isCurrent(before)) await restoreSources(enrolment, before, stores);
      continue;
    }
    const missing = emptyResult(
      { id, name },
      { status: 'missing', reason: 'Nothing was handed in.' },
    );
    const graded = gradedHandIns.get(enrolment.handIn);
    const unscored = { ...(graded?.unscored ?? missing), student: { id, name } };
    const { due, days } = deadlines.of(enrolment);
    const overrides = toOverrides(marks.of(enrolment), unscored.submissionHash, before, due);
    const regraded = toResult(exercise, unscored, { overrides, lateDays: days });
    if (graded?.coverage) regraded.coverage = graded.coverage;
    const now = { exercise, marks: marks.of(enrolment), daysLate: days };
    const result = options['never-lower'] ? keepHigher(regraded, before, now) : regraded;
    results.set(enrolment, result);
    changes.push(...changeOf(before, regraded, result));
    concerns.push(
      ...adviceFor(regraded, unscored.choices ?? [], commands),
      ...(graded?.gaps ?? []).map((message) => ({ student: result.student, message })),
    );
  }

  const current = hashOf(exercise);
  for (const [enrolment, result] of results) {
    if (result.provenance.exercise !== current)
      results.set(enrolment, await withHiddenAsNow(result, exercise, grader));
  }

  const all = [...results.values()];
  concerns.push(
    ...adviceOnPending(all, exercise, commands),
    ...deadlines.concerns(handedIn),
    ...adviceOnKeptWork(input, commands),
    ...leftBehind(input, results, current),
  );
  const insights = insightsOf(all, await findSimilar(exercise, sources.worksOf(all)));
  const outputs = writeOutputs({ out, cache, sources }, input, { results, insights }, options);
  return {
    results: all,
    changes,
    findings: findingsOf(insights),
    casesRun: cache.casesRun,
    ...outputs,
  };
}
