// Grades a class: from an LMS's download to its grade file.

import type { Grader } from '../engine/grader';
import { hashOfExercise } from '../engine/results';
import type { Concern, Enrolment, HandIn, ScoreChange } from '../model/class';
import { UsageError } from '../model/errors';
import { listedStudents } from '../model/listed';
import type { Result } from '../model/result';
import { insightsOf } from '../reports/insights';
import { type ClassFinding, findingsOf } from '../reports/insights/findings';
import { findSimilar } from '../similarity/pairs';
import {
  adviceFor,
  adviceOnKeptWork,
  adviceOnPending,
  type Commands,
  leftBehind,
  UNSHOWN_COMMANDS,
} from './advice';
import { Cache } from './cache';
import { type ClassInput, type InputOptions, readInput } from './class-input';
import {
  type GradedHandIn,
  type HandInOptions,
  gradeHandIns,
  restoreSources,
  type Stores,
} from './grade-hand-ins';
import { withHiddenAsNow } from './hidden-since';
import type { KeptHandIn } from './kept-work';
import { OutFolder } from './out-folder';
import { writeOutputs } from './outputs';
import { followMarks } from './overrides';
import { checkOut } from './own-files';
import { changeOf } from './regrade';
import { scoreStudent } from './score-student';
import { ScoringRecord } from './scoring-record';
import { SourceStore } from './source-store';
import { StepStore } from './step-store';

export interface ClassOptions extends InputOptions, HandInOptions {
  out: string;
  cache: boolean;
  /** Shows hidden cases in the feedback of the students that this run grades. */
  reveal?: boolean;
  commands: Commands;
}

export interface ClassRun {
  results: Result[];
  /** The same, in the order that people read them in. */
  byName: Result[];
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
  checkOut(new OutFolder(options.out), options.download);
  await grader.plan(options.exercise);
  await grader.install(options.exercise);
  return runClass(grader, options);
}

/** Writes what `gradeClass` would, where only marks and manual cases have changed. It runs no code. */
export function rescoreClass(
  options: Pick<ClassOptions, 'course' | 'exercise' | 'out'>,
): Promise<ClassRun> {
  return runClass(undefined, { ...options, cache: true, commands: UNSHOWN_COMMANDS });
}

async function runClass(grader: Grader | undefined, options: ClassOptions): Promise<ClassRun> {
  const out = new OutFolder(options.out);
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
  grader: Grader | undefined,
  input: ClassInput,
  out: OutFolder,
  options: ClassOptions,
): Promise<ClassRun> {
  const { exercise, commands } = options;
  const { enrolments, chosen, earlier, marks, deadlines, concerns } = input;
  const cache = new Cache(out, { read: options.cache, write: !options.dryRun });
  const sources = new SourceStore(exercise, cache);
  const steps = options.steps ? new StepStore(exercise, out, cache) : undefined;
  const stores = { cache, sources, steps, marksOf: marks.of };
  const handedIn = [...chosen].filter(({ handIn }) => handIn);
  const record = new ScoringRecord(cache, exercise);
  const gradedHandIns = grader
    ? await gradeHandIns(grader, handedIn, stores, options)
    : await gradedBefore(handedIn, earlier, record, stores);

  const results = new Map<Enrolment, Result>();
  const changes: ScoreChange[] = [];
  const unkept = new Set(input.unkept);
  for (const enrolment of enrolments) {
    const { id } = enrolment.person;
    const before = earlier.get(id);
    if (!chosen.has(enrolment)) {
      // Someone whose work has come since must not get the zero for handing nothing in.
      const hasWork = enrolment.handIn !== undefined || unkept.has(enrolment);
      if (!before || (before.status === 'missing' && hasWork)) continue;
      results.set(enrolment, before);
      concerns.push(...adviceFor(before, [], commands));
      await restoreSources(enrolment, before, stores);
      continue;
    }
    const [graded, own] = [gradedHandIns.get(enrolment.handIn), marks.of(enrolment)];
    const work = { exercise, hash: graded?.unscored.submissionHash ?? null, earlier: before };
    const followed = await followMarks(own, enrolment, work);
    const { regraded, result } = scoreStudent(
      exercise,
      {
        enrolment,
        graded,
        marks: own,
        followed,
        lateness: deadlines.of(enrolment),
        earlier: before,
      },
      options['never-lower'],
    );
    if (graded) record.add(id, graded, result.cases === regraded.cases);
    results.set(enrolment, result);
    changes.push(...changeOf(before, regraded, result));
    concerns.push(
      ...adviceFor(regraded, graded?.unscored.choices ?? [], commands),
      ...(graded?.gaps ?? []).map((message) => ({ student: result.student, message })),
    );
  }

  const current = hashOfExercise(exercise);
  for (const [enrolment, result] of results) {
    if (grader && result.provenance.exercise !== current)
      results.set(enrolment, await withHiddenAsNow(result, exercise, grader));
  }

  const all = [...results.values()];
  concerns.push(
    ...adviceOnPending(all, exercise, commands),
    ...deadlines.concerns(handedIn),
    ...adviceOnKeptWork(input, commands),
    ...leftBehind(input, results, exercise),
  );
  const insights = insightsOf(all, await findSimilar(exercise, sources.worksOf(all)));
  record.save();
  const outputs = writeOutputs({ out, ...stores }, input, { results, insights }, options);
  return {
    results: all,
    byName: insights.results,
    changes,
    findings: findingsOf(insights),
    casesRun: cache.casesRun,
    ...outputs,
  };
}

/** What the last run found in each hand-in. It refuses where that is not known, or is out of date. */
async function gradedBefore(
  enrolments: Enrolment[],
  earlier: Map<string, Result>,
  record: ScoringRecord,
  stores: Stores,
): Promise<Map<HandIn | undefined, GradedHandIn>> {
  const all = new Map<HandIn | undefined, GradedHandIn>();
  const outdated: string[] = [];
  for (const enrolment of enrolments) {
    const result = earlier.get(enrolment.person.id);
    const graded = result && record.gradedIn(result);
    const hash = graded?.unscored.submissionHash;
    if (!result || !graded || !hash || !(enrolment.handIn as KeptHandIn).hashes.includes(hash)) {
      outdated.push(enrolment.person.id);
      continue;
    }
    all.set(enrolment.handIn, graded);
    await restoreSources(enrolment, result, stores);
  }
  if (outdated.length === 0) return all;
  throw new UsageError(
    `The exercise or the work has changed since it was graded (${listedStudents(outdated, 5)}). The marks are saved, and "katabook grade" applies them.`,
  );
}
