// Parts are most of a result, and most are the same for many students. A class holds one copy of each.

import type { PartResult } from '../model/result';

/** Failures can all differ, and their keys must not pile up. */
const MOST_KNOWN = 5000;

export class SharedParts {
  private readonly known = new Map<string, PartResult>();

  /** Equal parts, which nobody may change. `place` is the case's, so one result never has a part twice. */
  of(parts: PartResult[], place: number): PartResult[] {
    if (this.known.size > MOST_KNOWN) this.known.clear();
    return parts.map((part, index) => {
      const json = JSON.stringify(part);
      const key = `${place} ${index} ${json}`;
      // A copy, since an excerpt of a long output would keep all of it in memory.
      if (!this.known.has(key)) this.known.set(key, JSON.parse(json) as PartResult);
      return this.known.get(key)!;
    });
  }
}
