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
    item: text("An item of a manual case's rubric"),
    adjust: text('Points to add to those found, or to take off, such as -1.5'),
    line: text('The lines that the item or comment is about, such as Rook.java:23'),
    comment: text('Shown in their feedback, beside any earlier comment'),
    due: text('Their own deadline, such as "2026-03-09 23:59:59"'),
    file: text(WHICH_FILE),
    language: languageOption,
    by: text('The marker, who has a file of their own; by default your user name'),
    results: text(
      'The folder that "grade" wrote, to check the student and tie the mark to their class and submission',
    ),
  },
  examples: {
    'Mark one case': 'chess 4101 --case "Sample rook" --points 9 --results results',
    'Set a final total': 'chess 4102 --points 75 --comment "Agreed in class."',
    'Give an extension': 'chess 4103 --due "2026-03-09 23:59:59-05:00"',
  },

  async run(given, context) {
    const { findGraded, writeMark } =
      require('../../classwork/override') as typeof import('../../classwork/override');
    const { readTime } = require('../../system/times') as typeof import('../../system/times');
    const exercise = await context.exercise(given.id);
    const graded =
      given.results === undefined
        ? undefined
        : await findGraded(context.course(), exercise, context.path(given.results), given.student);
    const result = graded?.result;
    const isAboutWork = (given.points ?? given.item ?? given.adjust ?? given.comment) !== undefined;
    const student = result?.student.id ?? given.student;

    const decision = {
      ...given,
      student,
      by: given.by ?? userInfo().username,
      submission: (isAboutWork && result?.provenance.submission) || undefined,
    };
    const file = await writeMark(context.course(), exercise, decision, graded);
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
      ...context.next('apply it', 'grade', exercise.id, '--out', given.results ?? 'DIR'),
    ]);
    return EXIT.success;
  },
});
