// All that a class run goes by: what it was given, added to what the output folder remembers.
// Whatever can be refused is refused here, before the folder changes.

import type { Concern, Download, Enrolment, Gradebook } from '../model/class';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { readClass } from '../lms/downloads';
import { addUpAttempts } from './earlier-attempts';
import { enrol } from './enrol';
import { openExport } from './export-file';
import { type KeptHandIn, KeptWork } from './kept-work';
import { Deadlines } from './lateness';
import type { OutFolder } from './out-folder';
import { OwnFiles, uploadName } from './own-files';
import { Prices } from './prices';
import { type ClassMarks, readMarks } from './read-marks';
import { earlierResults, PREVIOUS_RESULTS } from './results-file';
import { requireSameDownload, requireSameRoster } from './same-class';
import { Sections } from './sections';
import { type Options, Settings } from './settings';
import { StudentLookup } from './student-lookup';
import { checkUpload } from './upload-checks';

/** What a run takes from earlier runs. */
export type Remembered = Options & { downloads: string[] };

export interface InputOptions extends Options {
  course: string;
  exercise: Exercise;
  /** The zip or folder. Without it, the work that the output folder has is graded. */
  download?: string;
  /** The remembered options to drop, and `downloads`. */
  forget?: string[];
  /** Regrades these students, and keeps the others' earlier results. */
  only?: string[];
  /** Works everything out, and writes nothing. */
  dryRun?: boolean;
  /** Called first, since what is remembered may be why the run is refused. */
  onRemembered?(remembered: Remembered): void;
}

export interface ClassInput {
  options: Options;
  gradebook?: Gradebook;
  enrolments: Enrolment[];
  /** Those whose result this run works out. */
  chosen: Set<Enrolment>;
  earlier: Map<string, Result>;
  marks: ClassMarks;
  deadlines: Deadlines;
  own: OwnFiles;
  concerns: Concern[];
  /** The students whose work in this download does not count, since the folder has newer. */
  outdated: Enrolment[];
  /** The students whose work was graded before the folder kept any. */
  unkept: Enrolment[];
  /** Only for a run that has finished, since one that stops halfway must not have cost any work. */
  removeUnused(): void;
  close(): void;
}

