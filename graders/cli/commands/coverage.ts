import { dirname, join } from 'node:path';
import { listExercises } from '../../course/course';
import type { FileGroup } from '../../coverage/files';
import type { Grader } from '../../engine/grader';
import { conceal } from '../../model/conceal';
import type { Exercise } from '../../model/exercise';
import type { Result } from '../../model/result';
import type { Submission } from '../../model/submission';
import { isFolder } from '../../system/files';
import { command, EXIT } from '../command';
import type { Context } from '../context';
import {
  chosenFiles,
  chosenLanguage,
  exerciseId,
  flag,
  languageOption,
  noSandboxOption,
  SUBMISSION,
  text,
  texts,
  WHICH_FILE,
  word,
} from '../parameters';
import { statusLine } from '../progress';

/** One submission or reference to measure. */
interface CoverageTarget {
  exercise: Exercise;
  submission: Submission;
  folder: string;
}

export const coverage = command({
  name: 'coverage',
  summary: 'Show which lines and branches the cases reach',
  positionals: {
    id: { ...exerciseId, describe: `${exerciseId.describe}; by default all` },
    path: word(`${SUBMISSION}; by default the reference`),
  },
  options: {
    out: text('The folder to write HTML, lcov.info and Istanbul JSON to'),
    reveal: flag('Count hidden cases too, as for a reference'),
    language: languageOption,
    file: texts(WHICH_FILE),
    'no-sandbox': noSandboxOption,
  },
  examples: {
    'Measure a submission, and write a page for each file': 'chess homework --out coverage',
    'Measure every reference': '',
  },

  async run(given, context) {
    const { readExercises } =
      require('../../course/exercise') as typeof import('../../course/exercise');
    const { id, language, out } = given;
    const course = context.course();
    const exercises = await readExercises(course, id === undefined ? listExercises(course) : [id]);
    const exercise = id === undefined ? undefined : exercises[0];
    if (exercise) chosenLanguage(exercise, language);

    let own: CoverageTarget | undefined;
    const path = given.path === undefined ? undefined : context.path(given.path);
    if (exercise && path) {
      const read = await context.submission(path, exercise, (to) => ['coverage', exercise.id, to]);
      const submission = { ...read, language, readAs: chosenFiles(exercise, given.file) };
      own = { exercise, submission, folder: isFolder(path) ? path : dirname(path) };
    }

    return context.withGrader({ hide: [course, path ?? course] }, async (grader) => {
      await context.warnIfNotIsolated(grader);
      const { usableReferences } =
        require('../../authoring/references') as typeof import('../../authoring/references');
      const wanted = { language, toMeasure: true, all: !exercise };
      const { references: jobs, obstacles } = own
        ? { references: [own], obstacles: [] }
        : await usableReferences(grader, course, exercises, wanted);
      for (const each of obstacles) context.warn(`Warning: references were left out. ${each}`);

      const results: Result[] = [];
      const groups: FileGroup[] = [];
      for (const job of jobs) {
        const { result, group } = await measure(grader, job, { ...given, isOwn: !!own }, context);
        if (result) results.push(result);
        if (group) groups.push(exercise ? { ...group, label: '' } : group);
      }
      if (out !== undefined && groups.length > 0) {
        const { writeCoverage } =
          require('../../coverage/files') as typeof import('../../coverage/files');
        writeCoverage(groups, context.path(out), context.terminal.cwd);
        context.warn(`Open ${join(out, 'index.html')} to see each line.`);
      }
      context.report(exercise ? results[0] : { format: 1, references: results }, () => '');
      const isWhole =
        groups.length === jobs.length && results.every(({ status }) => status !== 'ungraded');
      return isWhole ? EXIT.success : EXIT.ungraded;
    });
  },
});

/**
 * Measures one job and prints its table. It also grades the job under `--json`, the only output
 * with a score.
 */
async function measure(
  grader: Grader,
  { exercise, submission, folder }: CoverageTarget,
  { reveal, json, isOwn }: { reveal?: boolean; json?: boolean; isOwn: boolean },
  context: Context,
): Promise<{ result?: Result; group?: FileGroup }> {
  const { measureCoverage } = require('../../coverage') as typeof import('../../coverage');
  const { renderCoverage } =
    require('../../reports/terminal/coverage') as typeof import('../../reports/terminal/coverage');
  const status = statusLine(context.terminal);
  const graded = json ? await grader.grade(exercise, submission) : undefined;
  const measured = await measureCoverage(grader, exercise, submission, {
    hidden: reveal || !isOwn,
    onCase: (name) => status.show(`Measuring: ${name}`),
  }).finally(status.clear);

  const result = graded && (reveal ? graded : conceal(graded));
  const whose = isOwn ? submission.student.name : `the ${submission.language} reference`;
  if ('problem' in measured) {
    context.warn(`${exercise.id}: ${whose} has no coverage. ${measured.problem}`);
    return { result };
  }
  context.say(renderCoverage({ title: `${exercise.id}: ${whose}`, ...measured }, context.display));
  return {
    result: result && { ...result, coverage: measured.coverage },
    group: { label: `${exercise.id}/${measured.language}`, folder, files: measured.files },
  };
}
