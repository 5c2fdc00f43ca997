import { maximumOf } from '../../model/scoring';
import { command, engine, EXIT } from '../command';

export const list = command({
  usage: 'list',
  summary: 'Show the exercises, their languages and points',
  options: (yargs) => yargs,

  async run(_, context) {
    const { listExercises, readExercises, renderTable } = engine();
    const course = context.course({ orBundled: true });
    const exercises = (await readExercises(course, listExercises(course))).map((exercise) => ({
      id: exercise.id,
      title: exercise.title,
      languages: Object.keys(exercise.languages),
      max: maximumOf(exercise),
    }));
    const rows = exercises.map(({ id, title, languages, max }) => [
      id,
      title,
      languages.join(', '),
      String(max),
    ]);
    context.report({ format: 1, exercises }, () =>
      renderTable(['Exercise', 'Title', 'Languages', 'Points'], rows, {
        ...context.look,
        align: ['left', 'left', 'left', 'right'],
      }),
    );
    return EXIT.success;
  },
});
