import type { Grader } from '../../engine/grader';
import type { Exercise } from '../../model/exercise';
import type { VerificationFinding, Verification } from '../../model/verification';
import { renderMutation } from '../../reports/terminal/mutation';
import { renderVerification, summarizeVerifications } from '../../reports/terminal/verification';
import { command, EXIT } from '../command';
import { chosenLanguage, exerciseId, flag, languageOption, noSandboxOption } from '../parameters';
import type { Context } from '../context';
import { progressBar } from '../progress';

const mutation = (): typeof import('../../authoring/mutation') =>
  require('../../authoring/mutation');

export const verify = command({
  name: 'verify',
  summary: 'Check that references pass and known mistakes are caught',
  positionals: { id: { ...exerciseId, describe: `${exerciseId.describe}; by default all` } },
  options: {
    strict: flag('Fail on doubts, and on a language that is not installed'),
    mutate: flag('Plant small bugs in the references, and list those that no case catches'),
    language: { ...languageOption, describe: 'Only this language' },
    'no-sandbox': noSandboxOption,
  },
  examples: {
    'Every exercise, failing on any doubt': '--strict',
    'Look for bugs that the cases would miss': 'chess --mutate --language python',
  },

  async run({ id, strict, mutate, language }, context) {
    const { verifyExercise } =
      require('../../authoring/verify') as typeof import('../../authoring/verify');
    const course = context.course({ orBundled: true });
    const exercises = inLanguage(await context.exercises(id, course), language);
    // Read harmless.yaml first, so that a mistake in it shows before minutes of work.
    if (mutate) for (const exercise of exercises) mutation().readHarmless(course, exercise.id);

    const verifications: Verification[] = [];
    await context.withGrader({ hide: [course] }, async (grader) => {
      await context.warnIfNotIsolated(grader);
      for (const exercise of exercises) {
        const verification = await verifyExercise(grader, course, exercise, { language });
        context.say(renderVerification(verification, context.display));
        verifications.push(
          mutate
            ? await withMutation(verification, grader, course, exercise, context)
            : verification,
        );
      }
    });

    const findings = verifications.flatMap((verification) => verification.findings);
    const isWarning = ({ kind }: VerificationFinding): boolean =>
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
  let bar = progressBar(context.terminal);
  const onProgress = (language: string, done: number, total: number): void => {
    if (done === 0) {
      bar.stop();
      context.warn(
        `Planting ${total} bugs in the ${language} reference of ${exercise.id}, one at a time.`,
      );
      bar = progressBar(context.terminal);
    }
    bar.update(done, total);
  };
  const { references } = verification;
  const planting = mutateExercise(grader, course, exercise, references, onProgress);
  const { runs, findings } = await planting.finally(() => bar.stop());
  context.say(renderMutation(runs, harmlessFile(exercise.id), context.display));
  return { ...verification, mutation: runs, findings: [...verification.findings, ...findings] };
}
