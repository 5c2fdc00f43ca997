// Ranks methods by Ochiai's measure: code is suspect if failing parts run it and passing ones do not.

import type { Frame } from './result';

const MOST_SUSPECTS = 3;
/** Below this, failing and passing parts differ too little in what they reach. */
const LEAST_SCORE = 0.3;
/** A runner-up is named if it has this share of the best score. */
const CLOSE = 0.75;

/** A statement, a branch or an entry. One piece of code is always the same object. */
export interface Site {
  method: Frame;
}

export interface PartReach {
  caseName: string;
  passed: boolean;
  reached: Site[];
}

/** The likeliest methods behind one case's failures, best first. None where the parts do not tell. */
export function suspectsOf(caseName: string, parts: PartReach[]): Frame[] {
  const failing = parts.filter(({ passed }) => !passed);
  const passing = parts.filter(({ passed }) => passed);
  const own = failing.filter((part) => part.caseName === caseName);
  const [inOwn, inFailing, inPassing] = [own, failing, passing].map(tally) as [Tally, Tally, Tally];

  const scores = new Map<Frame, number>();
  for (const [site, count] of inOwn) {
    const [failed, passed] = [inFailing.get(site) ?? 0, inPassing.get(site) ?? 0];
    // Other cases may fail for another reason, so what this one's parts share counts for more.
    const score = (failed / Math.sqrt(failing.length * (failed + passed))) * (count / own.length);
    if (passed < passing.length)
      scores.set(site.method, Math.max(score, scores.get(site.method) ?? 0));
  }
  const ranked = [...scores].sort(([a, x], [b, y]) => y - x || byPlace(a, b));
  const best = ranked[0]?.[1] ?? 0;
  if (best < LEAST_SCORE || ranked[MOST_SUSPECTS]?.[1] === best) return [];
  return ranked
    .slice(0, MOST_SUSPECTS)
    .flatMap(([method, score]) => (score >= CLOSE * best ? method : []));
}

type Tally = Map<Site, number>;

function tally(parts: PartReach[]): Tally {
  const counts: Tally = new Map();
  for (const site of parts.flatMap(({ reached }) => reached))
    counts.set(site, (counts.get(site) ?? 0) + 1);
  return counts;
}

function byPlace(a: Frame, b: Frame): number {
  return a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1;
}
