import { CourseError, GraderFault } from '../../model/errors';
import type { Verdict } from '../../model/result';
import type { SourceFile } from '../../model/submission';
import { shorten, tooSlow } from '../../runtime/protocol/faults';
import { isAmong, isCopyOf, mentions, withoutHiddenDrivers } from '../common/sources';
import type { PlannedPart, TestedKind } from '../kind';
import type { SuiteContext, SuiteRunner, TestVerdict } from '../suite-context';
import { withheldVerdict } from '../withheld';
import { termsOf, totalOf } from './conventions';
import { publicSuite, refuseHiddenSnapshots, sharesWithHidden } from './secrecy';
import { partsOf, type PricedTest } from './shares';
import { keys, read, type SuiteFile, type SuiteSpec } from './spec';

const MAX_TESTS = 5000;
const MAX_LINE = 200;
const UNEXPLAINED =
  'This test did not pass. No more is shown, since it could not be run apart from the hidden tests.';

/** The instructor's own files for the language's test framework. Each test is a part. */
export const suite: TestedKind<SuiteSpec> = {
  key: 'suite',
  needs: 'suites',
  keys,
  roles: { suite: 'tests', skipped: 'setting', tests: 'listing', listed: 'listing' },
  read,
  points: ({ unpriced }) => unpriced?.total,
  // What is hidden decides what a visible failure may say.
  facts: (spec, language, cases) => [
    spec.files[language],
    spec.runsSkipped,
    spec.rules.filter(({ hidden }) => hidden).map(({ patterns }) => patterns),
    sharesWithHidden(spec, language, cases),
  ],

  async plan(spec, context) {
    const { exerciseId, language, testCase } = context;
    const parts =
      spec.listed?.[language.id] ??
      partsOf(await listTests(spec, context), {
        rules: spec.rules,
        points: testCase.points,
        file: `fixtures/${exerciseId}/cases.yaml`,
        language: language.name,
      });
    refuseHiddenSnapshots(spec.files[language.id] ?? [], parts, context);
    return parts;
  },

  start(spec, context, { sources, data }, parts) {
    const { language, testCase, cases } = context;
    const files = spec.files[language.id] ?? [];
    const secret =
      !testCase.hidden &&
      (parts.some(({ test, hidden }) => test && hidden) ||
        sharesWithHidden(spec, language.id, cases));
    const open = (some: SuiteFile[], options = {}): SuiteRunner =>
      context.open({ sources: withSuite(sources, some, spec), data }, options);
    const runner = open(files, { secret });
    let publicRunner: SuiteRunner | undefined;

    const describe = async (
      found: TestVerdict,
      part: PlannedPart,
      index: number,
    ): Promise<Verdict> => {
      const { test, hidden } = part;
      const { status } = found;
      if (test?.says && status !== 'passed') return { status, message: test.says };
      if (!secret || hidden || status === 'passed') return explain(found, files, sources);
      if (found.message === tooSlow(context.limits).message)
        return { status, message: found.message };

      const shown = await publicSuite(files, parts, language);
      const again =
        test &&
        shown.parts.has(part) &&
        (await (publicRunner ??= open(shown.files)).run(test, index));
      return again && again.status === status
        ? explain(again, shown.files, sources)
        : { status, message: UNEXPLAINED };
    };

    return async (part, index) => {
      if (!part.test) return withheldVerdict();
      const found = await runner.run(part.test, index, part.hidden);
      const verdict = await describe(found, part, index);
      return found.score === undefined || found.skipped
        ? verdict
        : withScore(verdict, found.score, part.weight ?? 0);
    };
  },
};

