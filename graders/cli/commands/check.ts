import { conceal } from '../../model/conceal';
import { UsageError } from '../../model/errors';
import { hasFullMarks } from '../../model/outcome';
import type { Result } from '../../model/result';
import type { Submission } from '../../model/submission';
import { commandLine } from '../../system/command-line';
import { explainFileError } from '../../system/files';
import { writeAtomically } from '../../system/write-atomically';
import { chosenFiles, chosenLanguage } from '../choices';
import { command, engine, exerciseId, EXIT, languageOption, sandboxOption } from '../command';
import type { Context } from '../context';
import { statusLine } from '../progress';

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
      .option('watch', { type: 'boolean', describe: 'Check again each time that a file is saved' })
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
    const submission = await readSubmission(path);
    const answers = {
      language: chosenLanguage(exercise, options.language),
      readAs: chosenFiles(exercise, options.file),
    };

    const result = await context.withGrader(
      { jobs: 1, isolate: options.sandbox, hide: [course, path] },
      async (grader) => {
        const grade = async (work: Submission, signal?: AbortSignal): Promise<Result> => {
          const status = statusLine(context.terminal);
          const whole = await grader
            .grade(
              exercise,
              { ...work, ...answers },
              { signal, onCase: (name) => status.show(`Checking: ${name}`) },
            )
            .finally(status.clear);
          signal?.throwIfAborted();
          const shown = options.reveal ? whole : conceal(whole);
          if (options.junit) write(context.path(options.junit), renderJUnit(shown));
          if (options.tap) write(context.path(options.tap), renderTap(shown));
          return shown;
        };
        if (options.watch) {
          const { watchWork } = require('../watch') as typeof import('../watch');
          await context.warnIfNotIsolated(grader);
          return watchWork(
            path,
            grade,
            ({ language }) => startOfNext(exercise.id, language, context),
            context,
          );
        }
        const [graded] = await Promise.all([grade(submission), context.warnIfNotIsolated(grader)]);
        context.report(graded, () => renderResult(graded, context.look));
        return graded;
      },
    );
    if (result?.status === 'ungraded') return EXIT.ungraded;
    return result && hasFullMarks(result) ? EXIT.success : EXIT.failure;
  },
});

function startOfNext(id: string, language: string | null, context: Context): string | undefined {
  const ids = engine().listExercises(context.course());
  const next = ids[ids.indexOf(id) + 1];
  return (
    next &&
    commandLine(['katabook', 'start', next, '--language', language ?? '', ...context.courseOption])
  );
}

function write(path: string, text: string): void {
  try {
    writeAtomically(path, text);
  } catch (error) {
    throw new UsageError(
      `${path} cannot be written: ${explainFileError(error)}. Choose another file.`,
    );
  }
}
