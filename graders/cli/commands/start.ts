import { UsageError } from '../../model/errors';
import { command, EXIT } from '../command';
import { exerciseId, languageOption, required, word } from '../parameters';

export const start = command({
  name: 'start',
  summary: "Copy an exercise's starter and statement, to work on",
  positionals: {
    id: required(exerciseId),
    dir: word("Where to work; by default a folder with the exercise's id"),
  },
  options: { language: languageOption },
  examples: {
    'Into a new folder, chess': 'chess --language java',
    'Into a folder of your choice': 'chess homework --language python',
  },

  async run(given, context) {
    const { startExercise } =
      require('../../authoring/start') as typeof import('../../authoring/start');
    const course = context.course();
    const exercise = await context.exercise(given.id, course, { locks: false });
    const offered = Object.keys(exercise.languages);
    const language = given.language ?? (offered.length === 1 ? offered[0] : undefined);
    if (language === undefined)
      throw new UsageError(`Choose a language with --language: ${offered.join(', ')}.`);

    const dir = given.dir ?? exercise.id;
    const { copied, kept } = await startExercise(course, exercise, language, context.path(dir));
    const lines = [
      ...(copied.length > 0 ? [`Copied to ${dir}: ${copied.join(', ')}`] : []),
      ...(kept.length > 0 ? [`Already in ${dir}, and left as they are: ${kept.join(', ')}`] : []),
      ...context.next('have your work checked on each save', 'check', exercise.id, dir, '--watch'),
    ];
    context.reportLines(
      { format: 1, exercise: exercise.id, language, folder: context.path(dir), copied, kept },
      lines,
    );
    return EXIT.success;
  },
});
