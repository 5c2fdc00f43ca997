import { printable } from '../../reports/printable';
import { commandLine } from '../../system/command-line';
import { command, EXIT, textOption } from '../command';
import { courseOf } from './new';

export const importExercise = command({
  usage: 'import <path>',
  summary: 'Make an exercise from Kattis, GitHub Classroom or Exercism',
  options: (yargs) =>
    yargs
      .positional('path', {
        type: 'string',
        demandOption: true,
        describe: 'A Kattis package (folder or zip), an autograding.json or a canonical-data.json',
      })
      .option('id', textOption("The exercise's id; by default the source's own name"))
      .option('language', {
        ...textOption('A language to offer; it may be repeated'),
        array: true,
      })
      .example('katabook import hello.zip', '')
      .example('katabook import canonical-data.json --id leap --language java', ''),

  async run({ path, id, language }, context) {
    const importing = require('../../authoring/import') as typeof import('../../authoring/import');
    const course = courseOf(context);
    const { from, ...made } = await importing.importExercise(course, context.path(path), {
      id,
      languages: language?.flatMap((names) => names.split(',')),
    });

    const { exercise, cases, differences } = made;
    const handIn = Object.values(made.languages).map((files) => files.join(' and '));
    const hasReference = made.files.some((file) => file.startsWith('solutions/'));
    const verify = commandLine(['katabook', 'verify', exercise, ...context.courseOption]);
    const lines = [
      `Made ${exercise} from ${from.name}, with ${cases} ${cases === 1 ? 'case' : 'cases'}.`,
      `A student hands in ${handIn.join(', or ')}.`,
      '',
      `Not carried over, or judged differently (also listed in fixtures/${exercise}/cases.yaml):`,
      ...differences.map((text) => `- ${text}`),
      '',
      `Next: ${hasReference ? '' : `put a solution in solutions/${exercise}/${Object.keys(made.languages)[0]}/, then `}${verify}`,
    ];
    context.report({ format: 1, from: from.id, ...made }, () => `${printable(lines.join('\n'))}\n`);
    return EXIT.success;
  },
});