/** The reference alone is asked, so nothing in a submission can add a test or drop one. */
async function listTests(spec: SuiteSpec, context: SuiteContext): Promise<PricedTest[]> {
  const { exerciseId, language, testCase, setup } = context;
  const files = spec.files[language.id] ?? [];
  const reference = spec.references[language.id] ?? [];
  if (reference.length === 0) {
    throw new GraderFault(
      `The tests of "${testCase.name}" are listed by running them on the reference, and there is none in ${language.name}. Put one in solutions/${exerciseId}/${language.id}/.`,
    );
  }
  const { sources, data } = await context.assemble(reference);
  const all = sources.filter((source) => !isAmong(context.ownTests, source));
  const code = testCase.hidden ? all : withoutHiddenDrivers(all, setup);
  const runner = context.open({ sources: withSuite(code, files, spec), data });
  const refuse = (file: SuiteFile | undefined, message: string, line?: number): never => {
    throw new CourseError([{ file: file?.shownAs ?? `fixtures/${exerciseId}`, line, message }]);
  };

  // A test that did not compile might otherwise go missing from the list, and from the rubric.
  for (const { file, line, message } of await runner.errors()) {
    const broken = files.find(({ path }) => path === file);
    if (broken) refuse(broken, `This does not compile with the reference: ${message}`, line);
  }
  const texts = files.map(({ text }) => text);
  const found: PricedTest[] = [];
  for (const file of files.filter(({ helper }) => !helper)) {
    const listed = await runner.list(file.path);
    if (Array.isArray(listed)) {
      const priced = listed
        .slice(0, MAX_TESTS + 1)
        .map((test) => ({ ...test, ...termsOf(test.marks ?? [], texts) }));
      found.push(...priced.filter(({ isNoTest }) => !isNoTest));
    } else {
      const line = listed.trace?.find((frame) => frame.file === file.path)?.line;
      refuse(file, `This cannot be loaded with the reference. ${listed.message}`, line);
    }
  }
  const tests = found.filter(({ disabled }) => !disabled);
  const off = found.length - tests.length;
  const advice = spec.runsSkipped
    ? ''
    : ' To run those that are simply skipped, give the case "skipped: run".';
  if (tests.length === 0) {
    const why = off > 0 ? `is switched on.${advice}` : 'was found. Add one, or name another file.';
    refuse(files[0], `No test in this ${why}`);
  }
  if (off > 0) {
    context.warn(
      `${off} of the ${found.length} ${language.name} tests of "${testCase.name}" ${off === 1 ? 'is' : 'are'} switched off, which leaves all of its points to the other ${tests.length}.${advice}`,
    );
  }
  if (found.length > MAX_TESTS)
    refuse(files[0], `This has more than ${MAX_TESTS} tests, the limit for a case. Split it.`);
  const odd = tests.find(({ weight = 0 }) => !(weight >= 0 && Number.isFinite(weight)));
  if (odd) {
    const file = files.find(({ path }) => path === odd.file);
    refuse(
      file,
      `The points of ${odd.name} should be a number from 0 up. To take points off, give a case a "penalty".`,
    );
  }
  checkTotal(tests, spec, context);
  return tests;
}

/** A case's points are fixed before anything runs, from its tests' text, which running may belie. */
function checkTotal(tests: PricedTest[], { unpriced }: SuiteSpec, context: SuiteContext): void {
  const total = totalOf(tests);
  if (!unpriced || total === undefined || total === context.testCase.points) return;
  const message = `The ${context.language.name} tests have ${total} points of their own, which their text alone does not tell. Give the case "points: ${total}".`;
  const file = `fixtures/${context.exerciseId}/cases.yaml`;
  throw new CourseError([{ file, line: unpriced.line, message }]);
}

/** A test's own score stands, whether or not the test passed. */
function withScore(verdict: Verdict, given: number, weight: number): Verdict {
  const score = Math.min(Math.max(given, 0), weight);
  const adjustment = given !== score && { adjustment: Number((given - score).toFixed(9)) };
  if (verdict.status !== 'passed') return { ...verdict, score, ...adjustment };
  if (given >= weight) return { ...verdict, ...adjustment };
  const message = `The test gave ${Number(given.toFixed(2))} of its ${weight} points.`;
  return { status: 'failed', message, score, ...adjustment };
}

/** A copy of a test file gives way to the instructor's, but a helper that only shares its name cannot. */
function withSuite(
  sources: SourceFile[],
  files: SuiteFile[],
  { runsSkipped }: SuiteSpec,
): SourceFile[] {
  const paths = files.map(({ path }) => path);
  const givesWay = (source: SourceFile): boolean =>
    isAmong(paths, source) || (source.origin === 'course' && isCopyOf(paths, source));
  const kept = sources.filter((source) => !givesWay(source));
  const needed = sources.find(
    (source) =>
      source.helper &&
      givesWay(source) &&
      !files.some(({ text }) => text === source.text) &&
      kept.some((other) => other.origin === 'student' && mentions(other, source)),
  );
  if (needed) {
    throw new GraderFault(
      `The code uses its own ${needed.shownAs}, and the exercise's tests have a file of that name. Rename one of them.`,
    );
  }
  const marks = { origin: 'course', suite: true, ...(runsSkipped && { runsSkipped }) } as const;
  return [...kept, ...files.map(({ path, text }) => ({ path, text, shownAs: path, ...marks }))];
}

/** The trace will keep only the student's frames, so the test's own line is quoted. */
function explain(found: TestVerdict, files: SuiteFile[], sources: SourceFile[]): Verdict {
  const { status, expected, actual, exception, call, printed } = found;
  if (status === 'passed') return { status };
  const suiteFile = (path: string): SuiteFile | undefined =>
    files.find((file) => file.path === path);
  const place = found.trace?.find(({ file }) => suiteFile(file));
  const line = place && suiteFile(place.file)?.text.split('\n')[place.line - 1]?.trim();
  const trace = found.trace?.filter(({ file }) => !suiteFile(file));
  const isStudents = trace?.some(({ file }) =>
    sources.some(({ path, origin }) => origin === 'student' && path === file),
  );
  const message = exception
    ? `${isStudents ? 'Your code' : 'The test'} threw ${found.message}`
    : found.message;
  return {
    status,
    message,
    ...(line && { call: `${shorten(line, MAX_LINE)}  (${place.file}:${place.line})` }),
    ...(call && { call: shorten(call, 2 * MAX_LINE) }),
    ...(expected !== undefined && { expected, actual }),
    ...(printed && { printed }),
    trace,
  };
}
