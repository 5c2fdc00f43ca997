import { printable } from '../../reports/printable';
import { command, EXIT } from '../command';

export const init = command({
  usage: 'init [dir]',
  summary: 'Make a course folder',
  options: (yargs) =>
    yargs
      .positional('dir', { type: 'string', describe: 'Where to make it; by default here' })
      .option('examples', {
        type: 'boolean',
        default: false,
        describe: 'Copy the bundled assignments into it',
      })
      .example('katabook init --examples my-course', ''),

  async run({ dir, examples, course: named }, context) {
    const { initCourse } = require('../../authoring/init') as typeof import('../../authoring/init');
    const course = context.path(dir ?? named ?? '.');
    const { exercises, kept } = initCourse(course, examples);
    const lines = [
      `Made a course in ${course}.`,
      ...(kept.length > 0 ? [`Already there, and left as they are: ${kept.join(', ')}`] : []),
      ...(examples
        ? [`It has ${exercises.join(', ')}. Try "katabook verify" there.`]
        : [
            'Add an exercise there, from a sample or from a solution that you have:',
            '  katabook new my-exercise',
            '  katabook new my-exercise --from path/to/solution',
          ]),
    ];
    context.report(
      { format: 1, course, exercises, kept },
      () => `${printable(lines.join('\n'))}\n`,
    );
    return EXIT.success;
  },
});
