import { randomInt } from 'node:crypto';
import { describePlace } from '../../model/cells';
import { UsageError } from '../../model/errors';
import { command, EXIT } from '../command';
import {
  chosenLanguage,
  exerciseId,
  languageOption,
  noSandboxOption,
  required,
  SUBMISSION,
  text,
  word,
} from '../parameters';
import { keyboardOf } from '../keyboard';

export const run = command({
  name: 'run',
  summary: 'Run a program at the keyboard',
  positionals: { id: required(exerciseId), path: word(`${SUBMISSION}; by default the reference`) },
  options: {
    main: text('The program to start, where there are several'),
    language: languageOption,
    seed: { type: 'number', requiresArg: true, describe: 'Repeat the same chance on every run' },
    'no-sandbox': noSandboxOption,
  },
  takesRest: true,
  withoutJson: '"run" shows what the program prints',
  examples: {
    'Play the reference': 'mind-game',
    'Run the code in this folder, with the same chance each time': 'mind-game . --seed 7',
    'Choose the program, and give it arguments': 'solitaire --main ClubDriver -- ARGUMENTS',
  },

  async run(given, context) {
    const { usableReferences } =
      require('../../authoring/references') as typeof import('../../authoring/references');
    const { play } = require('../../engine/play') as typeof import('../../engine/play');
    const course = context.course();
    const exercise = await context.exercise(given.id);
    const language = chosenLanguage(exercise, given.language);
    const path = given.path === undefined ? undefined : context.path(given.path);
    const own =
      path && (await context.submission(path, exercise, (to) => ['run', exercise.id, to]));
    if (Number.isNaN(given.seed)) throw new UsageError('--seed should be a number.');

    return context.withGrader({ hide: [course, path ?? course] }, async (grader) => {
      await context.warnIfNotIsolated(grader);
      const submission = own
        ? { ...own, language }
        : (await usableReferences(grader, course, [exercise], { language })).references[0]
            .submission;
      const keyboard = keyboardOf(context.terminal);
      const { exitCode, failure } = await play(grader, exercise, submission, keyboard, {
        program: given.main,
        args: given['--'] ?? [],
        seed: given.seed ?? randomInt(2 ** 31),
      }).finally(keyboard.close);

      if (failure) {
        const frames = (failure.trace ?? []).map((frame) => `  at ${describePlace(frame)}`);
        context.warn(['', failure.message, ...frames].join('\n'));
      } else if (exitCode !== 0) {
        context.warn(`The program ended with exit code ${exitCode}.`);
      }
      return exitCode === 0 ? EXIT.success : EXIT.failure;
    });
  },
});
