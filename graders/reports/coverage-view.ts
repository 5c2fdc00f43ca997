// What the terminal and the page say of one submission's coverage.

import type { Coverage } from '../model/coverage';

export interface CoverageView {
  title: string;
  coverage: Coverage;
  /** How many hidden parts were not run. */
  leftOut: number;
  /** A sentence for each file that was not wholly measured. */
  unmeasured: string[];
}

export function notesOnCoverage({ coverage, leftOut, unmeasured }: CoverageView): string[] {
  const partial =
    'Partial: some code crashed, was stopped, did not compile or could not be measured. What it is known to have reached is counted.';
  return [
    ...(coverage.partial ? [partial] : []),
    ...unmeasured,
    ...(leftOut > 0 ? ['Hidden parts were not run. --reveal counts them too.'] : []),
  ];
}
