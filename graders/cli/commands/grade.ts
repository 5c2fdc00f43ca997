import type { ClassOptions, ClassRun } from '../../classwork/grade-class';
import type { Grader, GraderOptions } from '../../grading/grader';
import { UsageError } from '../../model/errors';
import { printableLine } from '../../reports/printable';
import { commandLine } from '../../system/command-line';
import { chosenJobs } from '../choices';
import {
  classwork,
  command,
  engine,
  exerciseId,
  EXIT,
  jobsOption,
  sandboxOption,
  textOption,
} from '../command';
import type { Context } from '../context';
import { progressBar } from '../progress';

export const grade = command({
  usage: 'grade <id> <download>',
  summary: "Grade a class, from the LMS's download to its grade file",
  options: (yargs) =>
    yargs
      .positional('id', { ...exerciseId, demandOption: true })
      .positional('download', {
        type: 'string',
        demandOption: true,
        describe: "The LMS's zip, or a folder with a folder or zip for each student",
      })
      .option('out', { ...textOption('The folder for the results'), demandOption: true })
      .option('gradebook', textOption("The LMS's gradebook export, to be filled in"))
      .option('column', {
        ...textOption("The gradebook's column; by default found by the exercise's title"),
        implies: 'gradebook',
      })
      .option('missing', {
        choices: ['skip', 'zero'] as const,
        requiresArg: true,
        describe: 'What the gradebook gets for a student who handed nothing in',
      })
      .option('scale', {
        type: 'boolean',
        default: true,
        describe: "Convert scores to the column's maximum",
      })
      .option('due', textOption('The deadline, such as "2026-03-02 23:59:59"'))
      .option('times', textOption('A CSV of student and time, where the LMS gives no times'))
      .option('timezone', textOption("For times that name no zone; by default the exercise's"))
      .option('only', {
        ...textOption("Regrade this student and keep the others' results; may be repeated"),
        array: true,
      })
      .option('dry-run', {
        type: 'boolean',
        describe: 'Show the old and new scores, and write nothing',
      })
      .option('never-lower', {
        type: 'boolean',
        describe: 'Keep an earlier score where it was higher',
      })
      .option('coverage', {
        type: 'boolean',
        describe:
          "Also measure which of the students' lines the cases reach; no score depends on it",
      })
      .option('reveal', { type: 'boolean', describe: 'Show hidden cases in the feedback' })
      .option('jobs', jobsOption)
      .option('cache', {
        type: 'boolean',
        default: true,
        describe: 'Reuse what earlier runs found; with --no-cache, run everything',
      })
      .option('queue', textOption('Hand the work to the workers at this redis:// URL'))
      .option('sandbox', sandboxOption)
      .example('katabook grade chess submissions.zip --gradebook export.csv --out results', ''),

  async run(options, context) {
    const { gradeClass, renderClass } = classwork();
    const { id } = options;
    const course = context.course();
    const exercise = await engine().readExercise(course, id);
    const [download, out] = [context.path(options.download), context.path(options.out)];
    const jobs = chosenJobs(options.jobs);

    const progress = progressBar(context.terminal);
    const gradeWith = (grader: Grader, measure?: ClassOptions['measure']): Promise<ClassRun> =>
      gradeClass(grader, {
        ...options,
        course,
        exercise,
        download,
        out,
        measure,
        gradebook: options.gradebook && context.path(options.gradebook),
        times: options.times && context.path(options.times),
        missingIsZero: options.missing === 'zero',
        overrideCommand: (student, ...words) =>
          commandLine([
            'katabook',
            'override',
            id,
            student,
            ...words,
            '--out',
            options.out,
            ...context.courseOption,
          ]),
        onProgress: progress.update,
      }).finally(progress.stop);

    const { queue, sandbox } = options;
    const run = await (queue === undefined
      ? onThisMachine(context, { jobs, isolate: sandbox, hide: [course, download, out] }, gradeWith)
      : onQueue(context, { queue, jobs, sandbox }, gradeWith));

    const { results, changes, findings, concerns, written, casesRun } = run;
    const closing = options.dryRun
      ? 'This was a dry run: nothing was written.'
      : `Wrote to ${printableLine(options.out)}: ${written.join(', ')}`;
    context.report(
      { format: 1, exercise: id, submissions: results, changes, findings, concerns, casesRun },
      () =>
        `${renderClass({ title: id, results, changes, findings, concerns }, context.look)}\n${closing}\n`,
    );
    return results.some(({ status }) => status === 'ungraded') ? EXIT.ungraded : EXIT.success;
  },
});

type Grading = (grader: Grader, measure?: ClassOptions['measure']) => Promise<ClassRun>;

function onThisMachine(
  context: Context,
  options: GraderOptions,
  grade: Grading,
): Promise<ClassRun> {
  return context.withGrader(options, async (grader) => {
    const { lacking } = await grader.sandbox();
    if (lacking && options.isolate) {
      throw new UsageError(
        `There is no sandbox, so students' code could read and change your files. ${lacking}\nTo grade all the same, give --no-sandbox.`,
      );
    }
    await context.warnIfNotIsolated(grader);
    return grade(grader);
  });
}

async function onQueue(
  context: Context,
  { queue, jobs, sandbox }: { queue: string; jobs?: number; sandbox: boolean },
  grade: Grading,
): Promise<ClassRun> {
  if (!sandbox)
    throw new UsageError('Workers always use the sandbox. Leave out --no-sandbox, or --queue.');
  const { QueueGrader, settingsOf } = require('../../queue') as typeof import('../../queue');
  const settings = settingsOf(queue, context.terminal.env);
  const grader = await QueueGrader.open(settings, { jobs, warn: (text) => context.warn(text) });
  return grade(grader, (_, ...args) => grader.measure(...args)).finally(() => grader.close());
}
