import { extname } from 'node:path';
import type { Pack } from '../../authoring/pack';
import { UsageError } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import { maximumOf } from '../../model/scoring';
import { isFolder } from '../../system/files';
import { command, EXIT } from '../command';
import { exerciseId, flag, noSandboxOption, required, text } from '../parameters';
import { writeOutput } from '../write-output';

const LISTED_FILES = 40;

export const pack = command({
  name: 'pack',
  summary: 'Make a zip to hand to students, or to upload to Gradescope',
  positionals: { id: required(exerciseId) },
  options: {
    for: {
      ...required(text('Students get no reference and nothing hidden; Gradescope gets everything')),
      choices: ['student', 'gradescope'],
    },
    out: required(text('The zip to write')),
    engine: flag('For students: carry Katabook itself'),
    workflow: flag('For students: carry Katabook and a GitHub Actions workflow'),
    'hidden-cases': {
      ...text('For Gradescope: when students see their scores; by default after_published'),
      choices: ['after_published', 'after_due_date', 'visible'],
    },
    'no-sandbox': noSandboxOption,
  },
  examples: {
    'For students who have not installed Katabook': 'chess --for student --engine --out chess.zip',
    'An autograder for Gradescope': 'chess --for gradescope --out autograder.zip',
  },

  async run(given, context) {
    const packing = require('../../authoring/pack') as typeof import('../../authoring/pack');
    const isForStudents = given.for === 'student';
    if (isForStudents ? given['hidden-cases'] : given.workflow) {
      const [option, target] = isForStudents
        ? ['hidden-cases', 'gradescope']
        : ['workflow', 'student'];
      throw new UsageError(`--${option} goes with --for ${target}. Leave it out.`);
    }
    const out = context.path(given.out);
    if (isFolder(out) || extname(out).toLowerCase() !== '.zip')
      throw new UsageError(`--out should name a file that ends in .zip, such as ${given.id}.zip.`);
    const course = context.course();
    const exercise = await context.exercise(given.id);

    const made = await context.withGrader({ hide: [course] }, (grader) =>
      isForStudents
        ? packing.packForStudents(grader, course, exercise, given)
        : packing.packForGradescope(
            grader,
            course,
            exercise,
            given['hidden-cases'] ?? 'after_published',
          ),
    );
    writeOutput(out, packing.zipOf(made.files));

    const { fromCourse: files, notes } = made;
    const tried = made.tried.map(({ language, earned }) => ({ language, earned }));
    const max = maximumOf(exercise);
    const lines = isForStudents
      ? forStudents(made, given.out, Boolean(given.engine || given.workflow))
      : forGradescope(exercise, given.out);
    for (const { language, earned } of tried) {
      const rest =
        earned !== null && earned < max ? '; the rest is withheld, or marked by hand' : '';
      lines.push(`In it, the ${language} reference earns ${earned} of ${max}${rest}.`);
    }
    for (const note of notes) context.warn(`Note: ${note}`);
    context.reportLines(
      { format: 1, exercise: exercise.id, for: given.for, out, max, tried, files, notes },
      lines,
    );
    return EXIT.success;
  },
});

function forStudents({ fromCourse }: Pack, out: string, hasEngine: boolean): string[] {
  const more = fromCourse.length - LISTED_FILES;
  return [
    `Wrote ${out}, for students${hasEngine ? ', with Katabook in it' : ' who have Katabook (--engine carries it)'}.`,
    'From the course, it holds:',
    ...fromCourse.slice(0, LISTED_FILES).map((path) => `  ${path}`),
    ...(more > 0 ? [`  and ${more} more, which --json lists`] : []),
  ];
}

function forGradescope(exercise: Exercise, out: string): string[] {
  const cases = exercise.cases.filter(({ kind }) => kind !== 'manual');
  return [
    `Wrote ${out}, for Gradescope. It holds the references, so keep it from students.`,
    `Set the assignment's autograder points to ${maximumOf({ ...exercise, cases })}.`,
  ];
}
