import { dirname, join } from 'node:path';
import type { ReferenceSolution } from '../../authoring/references';
import type { FileGroup } from '../../coverage/files';
import { conceal } from '../../model/conceal';
import type { Result } from '../../model/result';
import { isFolder } from '../../system/files';
import type { CoverageView } from '../../reports/coverage-view';
import { renderCoverage } from '../../reports/terminal/coverage';
import { command, EXIT } from '../command';
import {
  chosenReading,
  chosenLanguage,
  exerciseId,
  filesOption,
  flag,
  languageOption,
  noSandboxOption,
  SUBMISSION,
  text,
  word,
} from '../parameters';
import { statusLine } from '../progress';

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
    file: filesOption,
    'no-sandbox': noSandboxOption,
  },
  examples: {
    'Measure a submission, and write a page of its lines': 'chess homework --out coverage',
    'Measure every reference': '',
  },

  async run(given, context) {
    const { measureCoverage } = require('../../coverage') as typeof import('../../coverage');
    const { id, language, out } = given;
    const course = context.course();
    const exercises = await context.exercises(id, course);
    const exercise = id === undefined ? undefined : exercises[0];
    if (exercise) chosenLanguage(exercise, language);

    let own: Omit<ReferenceSolution, 'language'> | undefined;
    const path = given.path === undefined ? undefined : context.path(given.path);
    if (exercise && path) {
      const read = await context.submission(path, exercise, (to) => ['coverage', exercise.id, to]);
      const submission = { ...read, ...chosenReading(exercise, given) };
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
      const groups: (FileGroup & CoverageView)[] = [];
      const status = statusLine(context.terminal);
      for (const { exercise: each, submission, folder } of jobs) {
        // Only the JSON has a score.
        const graded = given.json ? await grader.grade(each, submission) : undefined;
        const result = graded && (given.reveal ? graded : conceal(graded));
        const measured = await measureCoverage(grader, each, submission, {
          hidden: given.reveal || !own,
          onCase: (name) => status.show(`Measuring: ${name}`),
        }).finally(status.clear);

        const whose = own ? submission.student.name : `the ${submission.language} reference`;
        const title = `${each.id}: ${whose}`;
        if ('problem' in measured) {
          context.warn(`${title} has no coverage. ${measured.problem}`);
          if (result) results.push(result);
          continue;
        }
        context.say(renderCoverage({ title, ...measured }, context.display));
        if (result) results.push({ ...result, coverage: measured.coverage });
        const label = exercise ? '' : `${each.id}/${measured.language}`;
        groups.push({ label, folder, title, ...measured });
      }
      if (out !== undefined && groups.length > 0) {
        const { writeCoverage } =
          require('../../coverage/files') as typeof import('../../coverage/files');
        const { renderCoveragePage } =
          require('../../reports/html') as typeof import('../../reports/html');
        writeCoverage(groups, renderCoveragePage(groups), context.path(out), context.terminal.cwd);
        context.warn(`Open ${join(out, 'index.html')} to see each line.`);
      }
      context.report(exercise ? results[0] : { format: 1, references: results }, () => '');
      const isWhole =
        groups.length === jobs.length && results.every(({ status }) => status !== 'ungraded');
      return isWhole ? EXIT.success : EXIT.ungraded;
    });
  },
});
