import type { Finding, Verification } from '../../model/verification';
import { command, engine, exerciseId, EXIT, sandboxOption } from '../command';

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
      .option('sandbox', sandboxOption)
      .example('katabook verify chess', ''),

  async run({ id, strict, sandbox }, context) {
    const {
      listExercises,
      readExercises,
      renderVerification,
      summarizeVerifications,
      verifyExercise,
    } = engine();
    const course = context.course({ orBundled: true });
    const exercises = await readExercises(course, id === undefined ? listExercises(course) : [id]);

    const verifications: Verification[] = [];
    await context.withGrader({ isolate: sandbox, hide: [course] }, async (grader) => {
      await context.warnIfNotIsolated(grader);
      for (const exercise of exercises) {
        const verification = await verifyExercise(grader, course, exercise);
        context.say(renderVerification(verification, context.look));
        verifications.push(verification);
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
