import { dirname, join } from 'node:path';
import type { FileGroup } from '../../coverage/files';
import type { Grader } from '../../grading/grader';
import { conceal } from '../../model/conceal';
import { RuntimeMissing, UsageError } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import type { Result } from '../../model/result';
import type { Submission } from '../../model/submission';
import { isFolder } from '../../system/files';
import { chosenFiles, chosenLanguage } from '../choices';
import {
  command,
  engine,
  exerciseId,
  EXIT,
  languageOption,
  sandboxOption,
  textOption,
} from '../command';
import type { Context } from '../context';
import { statusLine } from '../progress';

/** One piece of work to measure. */
interface Job {
  exercise: Exercise;
  submission: Submission;
  folder: string;
  isReference: boolean;
}

export const coverage = command({
  usage: 'coverage [id] [path]',
  summary: "Show which of a submission's code the cases reach; the references' by default",
  options: (yargs) =>
    yargs
      .positional('id', exerciseId)
      .positional('path', {
        type: 'string',
        describe: 'The folder, file or archive that holds the work',
      })
      .option('out', textOption('Write HTML, lcov.info and Istanbul JSON to this folder'))
      .option('reveal', { type: 'boolean', describe: 'Count hidden cases too, as for a reference' })
      .option('language', languageOption)
      .option('file', {
        ...textOption('Which file is which, as Rook.java=old/MyRook.java'),
        array: true,
      })
      .option('sandbox', sandboxOption)
      .example('katabook coverage chess ~/my-homework --out coverage', '')
      .example('katabook coverage', ''),

  async run(options, context) {
    const { listExercises, readExercises, readSubmission } = engine();
    const { id, language, reveal = false } = options;
    const course = context.course();
    const exercises = await readExercises(course, id === undefined ? listExercises(course) : [id]);
    const path = options.path === undefined ? undefined : context.path(options.path);
    const [exercise] = exercises;
    if (exercise && id !== undefined) chosenLanguage(exercise, language);
    if (path === course)
      throw new UsageError(
        'This folder is the course itself. Give the folder that holds the work, or none for the reference.',
      );

    const hide = [course, path ?? course];
    return context.withGrader({ isolate: options.sandbox, hide }, async (grader) => {
      await context.warnIfNotIsolated(grader);
      let jobs: Job[];
      if (exercise && path !== undefined) {
        const readAs = chosenFiles(exercise, options.file);
        const submission = { ...(await readSubmission(path)), language, readAs };
        jobs = [
          {
            exercise,
            submission,
            folder: isFolder(path) ? path : dirname(path),
            isReference: false,
          },
        ];
      } else {
        jobs = await references(
          grader,
          course,
          exercises,
          { language, isAll: id === undefined },
          context,
        );
      }

      const results: Result[] = [];
      const groups: FileGroup[] = [];
      for (const job of jobs) {
        const { result, group } = await measure(grader, job, reveal, options.json, context);
        if (result) results.push(result);
        if (group) groups.push(id === undefined ? group : { ...group, label: '' });
      }
      if (options.out !== undefined && groups.length > 0) {
        const { writeCoverage } =
          require('../../coverage/files') as typeof import('../../coverage/files');
        writeCoverage(groups, context.path(options.out), context.terminal.cwd);
        context.warn(`Open ${join(options.out, 'index.html')} to see each line.`);
      }
      context.report(id === undefined ? { format: 1, results } : results[0], () => '');
      const isWhole =
        groups.length === jobs.length && results.every(({ status }) => status !== 'ungraded');
      return isWhole ? EXIT.success : EXIT.ungraded;
    });
  },
});

/** Prints the table. Only JSON shows a score, so only JSON pays for grading. */
async function measure(
  grader: Grader,
  { exercise, submission, folder, isReference }: Job,
  reveal: boolean,
  json: boolean | undefined,
  context: Context,
): Promise<{ result?: Result; group?: FileGroup }> {
  const { measureCoverage } = require('../../coverage') as typeof import('../../coverage');
  const { renderCoverage } =
    require('../../reports/terminal/coverage') as typeof import('../../reports/terminal/coverage');
  const hidden = reveal || isReference;
  const status = statusLine(context.terminal);
  const onCase = (name: string): void => status.show(`Measuring: ${name}`);
  const graded = json ? await grader.grade(exercise, submission) : undefined;
  const measured = await measureCoverage(grader, exercise, submission, { hidden, onCase }).finally(
    status.clear,
  );
  const result = graded && (reveal ? graded : conceal(graded));
  const whose = isReference ? `the ${submission.language} reference` : submission.student.name;
  if ('problem' in measured) {
    context.warn(`${exercise.id}: ${whose} has no coverage. ${measured.problem}`);
    return { result };
  }
  context.say(renderCoverage({ title: `${exercise.id}: ${whose}`, ...measured }, context.look));
  return {
    result: result && { ...result, coverage: measured.coverage },
    group: { label: `${exercise.id}/${measured.language}`, folder, files: measured.files },
  };
}

/** Those that this machine can measure: all of them, or else the first. */
async function references(
  grader: Grader,
  course: string,
  exercises: Exercise[],
  { language, isAll }: { language: string | undefined; isAll: boolean },
  context: Context,
): Promise<Job[]> {
  const { languagesOf } = require('../../languages') as typeof import('../../languages');
  const passedOver = new Set<string>();
  const jobs: Job[] = [];
  let fallback: Job | undefined;
  for (const exercise of exercises) {
    for (const each of languagesOf(exercise).filter(({ id }) => id === (language ?? id))) {
      const submission = engine().readReference(course, exercise.id, each.id);
      if (!submission) continue;
      const folder = join(course, 'solutions', exercise.id, each.id);
      const job = { exercise, submission, folder, isReference: true };
      fallback ??= job;
      const obstacle = await grader.toolchain(each).then(
        (toolchain) =>
          !toolchain.buildForCoverage && `Coverage cannot be measured in ${each.name}.`,
        (error) => error instanceof RuntimeMissing && error.message,
      );
      if (obstacle) passedOver.add(obstacle);
      else if (isAll) jobs.push(job);
      else return [job];
    }
  }
  if (!fallback) {
    throw new UsageError(
      `There is no ${language ? `${language} ` : ''}reference under solutions/ to measure. Give an exercise and the folder that holds the work.`,
    );
  }
  if (jobs.length === 0) return [fallback];
  for (const obstacle of passedOver) context.warn(`Warning: references were left out. ${obstacle}`);
  return jobs;
}
