// From an LMS's download to its grade file.

import { readFileSync } from 'node:fs';
import type { Grader } from '../grading/grader';
import { type Dossier, emptyDossier, toResult } from '../grading/results';
import { readClass } from '../intake/class';
import type { Concern, Download, Enrolment, Gradebook, HandIn, ScoreChange } from '../model/class';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { readGradebook } from '../reports/gradebooks';
import { explainFileError } from '../system/files';
import {
  adviceFor,
  adviceOnPending,
  droppedConcerns,
  mergeConcerns,
  type OverrideCommand,
} from './advice';
import { Cache } from './cache';
import { extensionIn, toOverrides, withAnswers } from './decisions';
import { enrol } from './enrol';
import { Clock } from './lateness';
import { type Mark, readMarks } from './marks';
import { OutFolder } from './out-folder';
import { type OutputOptions, writeOutputs } from './outputs';
import { People } from './people';
import { referenceFirst } from './references';
import { changeOf, driftSince, keepHigher, marksChanged } from './regrade';
import { isZone } from './times';

export interface ClassOptions extends OutputOptions {
  course: string;
  exercise: Exercise;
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
  onProgress?(done: number, total: number): void;
}

export interface ClassRun {
  system: string;
  results: Result[];
  changes: ScoreChange[];
  concerns: Concern[];
  /** In the output folder. */
  written: string[];
  /** Over all submissions, those that were run rather than remembered. */
  casesRun: number;
}

export async function gradeClass(grader: Grader, options: ClassOptions): Promise<ClassRun> {
  const { exercise, timezone } = options;
  if (timezone !== undefined && !isZone(timezone)) {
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
    out.earlierResults(exercise.id).map((result) => [result.student.id, result]),
  );
  const { enrolments, concerns } = enrol(download, gradebook);
  const absent = [...earlier.values()].filter(
    ({ student }) => !enrolments.some(({ person }) => person.id === student.id),
  );
  // A download of just the late work can then be merged into the class's results.
  if (only)
    enrolments.push(...absent.map(({ student }) => ({ person: { ...student, aliases: [] } })));

  // Whatever is wrong in what people wrote is found before any grading.
  const people = new People(enrolments);
  const zone = options.timezone ?? exercise.timezone;
  const marks = readMarks(course, exercise, people, zone);
  const marksOf = (enrolment: Enrolment): Mark[] => marks.get(enrolment) ?? [];
  const chosen = only ? [...new Set(only.map((id) => choose(people, id)))] : enrolments;
  const clock = new Clock(exercise, people, { ...options, zone });
  const handedIn = chosen.filter(({ handIn }) => handIn);
  const lateness = new Map(
    handedIn.map((enrolment) => [
      enrolment,
      clock.lateness(enrolment, extensionIn(marksOf(enrolment))),
    ]),
  );

  const cache = new Cache(out, { read: options.cache, write: !options.dryRun });
  const dossiers = await investigateAll(grader, handedIn, marksOf, cache, options);

  const results = new Map<Enrolment, Result>();
  const changes: ScoreChange[] = [];
  for (const enrolment of enrolments) {
    const { id, name } = enrolment.person;
    const before = earlier.get(id);
    if (!chosen.includes(enrolment)) {
      if (before) results.set(enrolment, before);
      if (before && marksChanged(toOverrides(marksOf(enrolment), null, before), before)) {
        concerns.push({
          student: before.student,
          message: 'Their marks have changed, and --only did not apply that. Run again without it.',
        });
      }
      continue;
    }
    const missing = emptyDossier(
      { id, name },
      { status: 'missing', reason: 'Nothing was handed in.' },
    );
    const dossier = { ...(dossiers.get(enrolment.handIn) ?? missing), student: { id, name } };
    const overrides = toOverrides(marksOf(enrolment), dossier.submissionHash, before);
    const regraded = toResult(exercise, dossier, {
      overrides,
      lateDays: lateness.get(enrolment)?.days,
    });
    const result = options.neverLower ? keepHigher(regraded, before) : regraded;
    results.set(enrolment, result);
    changes.push(...changeOf(before, regraded, result));
    concerns.push(
      ...adviceFor(regraded, dossier.choices ?? [], overrideCommand),
      ...driftSince(before, result, lateness.get(enrolment)?.known ?? true),
    );
  }

  const unsettled = handedIn.filter((enrolment) => !lateness.get(enrolment)?.known);
  concerns.push(
    ...download.concerns,
    ...adviceOnPending([...results.values()], exercise, overrideCommand),
    ...clock.concerns(unsettled, download.system),
    ...(only ? mergeConcerns(enrolments, results, chosen) : droppedConcerns(absent)),
  );
  const outputs = writeOutputs(
    out,
    { exercise, results, gradebook, concerns, earlier: [...earlier.values()] },
    options,
  );
  return {
    system: download.system,
    results: [...results.values()],
    changes,
    casesRun: cache.casesRun,
    ...outputs,
  };
}

function choose(people: People, id: string): Enrolment {
  const enrolment = people.find(id);
  if (typeof enrolment === 'string') throw new UsageError(`--only: ${enrolment}`);
  return enrolment;
}

/** Each hand-in once, however many students share it, and only a few in memory at a time. */
async function investigateAll(
  grader: Grader,
  enrolments: Enrolment[],
  marksOf: (enrolment: Enrolment) => Mark[],
  store: Cache,
  { course, exercise, onProgress }: ClassOptions,
): Promise<Map<HandIn | undefined, Dossier>> {
  const admit = referenceFirst(grader, course, exercise, store);
  const marks = new Map<HandIn, Mark[]>();
  for (const enrolment of enrolments) {
    if (enrolment.handIn)
      marks.set(enrolment.handIn, [...(marks.get(enrolment.handIn) ?? []), ...marksOf(enrolment)]);
  }

  const queue = [...marks];
  const dossiers = new Map<HandIn | undefined, Dossier>();
  const lane = async (): Promise<void> => {
    try {
      for (let next = queue.shift(); next; next = queue.shift()) {
        const submission = withAnswers(await next[0].open(), next[1]);
        dossiers.set(next[0], await grader.investigate(exercise, submission, { store, admit }));
        onProgress?.(dossiers.size, marks.size);
      }
    } finally {
      // Only a broken course or a full disk gets here with work left.
      queue.length = 0;
    }
  };
  onProgress?.(0, marks.size);
  for (const outcome of await Promise.allSettled(Array.from({ length: grader.jobs }, lane))) {
    if (outcome.status === 'rejected') throw outcome.reason;
  }
  return dossiers;
}
