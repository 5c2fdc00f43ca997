import { distance } from 'fastest-levenshtein';

/** The candidate that is fewest edits from `name`, ignoring case. */
export function nearest(name: string, candidates: readonly string[]): string | undefined {
  const wanted = name.toLowerCase().slice(0, 200);
  const edits = (candidate: string): number => distance(wanted, candidate.toLowerCase());
  return [...candidates].sort((a, b) => edits(a) - edits(b))[0];
}
