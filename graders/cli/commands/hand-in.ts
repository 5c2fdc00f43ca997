import type { HandIn } from '../../model/hand-in';
import { fellShort } from '../../model/full-marks';
import { listed } from '../../model/listed';
import { printable, renderResult } from '../../reports/terminal';
import { caseProgress } from '../case-progress';
import { command, EXIT } from '../command';
import {
  chosenReading,
  exerciseId,
  filesOption,
  languageOption,
  noSandboxOption,
  required,
  SUBMISSION,
  text,
  word,
} from '../parameters';

export const handIn = command({
  name: 'hand-in',
  summary: 'Check your work, and zip the files that the grader reads',
  positionals: { id: required(exerciseId), path: { ...word(SUBMISSION), default: '.' } },
  options: {
    out: text("The zip to write; by default the exercise's id with .zip"),
    language: languageOption,
    file: filesOption,
    'no-sandbox': noSandboxOption,
  },
  examples: { 'Make the zip to upload': 'chess homework --out chess.zip' },

  async run(given, context) {
    const { handIn } =
      require('../../authoring/hand-in') as typeof import('../../authoring/hand-in');
    const course = context.course();
    context.prepareToGrade();
    const exercise = await context.exercise(given.id);
    const out = given.out ?? `${exercise.id}.zip`;
    const places = { work: context.path(given.path), out: context.path(out) };
    const retry = (other: string): string[] => ['hand-in', exercise.id, other, '--out', out];
    const submission = {
      ...(await context.submission(places.work, exercise, retry)),
      ...chosenReading(exercise, given),
    };
    const options = { hide: [course, places.work] };
    const done = await context.withGrader(options, async (grader) => {
      await context.warnIfNotIsolated(grader);
      const { hooks, clear } = caseProgress(exercise, context);
      return handIn(grader, exercise, submission, places, hooks).finally(clear);
    });
    context.report(done, () => {
      const table = renderResult(done.result, { ...context.display, failures: false });
      const advice = context.suggest('check', exercise.id, given.path);
      return `${table}\n${printable(summaryOf(done, out, advice).join('\n'))}\n`;
    });
    return done.missing.length > 0 ? EXIT.failure : EXIT.success;
  },
});

function summaryOf(
  { files, leftOut, missing, result }: HandIn,
  out: string,
  check: string,
): string[] {
  const hasFailures = result.cases.some((one) => fellShort(one) && !one.hidden);
  return [
    `Wrote ${out}, with ${files.join(', ')}.`,
    ...(leftOut.length > 0
      ? [`Left out, since grading does not read it: ${listed(leftOut)}.`]
      : []),
    ...(missing.length > 0 ? [`Missing: ${missing.join(', ')}.`] : []),
    ...(hasFailures ? ['To see what still fails:', `  ${check}`] : []),
    `Nothing has been sent. Upload ${out} where your course asks for it.`,
  ];
}