/** Unless it is a dry run, the folder has all of it by the time that this returns. */
export async function readInput(out: OutFolder, given: InputOptions): Promise<ClassInput> {
  const { course, exercise, forget = [], only, dryRun = false } = given;
  const results = earlierResults(out, exercise.id);
  const earlier = new Map(results.map((result) => [result.student.id, result]));
  const settings = new Settings(out, exercise.id, results, given);
  const work = new KeptWork(out, {
    forget: forget.includes('downloads'),
    graded: settings.isFormat1 ? [earlierResults(out, exercise.id, PREVIOUS_RESULTS), results] : [],
  });
  const downloads = work.paths.filter((path) => path !== given.download);
  given.onRemembered?.({ downloads, ...settings.remembered });
  if (given.download === undefined && work.paths.length === 0) {
    throw new UsageError(
      `${out.folder} keeps no work to grade. Give the LMS's zip, or a folder of students' work, after the exercise's id.`,
    );
  }

  const exported = openExport(settings, exercise);
  const gradebook = exported?.gradebook;
  const own = new OwnFiles(out);
  const { options } = settings;
  const inputs = [given.download, options.gradebook, options.times, options.groups];
  own.check(gradebook && uploadName(gradebook), inputs);

  const kept = [...work.handIns];
  let download: Download | undefined;
  try {
    if (given.download !== undefined) {
      const query = { exercise, roster: gradebook?.roster, exclude: [out.folder] };
      download = await readClass(given.download, query);
      // A download of another class is refused, although the kept work would fit the gradebook.
      if (kept.length > 0) enrol(download, gradebook);
      if (!only) requireSameDownload(download, kept);
      await work.add(given.download, download, dryRun);
    }
    const { enrolments, concerns, people, chosen } = enrolKept(work, gradebook, only);
    if (gradebook && given.gradebook && !forget.includes('gradebook'))
      requireSameRoster(gradebook, kept, enrolments, earlier);
    const unkept = enrolments.filter(({ handIn }) => handIn && !(handIn as KeptHandIn).file);
    const outdated = enrolments.filter(
      ({ handIn, history = [] }) =>
        !work.given.has(handIn!) && history.some((other) => work.given.has(other)),
    );
    for (const enrolment of unkept) {
      chosen.delete(enrolment);
      enrolment.handIn = undefined;
    }
    await addUpAttempts(enrolments, exercise);

    const sections = new Sections(course, exercise.id, {
      name: settings.section,
      paths: [out.folder, ...work.paths],
      students: enrolments.map((enrolment) => ({
        person: enrolment.person,
        hashes: hashesOf(enrolment, earlier.get(enrolment.person.id)),
      })),
    });
    const zone = settings.options.timezone ?? exercise.timezone;
    const prices = new Prices(out, exercise);
    const marks = readMarks(course, exercise, { people, sections, earlier, prices, zone });
    work.keepTimes(enrolments);
    const deadlines = new Deadlines(exercise, people, marks, {
      due: settings.options.due,
      times: settings.sheetFile('times'),
      zone,
    });
    if (!forget.some((name) => /^(due|times|gradebook)$/.test(name)))
      deadlines.requireEarlierPenalties(enrolments, earlier);
    const withNewWork = enrolments.filter(({ handIn }) => work.fresh.has(handIn!));
    deadlines.requireGradebookOfWork(withNewWork, exported?.isOld ?? false);
    if (!forget.includes('times'))
      deadlines.requireTimesOfWork(withNewWork, settings.copyOf('times'), !given.times);
    if (gradebook)
      checkUpload({ gradebook, exercise, options, enrolments, earlier, marks, deadlines });

    if (!dryRun) {
      if (marks.exist) settings.section = sections.name;
      // The work comes first: a folder with settings no longer takes its history from its results.
      work.save();
      settings.save(exported?.path);
      prices.save();
      if (marks.exist) sections.save();
      concerns.push(...own.retireUploads(gradebook && uploadName(gradebook), inputs));
    }
    return {
      ...{ options, gradebook, enrolments, chosen, earlier, marks, deadlines },
      ...{ own, outdated, unkept },
      removeUnused: () => work.removeUnused(),
      close: () => download?.close(),
      concerns: [...concerns, ...work.concerns, ...marks.concerns],
    };
  } catch (error) {
    work.discardUnsaved();
    download?.close();
    throw error;
  }
}

/** Under `--only`, the chosen students' work in this run's download counts, even if it is older. */
function enrolKept(
  work: KeptWork,
  gradebook: Gradebook | undefined,
  only: string[] | undefined,
): ReturnType<typeof enrol> & { people: StudentLookup; chosen: Set<Enrolment> } {
  const enrolAll = (): ReturnType<typeof enrolKept> => {
    const enrolled = enrol({ system: 'folders', handIns: work.handIns }, gradebook);
    const people = new StudentLookup(enrolled.enrolments);
    const chosen = only?.map((id) => {
      const enrolment = people.find(id);
      if (typeof enrolment === 'string') throw new UsageError(`--only: ${enrolment}`);
      return enrolment;
    });
    return { ...enrolled, people, chosen: new Set(chosen ?? enrolled.enrolments) };
  };
  const first = enrolAll();
  if (!only) return first;
  for (const { handIn, history = [] } of first.chosen) {
    const asked = [handIn, ...history].find((other) => other && work.given.has(other));
    if (asked) work.choose(asked);
  }
  return enrolAll();
}

/** The hashes of all the work that this class has had from a student, or has had marked. */
export function hashesOf({ history = [] }: Enrolment, earlier: Result | undefined): string[] {
  return [
    ...history.flatMap((handIn) => (handIn as KeptHandIn).hashes),
    ...(earlier?.overrides.flatMap(({ submission }) => submission ?? []) ?? []),
    ...(earlier?.provenance.submission ? [earlier.provenance.submission] : []),
  ];
}
