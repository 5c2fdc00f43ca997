import { command, EXIT } from '../command';
import { flag, word } from '../parameters';

export const init = command({
  name: 'init',
  summary: 'Make a course, or add what one lacks',
  positionals: { dir: word('Where to make it; by default here') },
  options: { examples: flag('Copy the bundled exercises into it') },
  examples: {
    'An empty course': 'my-course',
    'One with the bundled exercises': 'my-course --examples',
  },

  async run({ dir, examples = false, course: named }, context) {
    const { initCourse } = require('../../authoring/init') as typeof import('../../authoring/init');
    const course = context.path(dir ?? named ?? '.');
    const { exercises, kept, isNew } = initCourse(course, examples);
    const there = course === context.terminal.cwd ? 'here' : 'in that folder';
    const lines = [
      isNew ? `Made a course in ${course}.` : `The course in ${course} is up to date.`,
      ...(kept.length > 0 ? [`Already there, and left as they are: ${kept.join(', ')}`] : []),
    ];
    if (examples) {
      lines.push(
        `Copied ${exercises.join(', ')}.`,
        `Next, verify them ${there}:`,
        '  katabook verify',
      );
    } else if (isNew) {
      lines.push(
        `Next, make an exercise ${there}, from a sample or from your own code:`,
        '  katabook new my-exercise',
        '  katabook new my-exercise --from path/to/code',
      );
    }
    context.reportLines({ format: 1, course, exercises, kept }, lines);
    return EXIT.success;
  },
});
