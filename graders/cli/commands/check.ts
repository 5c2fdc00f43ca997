import { conceal } from '../../model/conceal';
import { UsageError } from '../../model/errors';
import { hasFullMarks } from '../../model/outcome';
import { explainFileError } from '../../system/files';
import { writeAtomically } from '../../system/write-atomically';
import { chosenFiles, chosenLanguage } from '../choices';
import { command, engine, exerciseId, EXIT, languageOption, sandboxOption } from '../command';

export const check = command({
  usage: 'check <id> [path]',
  summary: 'Grade one submission and print its scored table',
  options: (yargs) =>
    yargs
      .positional('id', { ...exerciseId, demandOption: true })
      .positional('path', {
        type: 'string',
        default: '.',
        describe: 'The folder, file or archive that holds the work',
      })
      .option('reveal', { type: 'boolean', describe: 'Show what hidden cases ran and expected' })
      .option('language', languageOption)
      .option('file', {
        type: 'string',
        array: true,
        requiresArg: true,
        describe: 'Which file is which, as Rook.java=old/MyRook.java',
      })
      .option('junit', {
        type: 'string',
        requiresArg: true,
        describe: 'Also write JUnit XML to this file',
      })
      .option('tap', { type: 'string', requiresArg: true, describe: 'Also write TAP to this file' })
      .option('sandbox', sandboxOption)
      .example('katabook check chess ~/my-homework', ''),

  async run(options, context) {
    const { readExercise, readSubmission, renderJUnit, renderResult, renderTap } = engine();
    const course = context.course();
    const path = context.path(options.path);
    const exercise = await readExercise(course, options.id);
    if (path === course) {
      throw new UsageError(
        `This folder is the course itself. Give the folder that holds the work: katabook check ${exercise.id} PATH`,
      );
    }
    const submission = {
      ...(await readSubmission(path)),
      language: chosenLanguage(exercise, options.language),
      readAs: chosenFiles(exercise, options.file),
    };

    return context.withGrader(
      { jobs: 1, isolate: options.sandbox, hide: [course, path] },
      async (grader) => {
        const [whole] = await Promise.all([
          grader.grade(exercise, submission),
          context.warnIfNotIsolated(grader),
        ]);
        const result = options.reveal ? whole : conceal(whole);
        context.report(result, () => renderResult(result, context.look));
        if (options.junit) write(context.path(options.junit), renderJUnit(result));
        if (options.tap) write(context.path(options.tap), renderTap(result));

        if (result.status === 'ungraded') return EXIT.ungraded;
        return hasFullMarks(result) ? EXIT.success : EXIT.failure;
      },
    );
  },
});

function write(path: string, text: string): void {
  try {
    writeAtomically(path, text);
  } catch (error) {
    throw new UsageError(
      `${path} cannot be written: ${explainFileError(error)}. Choose another file.`,
    );
  }
}
