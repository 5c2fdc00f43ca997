// How a test is known from one run to the next, whichever runner declares it.

import type { Fault, ListedTest } from '../../../runtime/protocol/messages';

/** A test's titles, how many earlier tests have the same, its place among all, and their number. */
export type Identity = [titles: string[], twins: number, index: number, total: number];

export interface Declared {
  /** Those of its blocks, then its own. */
  titles: string[];
  isSkipped: boolean;
}

export function listingOf(tests: Declared[]): string[][] {
  const listing = identitiesOf(tests).map((identity, index): ListedTest => {
    const [titles, twins] = identity;
    const name = titles.join(' ') + (twins > 0 ? ` (${twins + 1})` : '');
    const id = JSON.stringify(identity);
    return tests[index]?.isSkipped ? [id, name, true] : [id, name];
  });
  return listing as string[][];
}

export function findTest<Test extends Declared>(
  tests: Test[],
  [titles, twins, index, total]: Identity,
): Test | undefined {
  const wanted = JSON.stringify([titles, twins]);
  const named = identitiesOf(tests).findIndex(
    (each) => JSON.stringify(each.slice(0, 2)) === wanted,
  );
  // A title may quote a random number, or a value from the student's code.
  return tests[named] ?? (tests.length === total ? tests[index] : undefined);
}

export function undeclared([titles]: Identity): Fault {
  const message = `With this code, the suite does not declare the test "${titles.join(' ')}".`;
  return { status: 'not-found', message };
}

function identitiesOf(tests: Declared[]): Identity[] {
  const seen = new Map<string, number>();
  return tests.map(({ titles }, index) => {
    const twins = seen.get(titles.join(' ')) ?? 0;
    seen.set(titles.join(' '), twins + 1);
    return [titles, twins, index, tests.length];
  });
}
