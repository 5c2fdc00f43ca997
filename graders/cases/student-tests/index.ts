import { CourseError } from '../../model/errors';
import type { CaseResult } from '../../model/result';
import { isAmong } from '../common/sources';
import type { TestedKind } from '../kind';
import type { SuiteContext } from '../suite-context';
import { besideSolution } from './sources';
import { keys, MEASURES, read, type StudentTestsSpec, type Trial } from './spec';
import { type Goal, TrialRun } from './trial-run';

/** A student's own tests: they must pass on the reference, fail on known mistakes, and reach code. */
export const studentTests: TestedKind<StudentTestsSpec> = {
  key: 'studentTests',
  needs: 'suites',
  keys,
  roles: { studentTests: 'input', bugs: 'answer', coverage: 'answer' },
  read,
  ownTests: (spec, language) => spec.trials[language]?.files ?? [],
  facts: (spec, language) => [spec.trials[language], spec.coverage],

  async plan(spec, context) {
    const trial = spec.trials[context.language.id] as Trial;
    const message = await problemOf(spec, trial, context);
    const file = `fixtures/${context.exerciseId}/cases.yaml`;
    if (message) throw new CourseError([{ file, line: spec.line, message }]);
    return goalsOf(spec, trial).map(({ name }) => ({ name }));
  },

  start(spec, context, files) {
    const trial = spec.trials[context.language.id] as Trial;
    const goals = goalsOf(spec, trial);
    const run = new TrialRun(trial, context, files);
    return (_, index) => (goals[index] as Goal).judge(run);
  },
};

/** Whether the known mistake is one of this case's bugs, and the tests in this result caught it. */
export function hasCaught({ parts }: CaseResult, bug: string): boolean {
  return parts.some(({ name, status }) => name === catching(bug) && status === 'passed');
}

const catching = (bug: string): string => `Catch ${bug}`;

/** What is wrong with the case, if anything. The build also finds out whether the framework is installed. */
async function problemOf(
  spec: StudentTestsSpec,
  trial: Trial,
  context: SuiteContext,
): Promise<string | undefined> {
  const { exerciseId, language, setup } = context;
  const { files, reference, bugs } = trial;
  const stray = files.find((path) => ![...setup.files, ...setup.optional].includes(path));
  if (stray) return `Students do not hand in ${stray}. Add it to "files" in exercise.yaml.`;
  if (reference.length === 0) return undefined;
  const measures = MEASURES.filter((measure) => spec.coverage[measure] !== undefined);
  if (bugs.length + measures.length === 0)
    return `There is nothing to measure ${language.name} tests by. Add a known mistake to solutions/${exerciseId}/wrong/, or "coverage".`;

  const tests = (await context.assemble(reference)).sources.filter((source) =>
    isAmong(files, source),
  );
  const beside = await besideSolution(reference, tests, { sources: [], data: [] }, context);
  const coverage = await context.open(beside, { measured: measures.length > 0 }).coverage();
  const empty = measures.find((measure) => coverage[measure].total === 0);
  return (
    empty &&
    `The ${language.name} reference has no ${empty}, so any test would reach them all. Remove that target.`
  );
}

function goalsOf({ coverage }: StudentTestsSpec, { reference, bugs }: Trial): Goal[] {
  const name = 'Pass on a correct solution';
  if (reference.length === 0) {
    const message = 'Your tests are run on solutions that only your instructor has.';
    return [{ name, judge: async () => ({ status: 'withheld', message }) }];
  }
  const targets = MEASURES.flatMap((measure): Goal[] => {
    const percent = coverage[measure];
    if (percent === undefined) return [];
    const name = `Reach ${percent}% of its ${measure}`;
    return [{ name, judge: (run) => run.reaches(measure, percent) }];
  });
  const aims = [
    ...bugs.map((bug): Goal => ({ name: catching(bug.name), judge: (run) => run.catches(bug) })),
    ...targets,
  ];
  return [{ name, judge: (run) => run.passes(aims) }, ...aims];
}
