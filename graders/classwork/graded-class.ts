// A class as the folder that `grade` wrote knows it, for marking. Nothing here writes.

import type { Enrolment } from '../model/class';
import { UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import type { Result } from '../model/result';
import { hashesOf } from './class-input';
import { addUpAttempts } from './earlier-attempts';
import { enrol } from './enrol';
import { openExport } from './export-file';
import { KeptWork } from './kept-work';
import { OutFolder } from './out-folder';
import { earlierResults } from './results-file';
import { Sections } from './sections';
import { type Options, Settings } from './settings';
import { StudentLookup } from './student-lookup';

export interface GradedClass {
  out: OutFolder;
  options: Options;
  /** Those who have a result, in the order of the results. */
  people: StudentLookup;
  earlier: Map<string, Result>;
  sections: Sections;
}

/** `otherwise` ends the advice for a folder with no results. */
export async function openGraded(
  course: string,
  exercise: Exercise,
  folder: string,
  otherwise = '',
): Promise<GradedClass> {
  const out = new OutFolder(folder);
  const results = earlierResults(out, exercise.id);
  if (results.length === 0)
    throw new UsageError(
      `${folder} holds no results. Give the folder that "grade" wrote to${otherwise}.`,
    );
  const settings = new Settings(out, exercise.id, results);
  const work = new KeptWork(out);
  const gradebook = work.handIns.length > 0 ? openExport(settings, exercise)?.gradebook : undefined;
  const enrolled = enrol({ system: 'folders', handIns: work.handIns }, gradebook).enrolments;
  await addUpAttempts(enrolled, exercise);

  const byId = new Map(enrolled.map((enrolment) => [enrolment.person.id, enrolment]));
  const enrolments = results.map(
    ({ student }): Enrolment => byId.get(student.id) ?? { person: { ...student, aliases: [] } },
  );
  const sections = new Sections(course, exercise.id, {
    name: settings.section,
    paths: [folder, ...work.paths],
    students: enrolments.map((one, index) => ({
      person: one.person,
      hashes: hashesOf(one, results[index]),
    })),
  });
  const earlier = new Map(results.map((result) => [result.student.id, result]));
  return {
    out,
    options: settings.options,
    people: new StudentLookup(enrolments),
    earlier,
    sections,
  };
}
