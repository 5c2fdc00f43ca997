import type { Grader } from '../../grading/grader';
import type { Exercise } from '../../model/exercise';
import type { Finding, Verification } from '../../model/verification';
import { chosenLanguage } from '../choices';
import { command, engine, exerciseId, EXIT, languageOption, sandboxOption } from '../command';
import type { Context } from '../context';
import { progressBar } from '../progress';

const mutation = (): typeof import('../../authoring/mutation') =>
  require('../../authoring/mutation');

export const verify = command({
  usage: 'verify [id]',
  summary: 'Check that references get full marks and known mistakes are caught',
  options: (yargs) =>
    yargs
      .positional('id', exerciseId)
      .option('strict', {
        type: 'boolean',
        describe: 'Fail on doubts, and on a language that is not installed',
      })
      .option('mutate', {
        type: 'boolean',
        describe: 'Plant small bugs in the references, and list those that no case catches',
      })
      .option('language', { ...languageOption, describe: 'Verify this language alone' })
      .option('sandbox', sandboxOption)
      .example('katabook verify chess', '')
      .example('katabook verify chess --mutate --language python', ''),

  async run({ id, strict, mutate, language, sandbox }, context) {
    const {
      listExercises,
      readExercises,
      renderVerification,
      summarizeVerifications,
      verifyExercise,
    } = engine();
    const course = context.course({ orBundled: true });
    const exercises = inLanguage(
      await readExercises(course, id === undefined ? listExercises(course) : [id]),
      language,
    );
    // A slip in a mark should not show only after minutes of work.
    if (mutate) for (const exercise of exercises) mutation().readHarmless(course, exercise.id);

    const verifications: Verification[] = [];
    await context.withGrader({ isolate: sandbox, hide: [course] }, async (grader) => {
      await context.warnIfNotIsolated(grader);
      for (const exercise of exercises) {
        const verification = await verifyExercise(grader, course, exercise, { language });
        context.say(renderVerification(verification, context.look));
        verifications.push(
          mutate
            ? await withMutation(verification, grader, course, exercise, context)
            : verification,
        );
      }
    });

    const findings = verifications.flatMap((verification) => verification.findings);
    const isWarning = ({ kind }: Finding): boolean =>
      !strict && (kind === 'doubt' || kind === 'not-installed');
    const errors = findings.filter((finding) => !isWarning(finding));
    context.report({ format: 1, ok: errors.length === 0, exercises: verifications }, () =>
      summarizeVerifications(verifications),
    );
    for (const finding of findings)
      context.warn(`${isWarning(finding) ? 'Warning' : 'Error'}: ${finding.message}`);

    if (errors.some(({ kind }) => kind === 'ungraded' || kind === 'not-installed'))
      return EXIT.ungraded;
    return errors.length > 0 ? EXIT.failure : EXIT.success;
  },
});

/** Exercises that lack the language are left out, unless they all do. */
function inLanguage(exercises: Exercise[], language: string | undefined): Exercise[] {
  if (language === undefined) return exercises;
  const offering = exercises.filter(({ languages }) => Object.hasOwn(languages, language));
  if (offering.length === 0 && exercises[0]) chosenLanguage(exercises[0], language);
  return offering;
}

async function withMutation(
  verification: Verification,
  grader: Grader,
  course: string,
  exercise: Exercise,
  context: Context,
): Promise<Verification> {
  const { harmlessFile, mutateExercise } = mutation();
  const { renderMutation } =
    require('../../reports/terminal/mutation') as typeof import('../../reports/terminal/mutation');
  let bar: ReturnType<typeof progressBar> | undefined;
  const onProgress = (language: string, done: number, total: number): void => {
    if (done === 0) {
      bar?.stop();
      context.warn(
        `Planting ${total} bugs in the ${language} reference of ${exercise.id}, one at a time.`,
      );
      bar = progressBar(context.terminal);
    }
    bar?.update(done, total);
  };
  const { runs, findings } = await mutateExercise(
    grader,
    course,
    exercise,
    verification.references,
    { onProgress },
  ).finally(() => bar?.stop());
  context.say(renderMutation(runs, harmlessFile(exercise.id), context.look));
  return { ...verification, mutation: runs, findings: [...verification.findings, ...findings] };
}
