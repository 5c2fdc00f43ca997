import { counted } from '../../reports/wording';
import { command, EXIT } from '../command';
import { languagesOption, required, text, word } from '../parameters';

export const importExercise = command({
  name: 'import',
  summary: "Make an exercise from another grader's files",
  positionals: {
    path: required(
      word('An autograder.zip, a Kattis package, nbgrader or Otter files, tests, or a project'),
    ),
  },
  options: {
    id: text("The exercise's id; by default the source's own name"),
    language: languagesOption,
  },
  examples: {
    'From a Kattis package': 'hello.zip',
    "From Exercism's tests": 'canonical-data.json --id leap --language java',
  },

  async run({ path, id, language }, context) {
    const importing = require('../../authoring/import') as typeof import('../../authoring/import');
    const course = context.course({ toAddTo: true });
    const { from, ...made } = await importing.importExercise(course, context.path(path), {
      id,
      languages: language?.flatMap((names) => names.split(',')),
    });

    const { exercise, cases, files, differences } = made;
    const languages = Object.keys(made.languages);
    const all = new Intl.ListFormat('en-GB');
    const handIn = Object.values(made.languages).map((each) => all.format(each));
    const purpose = files.some((file) => file.startsWith('solutions/'))
      ? 'verify it'
      : `put a reference in solutions/${exercise}/${languages[0]}/, and verify it`;
    const heading = `Not carried over, or judged differently (also listed in fixtures/${exercise}/cases.yaml):`;
    const lines = [
      `Made ${exercise} from ${from.name}, with ${counted(cases, 'case')}.`,
      `A student hands in ${handIn.join(', or ')}.`,
      ...(differences.length > 0 ? ['', heading] : []),
      ...differences.map((text) => `- ${text}`),
      '',
      ...context.next(purpose, 'verify', exercise),
    ];
    context.reportLines(
      { format: 1, exercise, from: from.id, languages, files, differences },
      lines,
    );
    return EXIT.success;
  },
});
