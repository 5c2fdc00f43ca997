import { posix } from 'node:path';
import type { BinaryFile } from '../../model/exercise';
import { stemOf } from '../../model/paths';
import type { Files, SourceFile } from '../../model/submission';
import { decodeLines } from '../../system/decode';
import { isAmong, mentions, withoutHiddenDrivers } from '../common/sources';
import type { SuiteContext } from '../suite-context';

/** A solution of the course's with the student's tests. Only the solution is of origin `student`, so only it is measured. */
export async function besideSolution(
  solution: BinaryFile[],
  tests: SourceFile[],
  handedIn: Files,
  context: SuiteContext,
): Promise<Files> {
  const assembled = await context.assemble(solution);
  const code = codeOf(solution, assembled.sources, context);
  const helpers = helpersOf(tests, handedIn.sources, code);
  // The tests may read data of their own, but must not replace the solution's.
  const ownData = handedIn.data.filter(
    ({ path }) => !assembled.data.some((file) => file.path === path),
  );
  const sources = [
    ...code,
    ...helpers.map((helper): SourceFile => ({ ...helper, origin: 'course' })),
    ...tests.map((test): SourceFile => ({ ...test, suite: true })),
  ];
  return { sources, data: [...assembled.data, ...ownData] };
}

function codeOf(solution: BinaryFile[], all: SourceFile[], context: SuiteContext): SourceFile[] {
  const assembled = withoutHiddenDrivers(all, context.setup);
  const sources = assembled.filter((source) => !isAmong(context.ownTests, source));
  // Where students hand in nothing but tests, the code under test may be supplied to them.
  const isAllSupplied = sources.every(({ origin }) => origin === 'course');
  return sources.map((source) => {
    const isStarter = context.setup.starter.some(({ path }) => path === source.path);
    if (!isStarter || source.origin === 'student') return source;
    const copy =
      solution.find(({ path }) => `/${path}`.endsWith(`/${source.path}`)) ??
      solution.find(({ path }) => path === posix.basename(source.path));
    const text = copy ? decodeLines(copy.bytes) : source.text;
    return { ...source, text, origin: isAllSupplied ? 'student' : 'course' };
  });
}

/** The student's other files that the tests name, unless one could take the place of the solution's. */
function helpersOf(tests: SourceFile[], handedIn: SourceFile[], code: SourceFile[]): SourceFile[] {
  const candidates = handedIn.filter(
    (source) =>
      source.helper &&
      !code.some((file) => stemOf(file.path) === stemOf(source.path) || mentions(file, source)),
  );
  const reached = new Set(tests);
  for (const file of reached)
    for (const helper of candidates) if (mentions(file, helper)) reached.add(helper);
  return candidates.filter((helper) => reached.has(helper));
}
