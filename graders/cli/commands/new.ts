import { command, EXIT } from '../command';
import { languagesOption, noSandboxOption, required, text, word } from '../parameters';

export const create = command({
  name: 'new',
  summary: 'Make an exercise, from a sample or from your own code',
  positionals: { id: required(word('A name for its folders, such as linked-list')) },
  options: {
    from: text('The folder or zip of its reference, with any tests, jars and NAME.in files'),
    language: languagesOption,
    'no-sandbox': noSandboxOption,
  },
  examples: {
    'A small sample to change, in two languages': 'adder --language java --language python',
    'From a project that you have': 'deque --from ../old-course/deque',
  },

  async run({ id, from, language }, context) {
    const { newExercise } = require('../../authoring/new') as typeof import('../../authoring/new');
    const course = context.course({ toAddTo: true });
    const { languages, files, notes, problems } = await context.withGrader(
      { hide: [course] },
      (grader) =>
        newExercise(grader, course, id, {
          languages: language?.flatMap((names) => names.split(',')),
          from: from === undefined ? undefined : context.path(from),
        }),
    );

    const ok = problems.length === 0;
    const hasReference = files.some((file) => file.startsWith('solutions/'));
    const toFinish = hasReference ? 'set its points' : 'add its reference';
    const purpose = from === undefined ? 'change this sample into your own exercise' : toFinish;
    for (const problem of problems) context.warn(problem);
    context.reportLines({ format: 1, exercise: id, ok, languages, files, notes }, [
      `Made ${id} in ${course}:`,
      ...files.map((file) => `  ${file}`),
      ...notes,
      ...(ok
        ? context.next(`${purpose}, and verify it`, 'verify', id)
        : context.next('mend that, and record the answers', 'record', id)),
    ]);
    return ok ? EXIT.success : EXIT.failure;
  },
});
