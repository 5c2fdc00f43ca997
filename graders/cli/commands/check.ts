import { conceal } from '../../model/conceal';
import { UsageError } from '../../model/errors';
import { hasFullMarks } from '../../model/outcome';
import type { Result } from '../../model/result';
import type { Submission } from '../../model/submission';
import { commandLine } from '../../system/command-line';
import { chosenFiles, chosenLanguage } from '../choices';
import { command, engine, exerciseId, EXIT, languageOption, sandboxOption } from '../command';
import { textOption } from '../command';
import type { Context } from '../context';
import { statusLine } from '../progress';
import { writeOutput } from '../write-output';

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
      .option('junit', textOption('Also write JUnit XML to this file'))
      .option('tap', textOption('Also write TAP to this file'))
      .option('markdown', textOption('Also write the table as Markdown to this file'))
      .option('prairielearn', textOption("Also write PrairieLearn's results to this file"))
      .option('exercism', textOption("Also write Exercism's results to this file"))
      .option('sandbox', sandboxOption)
      .example('katabook check chess ~/my-homework', ''),

  async run(options, context) {
    const { readExercise, readSubmission, renderResult } = engine();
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

    const outputs = outputsOf(options);
    // These platforms grade in containers, which seldom allow bubblewrap.
    const orUnprivileged = Boolean(options.prairielearn ?? options.exercism);

    const result = await context.withGrader(
      { jobs: 1, isolate: options.sandbox, hide: [course, path], orUnprivileged },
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
          if (options.watch) setImmediate(() => grader.startAhead());
          const shown = options.reveal ? whole : conceal(whole);
          for (const { file, render } of outputs) writeOutput(context.path(file), render(shown));
          return shown;
        };
        if (options.watch) {
          const { watchWork } = require('../watch') as typeof import('../watch');
          const { languagesOf } = require('../../languages') as typeof import('../../languages');
          await context.warnIfNotIsolated(grader);
          return watchWork(
            path,
            grade,
            ({ language }) => startOfNext(exercise.id, language, context),
            context,
            languagesOf(exercise).flatMap(({ extensions }) => extensions),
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

type Format = 'junit' | 'tap' | 'markdown' | 'prairielearn' | 'exercism';

function outputsOf(
  files: Record<Format, string | undefined>,
): { file: string; render(result: Result): string }[] {
  const platforms = require('../../reports/platforms') as typeof import('../../reports/platforms');
  const renderers: [string | undefined, (result: Result) => string][] = [
    [files.junit, engine().renderJUnit],
    [files.tap, engine().renderTap],
    [files.markdown, platforms.renderMarkdown],
    [files.prairielearn, platforms.renderPrairieLearn],
    [files.exercism, platforms.renderExercism],
  ];
  return renderers.flatMap(([file, render]) => (file ? { file, render } : []));
}

function startOfNext(id: string, language: string | null, context: Context): string | undefined {
  const ids = engine().listExercises(context.course());
  const next = ids[ids.indexOf(id) + 1];
  return (
    next &&
    commandLine(['katabook', 'start', next, '--language', language ?? '', ...context.courseOption])
  );
}
