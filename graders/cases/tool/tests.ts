import { Fraction } from '../../model/fraction';
import type { Verdict } from '../../model/result';
import { indexBy } from '../../system/group-by';
import { onOneLine, uniqueNames } from '../common/names';
import type { PlannedPart } from '../kind';
import type { SuiteContext } from '../suite-context';
import type { ReportedTest, TestFormat, TestReport } from './formats/format';
import type { Scorer } from './scorer';
import { type ListedTest, partOf, type Tool } from './spec';
import {
  brokenWork,
  ending,
  excerpt,
  failsOnReference,
  faultIn,
  outputOf,
  type Trial,
} from './trial';

const MAX_TESTS = 5000;
/** A script's own arithmetic is in floating point, and may be rounded to two places. */
const SCORE_SLACK = 0.011;
const ROUNDING = 1e-9;

/** Each test is a part. The reference alone is asked for the list, so nothing handed in can change it. */
export function byTests(
  format: TestFormat,
  tool: Tool,
  listed: ListedTest[] | undefined,
  context: SuiteContext,
): Scorer {
  const reportOf = ({ fault, report }: Trial): TestReport | undefined =>
    report === undefined || (fault && !format.isStreamed) ? undefined : format.read(report);

  function shortfall(trial: Trial): string | undefined {
    const tests = reportOf(trial)?.tests;
    if (trial.fault || !tests) return `gave no ${tool.report} report`;
    if (tests.length > MAX_TESTS) return `reported more than ${MAX_TESTS} tests`;
    // A runner that cannot load its tests reports that as one failed test.
    const counts = ({ outcome, score = 1 }: ReportedTest): boolean =>
      format.isScored ? score > 0 : outcome === 'passed';
    return tests.some(counts)
      ? undefined
      : `passed no test (${excerpt(tests[0]?.message ?? 'it has none')})`;
  }

  return {
    shortfall,
    async plan(onReference) {
      if (listed) return listed.map(partOf);
      const trial = await onReference();
      const lack = shortfall(trial);
      if (lack) throw failsOnReference(trial, lack, context);
      return partsOf(reportOf(trial) as TestReport, format);
    },

    async judge(trial, parts) {
      const report = reportOf(trial);
      const reported = match(parts, report?.tests ?? []);
      if (report && format.isScored) requireSameTotal(report, parts, reported, context);

      const isWhole = parts.every((part) => reported.has(part));
      const hasPassedAny = report?.tests.some(({ outcome }) => outcome === 'passed');
      const isExplained = isWhole || trial.fault || hasPassedAny;
      const broken = isExplained ? undefined : await brokenWork(trial, context);
      // What a run printed may be about its hidden tests.
      const said = parts.some(({ hidden }) => hidden) ? '' : wordsOf(trial, report, reported);
      const unreported: Verdict = trial.fault ??
        broken ?? {
          status: trial.signal || !report ? 'exited' : 'failed',
          message: `The run ${ending(trial)}, and did not report this test.\n${said}`.trim(),
        };
      return (part) => {
        const test = reported.get(part);
        return test ? { ...verdictOf(test, part), ...adjustmentOf(test, part) } : unreported;
      };
    },
  };
}

function partsOf({ tests }: TestReport, { isScored }: TestFormat): PlannedPart[] {
  const kept = tests.filter(({ outcome, isSummary }) => outcome !== 'skipped' && !isSummary);
  const hasGroups = kept.some(({ group }) => group !== kept[0]?.group);
  const unique = uniqueNames();
  return kept.map(({ key, number = '', name, group, max, score = 0, hidden }) => {
    const weight = max ?? score;
    return partOf({
      name: unique(onOneLine(hasGroups && group ? `${group}.${name}` : name)),
      id: `${number}:${key}`,
      ...(isScored && (weight > 0 ? { weight } : { scored: false as const })),
      ...(hidden && { hidden }),
    });
  });
}

