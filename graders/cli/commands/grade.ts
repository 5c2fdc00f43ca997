import { join, relative } from 'node:path';
import type { Remembered } from '../../classwork/class-input';
import type { ClassOptions, ClassRun } from '../../classwork/grade-class';
import type { Grader } from '../../engine/grader';
import { UsageError } from '../../model/errors';
import { printableLine } from '../../reports/printable';
import { renderClass } from '../../reports/terminal/class';
import { commandLine } from '../../system/command-line';
import { command, EXIT } from '../command';
import type { Context } from '../context';
import {
  chosenJobs,
  exerciseId,
  flag,
  jobsOption,
  noSandboxOption,
  required,
  text,
  texts,
  word,
} from '../parameters';
import { loadQueue } from '../load-queue';
import { progressBar } from '../progress';

const REMEMBERED = [
  ...['downloads', 'gradebook', 'column', 'due', 'times', 'timezone', 'missing', 'no-scale'],
  ...['never-lower', 'coverage', 'steps', 'section', 'groups', 'pass-mark', 'replace-text'],
  'deduct-late',
];

export const grade = command({
  name: 'grade',
  summary: "Grade a class, from the LMS's download to its gradebook",
  positionals: {
    id: required(exerciseId),
    download: word(
      "The LMS's zip, or a folder with a folder or zip for each student; leave it out to regrade",
    ),
  },
  options: {
    out: required(text('The folder for the results. It remembers the work and the options')),
    gradebook: text("The LMS's gradebook export, to be filled in"),
    column: text("The gradebook's column; by default found by the exercise's title"),
    missing: {
      ...text('What the gradebook gets for a student who handed nothing in; by default skip'),
      choices: ['skip', 'zero'],
    },
    'no-scale': flag("Write scores as they are, whatever the column's maximum"),
    'pass-mark': text('For a pass/fail column, the share that passes, such as 60%; or none'),
    'replace-text': flag('Write over letter grades and other text in the column'),
    groups: text("Canvas's export of a group set, or a CSV of id and group"),
    'deduct-late': flag('Deduct for work that Canvas has as late, since it has no late policy'),
    due: text('The deadline, such as "2026-03-02 23:59"'),
    times: text('A CSV of student and time, where the LMS gives no times'),
    timezone: text("For times that name no zone; by default the exercise's"),
    section: text('The name that marks give this class, where a course has several'),
    forget: { ...texts('Drop something that the folder remembers'), choices: REMEMBERED },
    only: texts("Regrade this student and keep the others' results"),
    'dry-run': flag('Show the old and new scores, and write nothing'),
    'never-lower': flag('Keep an earlier score where it was higher'),
    coverage: flag('Also measure which lines the cases reach; no score depends on it'),
    steps: flag('Let students step through their first failure, on their feedback page'),
    reveal: flag('Show what hidden cases ran and expected, in the feedback'),
    jobs: jobsOption,
    'no-cache': flag('Run everything again, and reuse nothing from earlier runs'),
    queue: text('The redis:// or rediss:// URL of the workers to grade on'),
    'no-sandbox': noSandboxOption,
  },
  examples: {
    'Grade a class and fill in its gradebook':
      'chess submissions.zip --gradebook export.csv --out results',
    'See what a mended rubric would change': 'chess --out results --dry-run',
    'Add late work to a graded class': 'chess late.zip --out results',
  },

  async run(given, context) {
    if (given.queue === undefined) context.prepareToGrade();
    const { gradeClass } =
      require('../../classwork/grade-class') as typeof import('../../classwork/grade-class');
    const { id } = given;
    const course = context.course();
    const exercise = await context.exercise(id);
    const pathOf = (path?: string): string | undefined =>
      path === undefined ? undefined : context.path(path);
    const [download, out] = [pathOf(given.download), context.path(given.out)];
    let remembered: Remembered | undefined;
    const jobs = chosenJobs(given.jobs);

    const progress = progressBar(context.terminal);
    const gradeWith = (
      grader: Grader,
      remote?: Pick<ClassOptions, 'measure' | 'record'>,
    ): Promise<ClassRun> =>
      gradeClass(grader, {
        ...given,
        course,
        exercise,
        download,
        out,
        ...remote,
        gradebook: pathOf(given.gradebook),
        times: pathOf(given.times),
        groups: pathOf(given.groups),
        cache: !given['no-cache'],
        dryRun: given['dry-run'],
        commands: {
          override: (student, ...words) =>
            context.suggest('override', id, student, ...words, '--results', given.out),
          only: (student) =>
            context.suggest(
              'grade',
              id,
              given.download ?? '',
              '--out',
              given.out,
              '--only',
              student,
            ),
        },
        onRemembered: (all) => context.say(describeRemembered((remembered = all), context)),
        onProgress: progress.update,
      }).finally(progress.stop);

    const { ShardedGrader } =
      require('../../engine/shards') as typeof import('../../engine/shards');
    const onThisMachine = async (grader: Grader): Promise<ClassRun> => {
      await context.requireSandbox(grader);
      await context.warnIfNotIsolated(grader);
      return gradeWith(grader);
    };
    const onQueue = async (url: string): Promise<ClassRun> => {
      if (given['no-sandbox'])
        throw new UsageError('Workers always use the sandbox. Leave out --no-sandbox, or --queue.');
      const { QueueGrader, settingsOf } = loadQueue();
      const settings = settingsOf(url, context.terminal.env);
      const grader = await QueueGrader.open(settings, { jobs, warn: (text) => context.warn(text) });
      return gradeWith(grader, {
        measure: (_, ...args) => grader.measure(...args),
        record: (_, ...args) => grader.record(...args),
      }).finally(() => grader.close());
    };
    const run = await (given.queue === undefined
      ? context.withGrader(
          { jobs, hide: [course, download ?? out, out] },
          onThisMachine,
          ShardedGrader,
        )
      : onQueue(given.queue));

    const { results, byName, changes, findings, concerns, written, casesRun } = run;
    const closing = given['dry-run']
      ? ['This was a dry run: nothing was written.']
      : closingOf(given.out, run);
    context.report(
      {
        format: 1,
        exercise: id,
        submissions: results,
        changes,
        findings,
        concerns,
        remembered,
        files: written,
        casesRun,
      },
      () =>
        `${renderClass({ title: id, results: byName, changes, findings, concerns }, context.display)}\n${closing.map(printableLine).join('\n')}\n`,
    );
    return results.some(({ status }) => status === 'ungraded') ? EXIT.ungraded : EXIT.success;
  },
});

function describeRemembered({ downloads, ...options }: Remembered, context: Context): string {
  const shown = (path: string): string => relative(context.path('.'), path);
  const words = Object.entries(options).flatMap(([name, value]) => {
    if (typeof value !== 'string') return `--${name}`;
    return [`--${name}`, /^(gradebook|times|groups)$/.test(name) ? shown(value) : value];
  });
  const lines = [
    downloads.length > 0 && `Remembered: the work of ${downloads.map(shown).join(', ')}`,
    words.length > 0 && `Remembered: ${commandLine(words)}`,
  ];
  return lines.map((line) => (line ? `${printableLine(line)}\n` : '')).join('');
}

function closingOf(out: string, { written, results }: ClassRun): string[] {
  const gradebook = written.find((name) => name.startsWith('gradebook.'));
  const hasScores = results.some(({ score }) => score !== null);
  const upload = gradebook && hasScores ? `, then upload ${join(out, gradebook)}` : '';
  return [
    `Wrote to ${out}: ${written.join(', ')}`,
    `Next, look at ${join(out, 'report.html')}${upload}.`,
  ];
}
