import { extname } from 'node:path';
import type { Pack } from '../../authoring/pack';
import { UsageError } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import { maximumOf } from '../../model/scoring';
import { printable } from '../../reports/printable';
import { isFolder } from '../../system/files';
import { command, engine, exerciseId, EXIT, sandboxOption, textOption } from '../command';
import { writeOutput } from '../write-output';

const LISTED_FILES = 40;

export const pack = command({
  usage: 'pack <id>',
  summary: 'Make a zip to hand to students, or to upload to Gradescope',
  options: (yargs) =>
    yargs
      .positional('id', { ...exerciseId, demandOption: true })
      .option('for', {
        choices: ['student', 'gradescope'] as const,
        demandOption: true,
        describe: 'Students get no solution and nothing hidden; Gradescope gets everything',
      })
      .option('out', { ...textOption('The zip to write'), demandOption: true })
      .option('engine', { type: 'boolean', describe: 'For students: carry Katabook itself' })
      .option('workflow', {
        type: 'boolean',
        describe: 'For students: carry Katabook and a GitHub Actions workflow',
      })
      .option('hidden-cases', {
        choices: ['after_published', 'after_due_date', 'visible'] as const,
        describe: 'For Gradescope: when students see their scores; after_published by default',
      })
      .option('sandbox', sandboxOption)
      .example('katabook pack chess --for student --out chess.zip', ''),

  async run(options, context) {
    const packing = require('../../authoring/pack') as typeof import('../../authoring/pack');
    const isForStudents = options.for === 'student';
    if (isForStudents ? options.hiddenCases : options.workflow) {
      const [option, target] = isForStudents
        ? ['hidden-cases', 'gradescope']
        : ['workflow', 'student'];
      throw new UsageError(`--${option} goes with --for ${target}. Leave it out.`);
    }
    const out = context.path(options.out);
    if (isFolder(out) || extname(out).toLowerCase() !== '.zip')
      throw new UsageError(
        `--out should name a file that ends in .zip, such as ${options.id}.zip.`,
      );
    const course = context.course();
    const exercise = await engine().readExercise(course, options.id);

    const made = await context.withGrader({ isolate: options.sandbox, hide: [course] }, (grader) =>
      isForStudents
        ? packing.packForStudents(grader, course, exercise, options)
        : packing.packForGradescope(
            grader,
            course,
            exercise,
            options.hiddenCases ?? 'after_published',
          ),
    );
    writeOutput(out, packing.zipOf(made.files));

    const { fromCourse: files, notes } = made;
    const tried = made.tried.map(({ language, earned }) => ({ language, earned }));
    const max = maximumOf(exercise);
    const lines = isForStudents
      ? forStudents(made, options.out)
      : forGradescope(exercise, options.out);
    lines.push(
      ...tried.map(
        ({ language, earned }) => `In it, the ${language} reference earns ${earned} of ${max}.`,
      ),
    );
    for (const note of notes) context.warn(`Note: ${note}`);
    context.report(
      { format: 1, exercise: exercise.id, for: options.for, out, max, tried, files, notes },
      () => `${printable(lines.join('\n'))}\n`,
    );
    return EXIT.success;
  },
});

function forStudents({ fromCourse }: Pack, out: string): string[] {
  const more = fromCourse.length - LISTED_FILES;
  return [
    `Wrote ${out}, for students. From the course, it holds:`,
    ...fromCourse.slice(0, LISTED_FILES).map((path) => `  ${path}`),
    ...(more > 0 ? [`  and ${more} more, which --json lists`] : []),
  ];
}

function forGradescope(exercise: Exercise, out: string): string[] {
  const cases = exercise.cases.filter(({ kind }) => kind !== 'manual');
  return [
    `Wrote ${out}, for Gradescope. It holds the solutions, so keep it from students.`,
    `Set the assignment's autograder points to ${maximumOf({ ...exercise, cases })}.`,
  ];
}
