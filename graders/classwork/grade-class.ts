// Grades a class: from an LMS's download to its grade file.

import { readFileSync } from 'node:fs';
import { IANAZone } from 'luxon';
import type { Grader } from '../engine/grader';
import { emptyResult, toResult } from '../engine/results';
import { readClass } from '../lms/downloads';
import type { Concern, Download, Enrolment, Gradebook, ScoreChange } from '../model/class';
import { UsageError } from '../model/errors';
import type { Result } from '../model/result';
import { readGradebook } from '../lms/gradebooks';
import { insightsOf } from '../reports/insights';
import { type ClassFinding, findingsOf } from '../reports/insights/findings';
import { findSimilar } from '../similarity/pairs';
import { explainFileError } from '../system/files';
import {
  adviceFor,
  adviceOnPending,
  droppedConcerns,
  mergeConcerns,
  type OverrideCommand,
} from './advice';
import { Cache } from './cache';
import { toOverrides } from './decisions';
import { enrol } from './enrol';
import { type HandInOptions, gradeHandIns, restoreSources } from './grade-hand-ins';
import { Deadlines } from './lateness';
import { type Mark, readMarks } from './marks';
import { OutFolder } from './out-folder';
import { type OutputOptions, writeOutputs } from './outputs';
import { StudentLookup } from './student-lookup';
import { changeOf, unintendedChanges, keepHigher, marksChanged } from './regrade';
import { earlierResults } from './results-file';
import { SourceStore } from './source-store';

export interface ClassOptions extends HandInOptions, OutputOptions {
  /** The zip or folder. */
  download: string;
  out: string;
  gradebook?: string;
  column?: string;
  due?: string;
  times?: string;
  timezone?: string;
  /** Regrades these students, and keeps the others' earlier results. */
  only?: string[];
  cache: boolean;
  neverLower?: boolean;
  overrideCommand: OverrideCommand;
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
  const { exercise, timezone } = options;
  if (timezone !== undefined && !IANAZone.isValidZone(timezone)) {
    throw new UsageError(
      `--timezone ${timezone} is not a time zone. Use a name such as America/New_York.`,
    );
  }
  await grader.plan(exercise);
  const gradebook = openGradebook(options);
  const download = await readClass(options.download, {
    exercise,
    roster: gradebook?.roster,
    exclude: [options.out],
  });
  const out = new OutFolder(options.out);
  try {
    if (!options.dryRun) out.claim();
    return await gradeDownload(grader, download, gradebook, out, options);
  } finally {
    out.release();
    download.close();
  }
}

function openGradebook({ gradebook: path, column, exercise }: ClassOptions): Gradebook | undefined {
  if (path === undefined) return undefined;
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new UsageError(
      `${path} cannot be read: ${explainFileError(error)}. Give --gradebook the export from your LMS.`,
    );
  }
  return readGradebook(bytes, path, { column, exercise });
}

async function gradeDownload(
  grader: Grader,
  download: Download,
  gradebook: Gradebook | undefined,
  out: OutFolder,
  options: ClassOptions,
): Promise<ClassRun> {
  const { course, exercise, only, overrideCommand } = options;
  const earlier = new Map(
    earlierResults(out, exercise.id).map((result) => [result.student.id, result]),
  );
  const { enrolments, concerns } = enrol(download, gradebook);
  const enrolled = new Set(enrolments.map(({ person }) => person.id));
  const absent = [...earlier.values()].filter(({ student }) => !enrolled.has(student.id));
  // Keep the students whom this download lacks, so that late work can be merged into a class.
  if (only)
    enrolments.push(...absent.map(({ student }) => ({ person: { ...student, aliases: [] } })));

  // Read the marks and times first, so that their errors are reported before any grading.
  const people = new StudentLookup(enrolments);
  const zone = options.timezone ?? exercise.timezone;
  const marks = readMarks(course, exercise, people, zone);
  const marksOf = (enrolment: Enrolment): Mark[] => marks.get(enrolment) ?? [];
  const chosen = new Set(only?.map((id) => choose(people, id)) ?? enrolments);
  const deadlines = new Deadlines(exercise, people, { ...options, zone });
  const handedIn = [...chosen].filter(({ handIn }) => handIn);
  const lateness = new Map(
    handedIn.map((enrolment) => [
      enrolment,
      deadlines.lateness(enrolment, marksOf(enrolment).find(({ due }) => due)?.due),
    ]),
  );

  const cache = new Cache(out, { read: options.cache, write: !options.dryRun });
  const sources = new SourceStore(exercise, cache);
  const stores = { cache, sources, marksOf };
  const gradedHandIns = await gradeHandIns(grader, handedIn, stores, options);

  const results = new Map<Enrolment, Result>();
  const changes: ScoreChange[] = [];
  for (const enrolment of enrolments) {
    const { id, name } = enrolment.person;
    const before = earlier.get(id);
    if (!chosen.has(enrolment)) {
      if (!before) continue;
      results.set(enrolment, before);
      concerns.push(...adviceFor(before, [], overrideCommand));
      if (!sources.isCurrent(before)) await restoreSources(enrolment, before, stores);
      if (marksChanged(toOverrides(marksOf(enrolment), null, before), before)) {
        concerns.push({
          student: before.student,
          message: 'Their marks have changed, and --only did not apply that. Run again without it.',
        });
      }
      continue;
    }
    const missing = emptyResult(
      { id, name },
      { status: 'missing', reason: 'Nothing was handed in.' },
    );
    const graded = gradedHandIns.get(enrolment.handIn);
    const unscored = { ...(graded?.unscored ?? missing), student: { id, name } };
    const overrides = toOverrides(marksOf(enrolment), unscored.submissionHash, before);
    const regraded = toResult(exercise, unscored, {
      overrides,
      lateDays: lateness.get(enrolment)?.days,
    });
    if (graded?.coverage) regraded.coverage = graded.coverage;
    const result = options.neverLower ? keepHigher(regraded, before) : regraded;
    results.set(enrolment, result);
    changes.push(...changeOf(before, regraded, result));
    concerns.push(
      ...adviceFor(regraded, unscored.choices ?? [], overrideCommand),
      ...unintendedChanges(before, result, lateness.get(enrolment)?.known ?? true),
      ...(graded?.gaps ?? []).map((message) => ({ student: result.student, message })),
    );
  }

  const unsettled = handedIn.filter((enrolment) => !lateness.get(enrolment)?.known);
  concerns.push(
    ...download.concerns,
    ...adviceOnPending([...results.values()], exercise, overrideCommand),
    ...deadlines.concerns(unsettled, download.system),
    ...(only ? mergeConcerns(enrolments, results, [...chosen]) : droppedConcerns(absent)),
  );
  const all = [...results.values()];
  const insights = insightsOf(all, await findSimilar(exercise, sources.worksOf(all)));
  const outputs = writeOutputs(
    { out, cache, sources },
    { exercise, results, gradebook, concerns, earlier: [...earlier.values()], insights },
    options,
  );
  return {
    results: all,
    changes,
    findings: findingsOf(insights),
    casesRun: cache.casesRun,
    ...outputs,
  };
}

function choose(people: StudentLookup, id: string): Enrolment {
  const enrolment = people.find(id);
  if (typeof enrolment === 'string') throw new UsageError(`--only: ${enrolment}`);
  return enrolment;
}
