import { listExercises } from '../../course/course';
import { conceal } from '../../model/conceal';
import { hasFullMarks } from '../../model/full-marks';
import type { Result } from '../../model/result';
import type { Submission } from '../../model/submission';
import { RESULT_REPORTS, type ResultReport } from '../../reports';
import { renderResult } from '../../reports/terminal';
import { caseProgress } from '../case-progress';
import { command, EXIT } from '../command';
import { namesOf } from '../completion/names';
import type { Context } from '../context';
import {
  chosenReading,
  exerciseId,
  filesOption,
  flag,
  languageOption,
  noSandboxOption,
  required,
  revealOption,
  SUBMISSION,
  text,
  word,
} from '../parameters';
import { writeOutput } from '../write-output';

const REPORT_OPTIONS: Record<never, never> = Object.fromEntries(
  RESULT_REPORTS.map(({ flag, what }) => [flag, text(`Also write ${what} to this file`)]),
);

export const check = command({
  name: 'check',
  summary: 'Grade one submission and print its scored table',
  positionals: { id: required(exerciseId), path: { ...word(SUBMISSION), default: '.' } },
  options: {
    watch: flag('Check again each time that a file is saved'),
    reveal: revealOption,
    language: languageOption,
    file: filesOption,
    ...REPORT_OPTIONS,
    'no-sandbox': noSandboxOption,
  },
  examples: {
    'Check this folder on each save': 'chess --watch',
    "Look into a student's zip, hidden cases included": 'chess homework.zip --reveal',
    'Write a report for a CI server': 'chess homework --junit results.xml',
  },

  async run(given, context) {
    const course = context.course();
    context.prepareToGrade();
    const path = context.path(given.path);
    const reports = reportsOf(given);
    const result = await context.withGrader(
      {
        hide: [course, path],
        orUnprivileged: reports.some(({ inContainer }) => inContainer),
      },
      async (grader) => {
        // Probe the sandbox and look for the runtime while the exercise is being read.
        const { likelyLanguage } =
          require('../../intake/likely-language') as typeof import('../../intake/likely-language');
        const likely = likelyLanguage(path);
        if (likely) void grader.toolchain(likely);
        const [exercise] = await Promise.all([context.exercise(given.id), grader.sandbox()]);
        const submission = await context.submission(path, exercise, (other) => [
          ...['check', exercise.id, other],
          ...(given.watch ? ['--watch'] : []),
        ]);
        const answers = chosenReading(exercise, given);

        const grade = async (work: Submission, signal?: AbortSignal): Promise<Result> => {
          const { hooks, clear } = caseProgress(exercise, context);
          const full = await grader
            .grade(exercise, { ...work, ...answers }, { signal, suggest: true, ...hooks })
            .finally(clear);
          signal?.throwIfAborted();
          if (given.watch) setImmediate(() => grader.startAhead());
          const shown = given.reveal ? full : conceal(full);
          for (const { file, render } of reports) writeOutput(context.path(file), render(shown));
          return shown;
        };
        if (given.watch) {
          const { watchWork } = require('../watch') as typeof import('../watch');
          await context.warnIfNotIsolated(grader);
          return watchWork(
            path,
            grade,
            (result) => startOfNext(result, context),
            context,
            exercise,
            (work, request) => {
              const { tracePart } =
                require('../../engine/trace') as typeof import('../../engine/trace');
              return tracePart(grader, exercise, { ...work, ...answers }, request);
            },
          );
        }
        const [graded] = await Promise.all([grade(submission), context.warnIfNotIsolated(grader)]);
        context.report(graded, () => renderResult(graded, context.display));
        return graded;
      },
    );
    if (result?.status === 'ungraded') return EXIT.ungraded;
    return result && hasFullMarks(result) ? EXIT.success : EXIT.failure;
  },
});

function reportsOf(given: object): (ResultReport & { file: string })[] {
  return RESULT_REPORTS.flatMap((report) => {
    const file = (given as Record<string, string | undefined>)[report.flag];
    return file ? { ...report, file } : [];
  });
}

/** At full marks, the command that starts the next exercise, in the same language if it offers that. */
function startOfNext(result: Result, context: Context): string | undefined {
  if (!hasFullMarks(result)) return undefined;
  const { exercise, language } = result;
  const ids = listExercises(context.course());
  const next = ids[ids.indexOf(exercise) + 1];
  if (next === undefined) return undefined;
  const isOffered = language !== null && namesOf('languages', context, next).includes(language);
  return context.suggest('start', next, ...(isOffered ? ['--language', language] : []));
}
