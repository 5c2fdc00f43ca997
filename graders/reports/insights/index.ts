// What a class's results say about the rubric and about the teaching. No score depends on any of it.

import type { Similarity } from '../../model/class';
import type { Result } from '../../model/result';
import { byName } from '../class-summary';
import { type CaseFigures, figuresOfCases } from '../statistics';
import { type ClassCoverage, coverageOfClass } from './coverage';
import { type SuspectGolden, suspectGoldenOf } from './suspect-goldens';
import { type Cluster, cluster, outcomesOf } from './outcomes';

export interface Insights {
  /** Sorted by the student's name. */
  results: Result[];
  cases: CaseFigures[];
  /** Goldens that are probably wrong. */
  suspects: (Cluster & SuspectGolden)[];
  /** What two or more students got wrong in the same way, apart from the suspect goldens. */
  failures: Cluster[];
  coverage?: ClassCoverage;
  similarity: Similarity;
}

export const MOST_FAILURES = 30;
const NOT_COMPARED: Similarity = { compared: 0, pairs: [], crowds: [] };

export function insightsOf(inAnyOrder: Result[], similarity = NOT_COMPARED): Insights {
  const results = byName(inAnyOrder);
  const parts = outcomesOf(results);
  const suspects = new Map(
    parts.flatMap((part) => suspectGoldenOf(part) ?? []).map((suspect) => [suspect.group, suspect]),
  );
  const cases = figuresOfCases(results, new Set(similarity.untouched));
  // Everyone may fail two unrelated goldens, so cluster only within a case.
  const clusters = cases
    .flatMap(({ sample }) =>
      cluster([...suspects.keys()].filter(({ of }) => of.testCase.name === sample.name)),
    )
    .sort((a, b) => b.lead.attempts.length - a.lead.attempts.length);
  const shared = parts
    .flatMap(({ groups }) => [...groups.values()])
    .filter((group) => group.attempts.length > 1 && !suspects.has(group));
  return {
    results,
    cases,
    suspects: clusters.map((each) => ({ ...each, ...suspects.get(each.lead)! })),
    failures: cluster(shared, MOST_FAILURES),
    coverage: coverageOfClass(results),
    similarity,
  };
}
