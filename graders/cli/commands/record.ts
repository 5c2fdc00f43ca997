import { printable } from '../../reports/printable';
import { command, EXIT } from '../command';
import { exerciseId, flag, languageOption, noSandboxOption, required, texts } from '../parameters';

export const record = command({
  name: 'record',
  summary: "Fill in the rubric's answers from the reference",
  positionals: { id: required(exerciseId) },
  options: {
    replace: flag('Also replace the answers that differ; without it, they are only shown'),
    case: { ...texts('Only this case'), offers: 'cases' },
    language: { ...languageOption, describe: 'Only this reference; by default all must agree' },
    'no-sandbox': noSandboxOption,
  },
  examples: {
    'Fill in the goldens and rows that are blank': 'chess',
    'Mend a wrong golden': 'chess --case "Sample rook" --replace',
  },

  async run({ id, replace = false, case: cases, language }, context) {
    const { describeDiffs, describeRefusals, reportOf, planRecording, saveChanges, summarize } =
      require('../../authoring/record') as typeof import('../../authoring/record');
    const course = context.course();
    const recording = await context.withGrader({ hide: [course] }, async (grader) => {
      await context.warnIfNotIsolated(grader);
      return planRecording(grader, course, id, { cases, language });
    });
    const { unchanged, languages, warnings } = recording;
    const { toSave, filling, replacing, answers, ok } = reportOf(course, recording, replace);

    context.say(describeDiffs(filling, replacing, context.display, replace));
    saveChanges(toSave);

    for (const warning of warnings) context.warn(`Warning: ${warning}`);
    for (const refusal of describeRefusals(recording)) context.warn(refusal);
    const again = context.suggest(
      ...['record', id, '--replace'],
      ...(cases ?? []).flatMap((name) => ['--case', name]),
      ...(language === undefined ? [] : ['--language', language]),
    );
    const diffs = [...filling, ...replacing];
    context.report({ format: 1, exercise: id, ok, languages, answers, unchanged, diffs }, () =>
      summarize(recording, replace ? undefined : again),
    );
    if (ok && toSave.length > 0)
      context.say(`${printable(context.next('verify it', 'verify', id).join('\n'))}\n`);
    return ok ? EXIT.success : EXIT.failure;
  },
});
