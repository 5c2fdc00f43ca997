import { listExercises } from '../../course/course';
import { CourseError } from '../../model/errors';
import { maximumOf } from '../../model/scoring';
import { renderTable } from '../../reports/terminal/table';
import { command, EXIT } from '../command';

export const list = command({
  name: 'list',
  summary: 'Show the exercises, their languages and points',
  positionals: {},
  options: {},
  examples: { 'In this course': '', 'In another': '--course ../last-term' },

  async run(_, context) {
    const course = context.course({ orBundled: true });
    const exercises = [];
    const broken = [];
    const rows: string[][] = [];
    for (const id of listExercises(course)) {
      try {
        const exercise = await context.exercise(id, course, { locks: false });
        const [languages, max] = [Object.keys(exercise.languages), maximumOf(exercise)];
        exercises.push({ id, title: exercise.title, languages, max });
        rows.push([id, exercise.title, languages.join(', '), String(max)]);
      } catch (error) {
        if (!(error instanceof CourseError)) throw error;
        broken.push({ id, error });
        rows.push([id, '(broken)']);
      }
    }

    const json = {
      format: 1,
      exercises,
      broken: broken.map(({ id, error }) => ({ id, problems: error.problems })),
    };
    if (rows.length === 0) {
      const next = context.next('make one', 'new', 'my-exercise');
      context.reportLines(json, ['This course has no exercises yet.', ...next]);
    } else {
      context.report(json, () =>
        renderTable(['Exercise', 'Title', 'Languages', 'Points'], rows, {
          ...context.display,
          align: ['left', 'left', 'left', 'right'],
        }),
      );
    }
    for (const { error } of broken) context.warn(error.message);
    return broken.length > 0 ? EXIT.usage : EXIT.success;
  },
});
