// Results as the plain texts that platforms show. They must arrive already concealed.

import { describePlace } from '../../model/cells';
import type { CaseResult, Result } from '../../model/result';
import { shorten } from '../characters';
import { drawFailures } from '../terminal/failure-list';
import { screenOf, spaced } from '../terminal/layout';
import { caveatsOf } from '../wording';
import { printable } from '../printable';

export const PLAIN = { width: 100, color: false, ascii: true };

/** Platforms refuse or drop a large file, so the cases of one result share this many characters. */
const ROOM = 120_000;

/** Why one case lost points. */
export function detailsOfCase(result: Result, testCase: CaseResult): string {
  if (testCase.status === 'pending') return 'A person marks this.';
  const reachedBrokenCode = [testCase, ...testCase.parts].some(
    ({ status }) => status === 'not-compiled',
  );
  const compileErrors = reachedBrokenCode ? result.compileErrors : [];
  const blocks = drawFailures({ ...result, cases: [testCase], compileErrors }, screenOf(PLAIN));
  return shorten(spaced(blocks).join('\n'), Math.floor(ROOM / result.cases.length));
}

/** The notes, compile errors and compile penalty of a submission. */
export function remarksOn({ notes, compileErrors, compilePenalty }: Result): string[] {
  return [
    ...notes.map((note) => `Note: ${note}`),
    ...compileErrors.slice(0, 10).map((error) => `${describePlace(error)}: ${error.message}`),
    ...(compilePenalty ? [`Penalty for code that does not compile: ${compilePenalty}.`] : []),
  ]
    .slice(0, 50)
    .map((remark) => shorten(printable(remark), 1000));
}

export function whyUngraded(result: Result): string {
  return shorten(printable(caveatsOf(result).join('\n')), 10_000);
}

/** The most that running could earn, which leaves out what a person marks. */
export function automaticMaximum({ max, cases }: Result): number {
  const manual = cases.filter((each) => each.status === 'pending' && !each.extra && !each.void);
  return Math.round(manual.reduce((left, each) => left - each.max, max) * 100) / 100;
}

export function asJson(data: object): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}
