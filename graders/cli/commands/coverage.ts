import { dirname, join } from 'node:path';
import type { FileGroup } from '../../coverage/files';
import { UsageError } from '../../model/errors';
import type { Result } from '../../model/result';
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
import type { Job } from '../coverage';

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
    const { measureJob, referenceJobs, writeCoverage } =
      require('../coverage') as typeof import('../coverage');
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
        jobs = await referenceJobs(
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
        const { result, group } = await measureJob(grader, job, reveal, options.json, context);
        if (result) results.push(result);
        if (group) groups.push(id === undefined ? group : { ...group, label: '' });
      }
      if (options.out !== undefined && groups.length > 0) {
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
