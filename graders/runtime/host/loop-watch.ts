// Tells which loop a timeout is due to, from the samples of a build with the probe `loops`.
// A stack alone cannot tell an endless loop from one inside it that ends and starts again, so each
// sample says how long its loop has been running.

import type { Frame } from '../../model/result';
import type { LoopNotice } from '../protocol/messages';

/** A loop is named only if one run of it took this share of the request's time. */
const LEAST_SHARE = 1 / 3;
/** A loop that has already cost another part its time is believed after this long. */
const KNOWN_MS = 100;

export class LoopWatch {
  private since = performance.now();
  private samples: (LoopNotice & { at: number })[] = [];
  private confirmed?: Frame[];

  /** `known` holds the loops that the submission's earlier parts were stopped in, and gains this one's. */
  constructor(private readonly known = new Set<string>()) {}

  /** A new request or statement has begun. */
  restart(): void {
    this.since = performance.now();
    this.samples = [];
    this.confirmed = undefined;
  }

  /** Whether the code is in a known loop, and need not run on. */
  add(notice: LoopNotice): boolean {
    const key = keyOf(notice.looping);
    const others = this.samples.filter(({ looping }) => keyOf(looping) !== key).slice(-100);
    this.samples = [...others, { ...notice, at: performance.now() }];
    if (this.known.has(key) && notice.ms >= KNOWN_MS) this.confirmed = notice.looping;
    return this.confirmed !== undefined;
  }

  /** The loop and its callers, if there is one to blame. */
  conclude(): Frame[] | undefined {
    const elapsed = performance.now() - this.since;
    const isToBlame = ({ at, ms }: (typeof this.samples)[number]): boolean =>
      ms >= elapsed * LEAST_SHARE && at - this.since >= elapsed * (1 - LEAST_SHARE);
    const found = this.confirmed ?? this.samples.findLast(isToBlame)?.looping;
    if (found) this.known.add(keyOf(found));
    return found;
  }
}

function keyOf([loop]: Frame[]): string {
  return `${loop?.file}:${loop?.line}`;
}
