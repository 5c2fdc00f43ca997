import { UsageError } from '../../model/errors';
import { printable } from '../../reports/printable';
import { commandLine } from '../../system/command-line';
import { command, EXIT, sandboxOption, textOption } from '../command';
import type { Context } from '../context';

export const create = command({
  usage: 'new <id>',
  summary: 'Make an exercise, from a sample or from a solution that you have',
  options: (yargs) =>
    yargs
      .positional('id', {
        type: 'string',
        demandOption: true,
        describe: 'A name for its folders, such as linked-list',
      })
      .option('from', textOption("A solution's folder, with any tests, jars and NAME.in files"))
      .option('language', {
        ...textOption('java, typescript, python, c or cpp; it may be repeated'),
        array: true,
      })
      .option('sandbox', sandboxOption)
      .example('katabook new adder --language java --language python', '')
      .example('katabook new deque --from ../old-course/deque', ''),

  async run({ id, from, language, sandbox }, context) {
    const { newExercise } = require('../../authoring/new') as typeof import('../../authoring/new');
    const course = courseOf(context);
    const { problems, ...made } = await context.withGrader(
      { isolate: sandbox, hide: [course] },
      (grader) =>
        newExercise(grader, course, id, {
          languages: language?.flatMap((names) => names.split(',')),
          from: from === undefined ? undefined : context.path(from),
        }),
    );

    const next = ['katabook', problems.length > 0 ? 'record' : 'verify', id];
    const lines = [
      `Made ${id} in ${course}:`,
      ...made.files.map((file) => `  ${file}`),
      ...made.notes,
      `Next: ${commandLine([...next, ...context.courseOption])}`,
    ];
    for (const problem of problems) context.warn(problem);
    context.report(
      { format: 1, exercise: id, ok: problems.length === 0, ...made },
      () => `${printable(lines.join('\n'))}\n`,
    );
    return problems.length > 0 ? EXIT.failure : EXIT.success;
  },
});

/** The usual advice is to get the bundled course, which is not what an author wants. */
export function courseOf(context: Context): string {
  try {
    return context.course();
  } catch (error) {
    if (context.courseOption.length > 0) throw error;
    throw new UsageError(
      'There is no course here. Make this folder one with "katabook init", or give one with --course DIR.',
    );
  }
}
