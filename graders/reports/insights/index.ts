// What a class's results say about the rubric and about the teaching. No score depends on any of it.

import type { Similarity } from '../../model/class';
import type { Result } from '../../model/result';
import { byName } from '../class-summary';
import { type CaseFigures, figuresOfCases } from '../statistics';
import { type ClassCoverage, coverageOfClass } from './coverage';
import { type SuspectGolden, suspectGoldenOf } from './suspect-goldens';
import { type Cluster, cluster, outcomesOf } from './outcomes';

export interface Insights {
  /** By name. */
  results: Result[];
  cases: CaseFigures[];
  /** Goldens that are probably wrong. */
  doubts: (Cluster & SuspectGolden)[];
  /** What two or more students got wrong in the same way, apart from the doubts. */
  failures: Cluster[];
  coverage?: ClassCoverage;
  similarity: Similarity;
}

export const MOST_FAILURES = 30;
const NOT_COMPARED: Similarity = { compared: 0, pairs: [], crowds: [] };

export function insightsOf(inAnyOrder: Result[], similarity = NOT_COMPARED): Insights {
  const results = byName(inAnyOrder);
  const parts = outcomesOf(results);
  const doubts = new Map(
    parts.flatMap((part) => suspectGoldenOf(part) ?? []).map((doubt) => [doubt.group, doubt]),
  );
  const cases = figuresOfCases(results, new Set(similarity.untouched));
  // Everyone may fail two unrelated goldens, so only those of one case are told together.
  const doubted = cases
    .flatMap(({ sample }) =>
      cluster([...doubts.keys()].filter(({ of }) => of.testCase.name === sample.name)),
    )
    .sort((a, b) => b.lead.attempts.length - a.lead.attempts.length);
  const shared = parts
    .flatMap(({ groups }) => groups)
    .filter((group) => group.attempts.length > 1 && !doubts.has(group));
  return {
    results,
    cases,
    doubts: doubted.map((each) => ({ ...each, ...doubts.get(each.lead)! })),
    failures: cluster(shared, MOST_FAILURES),
    coverage: coverageOfClass(results),
    similarity,
  };
}
