import { commandLine } from '../../system/command-line';
import { command, exerciseId, EXIT, sandboxOption, textOption } from '../command';

export const record = command({
  usage: 'record <id>',
  summary: 'Fill in expected output and return values from the reference',
  options: (yargs) =>
    yargs
      .positional('id', { ...exerciseId, demandOption: true })
      .option('replace', {
        type: 'boolean',
        describe: 'Also replace the answers that differ; without it, they are only shown',
      })
      .option('case', { ...textOption('Only this case; it may be repeated'), array: true })
      .option('language', textOption('Take only this reference; by default all must agree'))
      .option('sandbox', sandboxOption)
      .example('katabook record chess', ''),

  async run({ id, replace, case: cases, language, sandbox }, context) {
    const { describeDiffs, describeRefusals, diffsOf, planRecording, saveChanges, summarize } =
      require('../../authoring/record') as typeof import('../../authoring/record');
    const course = context.course();
    const recording = await context.withGrader(
      { isolate: sandbox, hide: [course] },
      async (grader) => {
        await context.warnIfNotIsolated(grader);
        return planRecording(grader, course, id, { cases, language });
      },
    );
    const { changes, refused, unchanged, languages, warnings } = recording;
    const fills = changes.filter(({ replaces }) => !replaces);
    const different = changes.filter(({ replaces }) => replaces);
    const [filling, replacing] = [diffsOf(course, fills), diffsOf(course, different, fills)];

    context.say(describeDiffs(filling, replacing, context.look));
    saveChanges(replace ? changes : fills);

    for (const warning of warnings) context.warn(`Warning: ${warning}`);
    for (const refusal of describeRefusals(recording)) context.warn(refusal);
    const again = commandLine([
      ...['katabook', 'record', id, '--replace'],
      ...(cases ?? []).flatMap((name) => ['--case', name]),
      ...(language === undefined ? [] : ['--language', language]),
      ...context.courseOption,
    ]);
    const ok = refused.length === 0 && (replace === true || different.length === 0);
    const answers = changes.map(({ case: name, part, replaces }) => ({
      case: name,
      part,
      status: !replaces ? 'filled' : replace ? 'replaced' : 'different',
    }));
    context.report(
      {
        format: 1,
        exercise: id,
        ok,
        languages,
        answers: [...answers, ...refused.map((answer) => ({ ...answer, status: 'refused' }))],
        unchanged,
        diffs: [...filling, ...replacing],
      },
      () => summarize(recording, replace ? undefined : again),
    );
    return ok ? EXIT.success : EXIT.failure;
  },
});
