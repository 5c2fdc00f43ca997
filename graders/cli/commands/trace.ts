import { UsageError } from '../../model/errors';
import { command, EXIT } from '../command';
import {
  chosenReading,
  exerciseId,
  filesOption,
  flag,
  languageOption,
  noSandboxOption,
  required,
  SUBMISSION,
  text,
  word,
} from '../parameters';
import { statusLine } from '../progress';

export const trace = command({
  name: 'trace',
  summary: 'Show a part step by step, with what each line changed',
  positionals: { id: required(exerciseId), path: { ...word(SUBMISSION), default: '.' } },
  options: {
    case: { ...text('The case; by default the first visible one that fails'), offers: 'cases' },
    part: text('Its part, by number or name; by default the first that fails'),
    all: flag('Show every step, with no loop folded'),
    reveal: flag('Let a hidden part be recorded'),
    language: languageOption,
    file: filesOption,
    'no-sandbox': noSandboxOption,
  },
  examples: {
    'See why the first failing part of this folder fails': 'chess',
    'Follow the third row of a case': 'chess homework --case "Sample rook" --part 3',
  },

  async run(given, context) {
    const { tracePart } = require('../../engine/trace') as typeof import('../../engine/trace');
    const { renderTrace } =
      require('../../reports/terminal/trace') as typeof import('../../reports/terminal/trace');
    if (given.part === '') throw new UsageError("--part should be a part's number or its name.");
    const part = /^\d+$/.test(given.part ?? '') ? Number(given.part) : given.part;
    const course = context.course();
    context.prepareToGrade();
    const path = context.path(given.path);
    return context.withGrader({ jobs: 1, hide: [course, path] }, async (grader) => {
      const [exercise] = await Promise.all([context.exercise(given.id), grader.sandbox()]);
      const submission = {
        ...(await context.submission(path, exercise, (other) => ['trace', exercise.id, other])),
        ...chosenReading(exercise, given),
      };
      await context.warnIfNotIsolated(grader);
      const status = statusLine(context.terminal);
      status.show('Recording');
      const request = { case: given.case, part, reveal: given.reveal };
      const recorded = await tracePart(grader, exercise, submission, request).finally(status.clear);
      context.report({ format: 1, ...recorded }, () =>
        renderTrace(recorded, { ...context.display, all: given.all }),
      );
      return EXIT.success;
    });
  },
});
