import { resolve } from 'node:path';
import { KNOWN_LANGUAGES } from '../languages';
import { DEFAULT_LIMITS, type Exercise } from '../model/exercise';
import { CourseError } from '../model/errors';
import { readCases } from './cases';
import { requireExercise } from './course';
import { CourseFiles } from './course-files';
import { type Field, namesIn } from '../system/yaml';
import { namePrograms, readLanguages } from './languages';
import { limitsOver, readReferences, smallAmong } from './limits';
import { lockNewPackages } from './packages';
import { exerciseSchema } from './schemas';
import { validate } from './validate';

/** Rejects with a CourseError that lists every problem in the exercise's files. It locks new packages. */
export async function readExercise(
  course: string,
  id: string,
  files = new CourseFiles(resolve(course)),
  { locks = true } = {},
): Promise<Exercise> {
  requireExercise(course, id);
  const root = files.readYaml(files.path('exercises', id, 'exercise.yaml'));
  const isValid = root !== undefined && validate(root, exerciseSchema, 'The file');
  const written = isValid ? exerciseSchema.parse(root.data) : undefined;

  // The valid keys are read even if others are wrong, so that the cases' problems are found too.
  const languages = root ? readLanguages(root.get('languages'), id, files) : {};
  const known = KNOWN_LANGUAGES.map((language) => language.id).join(', ');
  if (isValid && root.get('languages').entries().length === 0)
    root.get('languages').problem(`Name at least one language: ${known}.`);
  if (root && written?.timezone !== undefined) checkTimezone(root.get('timezone'));
  if (root && written?.due !== undefined) checkDue(root.get('due'));
  const references = readReferences(course, id, Object.keys(languages));
  const timed = limitsOver({ limits: DEFAULT_LIMITS }, written?.limits, references);
  const cases = await readCases(files, id, { languages, references, timed });
  files.throwProblems();
  if (locks) await lockNewPackages(files, { id, languages });
  const main = root ? namesIn(root.get('main')).map((name) => name.source()) : [];
  namePrograms({ languages, main, cases });

  return {
    id,
    title: root?.get('title').source() || id,
    languages,
    main,
    limits: timed.limits,
    compileErrors: written?.compileErrors ?? 'partial',
    ...(written?.late && { late: { graceMinutes: 0, ...written.late } }),
    ...(written?.due && { due: written.due }),
    ...(written?.timezone && { timezone: written.timezone }),
    cases,
    references: cases.some((one) => one.relativeLimit) ? references : smallAmong(references),
  };
}

/** Reads several exercises, and rejects with the problems of them all. */
export async function readExercises(course: string, ids: string[]): Promise<Exercise[]> {
  const reading = ids.map((id) => readExercise(course, id));
  const outcomes = await Promise.allSettled(reading);
  const errors = outcomes.flatMap((outcome) => ('reason' in outcome ? [outcome.reason] : []));
  if (errors.length === 0) return Promise.all(reading);
  const other = errors.find((error) => !(error instanceof CourseError));
  throw other ?? new CourseError(errors.flatMap((error: CourseError) => error.problems));
}

/** A time with no zone is read when grading, which may be given one. */
function checkDue(field: Field): void {
  const { readTime } = require('../system/times') as typeof import('../system/times');
  const time = readTime(field.source(), 'UTC', 'deadline');
  if (typeof time === 'string') field.problem(time);
}

function checkTimezone(field: Field): void {
  try {
    new Intl.DateTimeFormat('en', { timeZone: field.source() });
  } catch {
    field.problem(`"${field.source()}" is not a time zone. Use a name such as America/New_York.`);
  }
}