/** Finds each part's test. Code can print results of its own, so of several for one test the worst counts. */
function match(parts: PlannedPart[], tests: ReportedTest[]): Map<PlannedPart, ReportedTest> {
  const idOf = ({ test }: PlannedPart): string[] => (test?.id ?? '').split(/:(.*)/s);
  const partsByKey = indexBy(parts, (part) => [idOf(part)[1]]);
  const testsByKey = indexBy(tests, ({ key }) => [key]);
  const renamed = indexBy(tests, ({ key, number }) => (partsByKey.has(key) ? [] : [number]));
  const rank = ({ outcome, score }: ReportedTest): number => score ?? Number(outcome === 'passed');

  const found = new Map<PlannedPart, ReportedTest>();
  for (const [key, namesakes] of partsByKey) {
    const all = testsByKey.get(key as string) ?? [];
    const ran = all.filter(({ outcome }) => outcome !== 'skipped');
    const results = ran.length >= namesakes.length ? ran : all;
    for (const [index, part] of namesakes.entries()) {
      const [number] = idOf(part);
      const isNumbered = number !== '' && results.length < namesakes.length;
      const numbered = [
        ...results.filter((test) => test.number === number),
        ...(renamed.get(number) ?? []),
      ];
      const inTurn = results.length > namesakes.length ? results : results.slice(index, index + 1);
      const [worst] = (isNumbered ? numbered : inTurn).toSorted((a, b) => rank(a) - rank(b));
      if (worst) found.set(part, worst);
    }
  }
  return found;
}

function verdictOf(
  { outcome, score, message = '' }: ReportedTest,
  { weight }: PlannedPart,
): Verdict {
  const isWeighed = weight !== undefined && score !== undefined;
  if (isWeighed ? score >= weight - ROUNDING : outcome === 'passed') return { status: 'passed' };
  const isPartial = isWeighed && score > 0;
  const lead = [
    outcome === 'skipped' && 'The test was skipped, which does not count as a pass.',
    isPartial && `It scored ${score} of ${weight}.`,
  ];
  return {
    status: 'failed',
    message: [...lead, excerpt(message)].filter(Boolean).join('\n') || 'The test failed.',
    ...(isPartial && { score }),
  };
}

/** A bonus or a penalty. */
function adjustmentOf(
  { score = 0 }: ReportedTest,
  { weight = 0 }: PlannedPart,
): Pick<Verdict, 'adjustment'> {
  const adjustment = Number((score - Math.min(Math.max(score, 0), weight)).toFixed(9));
  return adjustment === 0 ? {} : { adjustment };
}

/** Parts cannot hold a total that overrules them, or a test that the reference lacks. Dropping one would be a wrong grade. */
function requireSameTotal(
  { total, tests }: TestReport,
  parts: PlannedPart[],
  reported: Map<PlannedPart, ReportedTest>,
  { testCase }: SuiteContext,
): void {
  const sum = (scores: number[]): number =>
    Fraction.sum(scores.map((one) => Fraction.of(one))).rounded();
  const theirs = total ?? sum(tests.map(({ score = 0 }) => score));
  const ours = sum(parts.map((part) => reported.get(part)?.score ?? 0));
  if (Math.abs(Math.max(0, theirs) - Math.max(0, ours)) <= SCORE_SLACK) return;
  throw faultIn(
    testCase,
    `Its report comes to ${theirs}, but the reference's tests in it come to ${ours}. Make each bonus or penalty a test that is always reported, or mark this work by hand.`,
  );
}

/** Why tests are absent: the report's own word, a failure that is no listed test, or what was printed. */
function wordsOf(
  trial: Trial,
  report: TestReport | undefined,
  reported: Map<PlannedPart, ReportedTest>,
): string {
  const listed = new Set(reported.values());
  const other = report?.tests.find((test) => test.outcome === 'failed' && !listed.has(test));
  const said = report?.message || other?.message;
  if (said) return excerpt(said);
  return outputOf(report && trial.report === trial.stdout ? { ...trial, stdout: '' } : trial);
}
