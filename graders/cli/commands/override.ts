import { userInfo } from 'node:os';
import { describeStudent } from '../../reports/wording';
import { command, EXIT } from '../command';
import { exerciseId, languageOption, required, text, WHICH_FILE, word } from '../parameters';

export const override = command({
  name: 'override',
  summary: 'Record a mark: points, a comment or an extension',
  positionals: {
    id: required(exerciseId),
    student: required(word('Their id, as grades.csv has it')),
  },
  options: {
    case: {
      ...text('The case that the points or comment are for; by default the total'),
      offers: 'cases',
    },
    points: text('The points earned, in place of those found'),
    comment: text('Shown in their feedback'),
    due: text('Their own deadline, such as "2026-03-09 23:59:59"'),
    file: text(WHICH_FILE),
    language: languageOption,
    by: text('The marker, who has a file of their own; by default your user name'),
    results: text(
      'The folder that "grade" wrote, to check the student and tie the mark to their submission',
    ),
  },
  examples: {
    'Mark one case': 'chess 4101 --case "Sample rook" --points 9 --results results',
    'Set a final total': 'chess 4102 --points 75 --comment "Agreed in class."',
    'Give an extension': 'chess 4103 --due "2026-03-09 23:59:59-05:00"',
  },

  async run(given, context) {
    const { resultOf, writeMark } =
      require('../../classwork/override') as typeof import('../../classwork/override');
    const { readTime } = require('../../classwork/times') as typeof import('../../classwork/times');
    const exercise = await context.exercise(given.id);
    const result =
      given.results === undefined
        ? undefined
        : resultOf(context.path(given.results), exercise, given.student);
    const isAboutWork = given.points !== undefined || given.comment !== undefined;
    const student = result?.student.id ?? given.student;

    const file = writeMark(context.course(), exercise, {
      ...given,
      student,
      by: given.by ?? userInfo().username,
      submission: (isAboutWork && result?.provenance.submission) || undefined,
    });
    if (given.due && typeof readTime(given.due, exercise.timezone, 'deadline') === 'string') {
      context.warn(
        `Warning: "${given.due}" names no time zone, so "grade" will need --timezone, or "timezone" in exercise.yaml.`,
      );
    }
    context.reportLines({ format: 1, exercise: exercise.id, student, file }, [
      `Recorded for ${result ? describeStudent(result.student) : `student ${student}`} in ${file}.`,
      ...(result
        ? []
        : ['The id was not checked; --results DIR checks it against a graded class.']),
      'Next, run the same "katabook grade" command again, to apply it.',
    ]);
    return EXIT.success;
  },
});
