import { UsageError } from '../../model/errors';
import { printable } from '../../reports/printable';
import { commandLine } from '../../system/command-line';
import { command, engine, exerciseId, EXIT, textOption } from '../command';

export const start = command({
  usage: 'start <id> [dir]',
  summary: "Copy an exercise's starter and statement, to work on",
  options: (yargs) =>
    yargs
      .positional('id', { ...exerciseId, demandOption: true })
      .positional('dir', {
        type: 'string',
        describe: "Where to work; by default a folder with the exercise's id",
      })
      .option('language', textOption('The language to work in, where there are several'))
      .example('katabook start chess --language java', ''),

  async run(options, context) {
    const { readExercise, startExercise } = engine();
    const course = context.course();
    const exercise = await readExercise(course, options.id);
    const offered = Object.keys(exercise.languages);
    const language = options.language ?? (offered.length === 1 ? offered[0] : undefined);
    if (language === undefined)
      throw new UsageError(`Choose a language with --language: ${offered.join(', ')}.`);

    const dir = options.dir ?? exercise.id;
    const { copied, kept } = startExercise(course, exercise, language, context.path(dir));
    const lines = [
      ...(copied.length > 0 ? [`Copied to ${dir}: ${copied.join(', ')}`] : []),
      ...(kept.length > 0 ? [`Already in ${dir}, and left as they are: ${kept.join(', ')}`] : []),
      'To have your work checked each time that you save:',
      `  ${commandLine(['katabook', 'check', exercise.id, dir, '--watch', ...context.courseOption])}`,
    ];
    context.report(
      { format: 1, exercise: exercise.id, language, folder: context.path(dir), copied, kept },
      () => `${printable(lines.join('\n'))}\n`,
    );
    return EXIT.success;
  },
});
