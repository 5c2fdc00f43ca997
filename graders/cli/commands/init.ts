import { printable } from '../../reports/printable';
import { command, engine, EXIT } from '../command';

export const init = command({
  usage: 'init [dir]',
  summary: 'Make a course folder',
  options: (yargs) =>
    yargs
      .positional('dir', { type: 'string', default: '.', describe: 'Where to make it' })
      .option('examples', {
        type: 'boolean',
        default: false,
        describe: 'Copy the bundled assignments into it',
      })
      .example('katabook init --examples my-course', ''),

  async run({ dir, examples }, context) {
    const course = context.path(dir);
    const exercises = engine().initCourse(course, examples);
    const next = examples
      ? `It has ${exercises.join(', ')}. Try "katabook verify" there.`
      : 'Add an exercise to its exercises/ folder.';
    context.report(
      { format: 1, course, exercises },
      () => `Made a course in ${printable(course)}.\n${next}\n`,
    );
    return EXIT.success;
  },
});
