// Runs a student's tests on the reference.

import type { CompileError, Verdict } from '../../model/result';
import type { SourceFile } from '../../model/submission';
import type { NamedTest, SuiteRunner, TestVerdict } from '../suite-context';
import { explain, nameOf } from './feedback';

const MAX_TESTS = 1000;
/** Each timeout costs the whole time limit, so after this many the other tests are not run. */
const MAX_TIMEOUTS = 5;

export interface Baseline {
  /** The tests that pass on the reference, each with its place in the list. Only these count. */
  sound: { test: NamedTest; index: number }[];
  /** Why some test does not pass on the reference. */
  problem?: Verdict;
}

export async function runOnReference(runner: SuiteRunner, files: SourceFile[]): Promise<Baseline> {
  const tests: NamedTest[] = [];
  let problem = compileProblem(await runner.errors(), files);
  for (const file of files) {
    const listed = await runner.list(file.path);
    if (Array.isArray(listed))
      tests.push(...listed.filter(({ disabled }) => !disabled).slice(0, MAX_TESTS + 1));
    else problem ??= explain(`${file.shownAs} could not be loaded`, listed, files);
  }
  if (tests.length > MAX_TESTS) {
    const message = `You have more than ${MAX_TESTS} tests, which is the limit. Keep the ones that matter.`;
    return { sound: [], problem: { status: 'limit', message } };
  }

  const sound: Baseline['sound'] = [];
  const failures: { test: NamedTest; verdict: TestVerdict }[] = [];
  for (const [index, test] of tests.entries()) {
    const verdict = await runner.run(test, index);
    if (verdict.status === 'passed') sound.push({ test, index });
    else if (!verdict.skipped) failures.push({ test, verdict });
    if (failures.filter((one) => one.verdict.status === 'timeout').length === MAX_TIMEOUTS) break;
  }

  const [first] = failures;
  if (first) {
    const what = `${nameOf(first.test, files)} fails on a correct solution`;
    const verdict = explain(what, first.verdict, files);
    const count = `${tests.length - sound.length} of your ${tests.length} tests did not pass there, and those catch no bug and cover nothing.`;
    problem ??= { ...verdict, message: `${verdict.message} ${count}` };
  }
  if (sound.length === 0) {
    const names = files.map(({ shownAs }) => shownAs).join(', ');
    const message = `No test ran in ${names}. Write one, and do not skip it.`;
    problem ??= { status: 'failed', message };
  }
  return { sound, problem };
}

/** A compiler runs none of the student's code, so its words are safe to show. */
function compileProblem(errors: CompileError[], files: SourceFile[]): Verdict | undefined {
  const error = errors.find(({ file }) => files.some(({ path }) => path === file));
  if (!error) return undefined;
  const message = `Your tests do not compile with a correct solution: ${error.message}`;
  return { status: 'not-compiled', message, trace: [{ file: error.file, line: error.line }] };
}
