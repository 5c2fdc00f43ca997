import { randomInt } from 'node:crypto';
import type { Grader } from '../../grading/grader';
import { UsageError } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import type { Submission } from '../../model/submission';
import { chosenLanguage } from '../choices';
import { command, engine, exerciseId, EXIT, languageOption, sandboxOption } from '../command';
import { keyboardOf } from '../keyboard';

export const run = command({
  usage: 'run <id> [path]',
  summary: "Run a submission's program at the keyboard; the reference's by default",
  options: (yargs) =>
    yargs
      .positional('id', { ...exerciseId, demandOption: true })
      .positional('path', {
        type: 'string',
        describe: 'The folder, file or archive that holds the work',
      })
      .option('main', { type: 'string', requiresArg: true, describe: 'The program to start' })
      .option('language', languageOption)
      .option('seed', {
        type: 'number',
        requiresArg: true,
        describe: 'Repeat the same chance on every run',
      })
      .option('sandbox', sandboxOption)
      .example('katabook run mind-game', '')
      .example('katabook run solitaire --main ClubDriver -- ARGUMENTS', ''),

  async run(options, context) {
    const { play, readExercise, readSubmission } = engine();
    const course = context.course();
    const exercise = await readExercise(course, options.id);
    const language = chosenLanguage(exercise, options.language);
    const path = options.path === undefined ? undefined : context.path(options.path);
    if (options.json)
      throw new UsageError('"run" shows what the program prints, so it has no --json.');
    if (Number.isNaN(options.seed)) throw new UsageError('--seed should be a number.');

    return context.withGrader(
      { isolate: options.sandbox, hide: [course, path ?? course] },
      async (grader) => {
        await context.warnIfNotIsolated(grader);
        const submission = path
          ? { ...(await readSubmission(path)), language }
          : await reference(grader, course, exercise, language);
        const keyboard = keyboardOf(context.terminal);
        const { exitCode, failure } = await play(grader, exercise, submission, keyboard, {
          program: options.main,
          args: (options['--'] ?? []) as string[],
          seed: options.seed ?? randomInt(2 ** 31),
        }).finally(keyboard.close);

        if (failure) {
          const frames = (failure.trace ?? []).map(({ file, line }) => `  at ${file}:${line}`);
          context.warn(['', failure.message, ...frames].join('\n'));
        } else if (exitCode !== 0) {
          context.warn(`The program ended with exit code ${exitCode}.`);
        }
        return exitCode === 0 ? EXIT.success : EXIT.failure;
      },
    );
  },
});

/** The reference in the chosen language, or else in the first that this machine can run. */
async function reference(
  grader: Grader,
  course: string,
  exercise: Exercise,
  chosen?: string,
): Promise<Submission> {
  const { diagnose, readReference } = engine();
  const { languageOf } = require('../../languages') as typeof import('../../languages');
  const languages = chosen ? [chosen] : Object.keys(exercise.languages);
  const references = languages.flatMap(
    (language) => readReference(course, exercise.id, language) ?? [],
  );
  const candidates = languages.map((id) => languageOf(exercise, id));
  const installed = (await diagnose(grader, candidates)).languages
    .filter(({ problem }) => !problem)
    .map(({ id }) => id);
  const found =
    references.find(({ language = '' }) => installed.includes(language)) ?? references[0];
  if (found) return found;
  throw new UsageError(
    `${exercise.id} has no reference in ${languages.join(' or ')}. Give the folder that holds the work.`,
  );
}
