import { userInfo } from 'node:os';
import { printableLine } from '../../reports/printable';
import {
  classwork,
  command,
  engine,
  exerciseId,
  EXIT,
  languageOption,
  textOption,
} from '../command';

export const override = command({
  usage: 'override <id> <student>',
  summary:
    "Record a person's decision in marks/: points, a comment, an extension, or which file is which",
  options: (yargs) =>
    yargs
      .positional('id', { ...exerciseId, demandOption: true })
      .positional('student', {
        type: 'string',
        demandOption: true,
        describe: 'Their id, as grades.csv has it',
      })
      .option(
        'case',
        textOption('The case that the points or comment are for; by default the total'),
      )
      .option('points', textOption('The points earned, in place of those found'))
      .option('comment', textOption('Shown in their feedback'))
      .option('due', textOption('Their own deadline'))
      .option('file', textOption('Which file is which, as Rook.java=old/MyRook.java'))
      .option('language', languageOption)
      .option(
        'by',
        textOption('The marker, who has a file of their own; by default your user name'),
      )
      .option(
        'out',
        textOption('The results folder, to check the student and tie the mark to their submission'),
      )
      .example('katabook override chess 1042 --case "Sample rook" --points 9', '')
      .example('katabook override chess 1042 --due "2026-03-09 23:59:59"', ''),

  async run(options, context) {
    const { resultOf, writeMark } = classwork();
    const course = context.course();
    const exercise = await engine().readExercise(course, options.id);
    const result =
      options.out === undefined
        ? undefined
        : resultOf(context.path(options.out), exercise, options.student);
    const isAboutWork = options.points !== undefined || options.comment !== undefined;

    const file = writeMark(course, exercise, {
      ...options,
      student: result?.student.id ?? options.student,
      by: options.by ?? userInfo().username,
      submission: (isAboutWork && result?.provenance.submission) || undefined,
    });
    context.report(
      { format: 1, file },
      () => `Recorded in ${printableLine(file)}. Run "katabook grade" again to apply it.\n`,
    );
    return EXIT.success;
  },
});
