// Most of a class answers a part exactly as somebody who passed it did. A check that sees nothing
// but those answers would then do exactly the same, so it need not run: the requests go to the
// student's code in a few batches, and the replies are compared with the earlier ones. At the
// first difference the part is judged in the ordinary way, from fresh state. So this gives only a
// pass that the check would have given, and no failure ever comes from here.

import type { Supervisor } from '../../runtime/host/supervisor';
import type { Turn } from '../../runtime/host/transcript';

/** Precedents kept for one part. Right answers differ a little, as in a default value or a line break. */
const MOST_KEPT = 6;
/** Where answers are seldom alike, replay only runs the code twice, so it stops after this many misses. */
const MOST_MISSES_IN_A_ROW = 12;

interface Precedent {
  turns: Turn[];
  /** Worked out when it is first followed, so that a single `check` pays nothing. */
  batchEnds?: Promise<number[]>;
}

/** The ways in which one part has been passed in one language, the latest to be followed first. */
export class Precedents {
  private kept: Precedent[] = [];
  private misses = 0;

  get areWorthTrying(): boolean {
    return this.kept.length > 0 && this.misses < MOST_MISSES_IN_A_ROW;
  }

  add(turns: Turn[]): void {
    const isKnown = this.kept.some((known) => agree(known.turns, turns, 0, turns.length));
    if (isKnown) this.misses = 0;
    else this.kept = [...this.kept.slice(0, MOST_KEPT - 1), { turns }];
  }

  /** Whether the code gives, from start to end, the answers of one of them. See batches.ts. */
  async follow(
    supervisor: Supervisor,
    batchEnds: (turns: Turn[]) => Promise<number[]>,
  ): Promise<boolean> {
    let alike = this.kept;
    let done = 0;
    while (alike[0]) {
      const lead = alike[0];
      if (done === lead.turns.length) {
        this.kept = [lead, ...this.kept.filter((other) => other !== lead)];
        this.misses = 0;
        return true;
      }
      const ends = await (lead.batchEnds ??= batchEnds(lead.turns));
      const end = ends.find((candidate) => candidate > done) ?? done + 1;
      const heard = await supervisor.sendAhead(lead.turns.slice(done, end).map(({ sent }) => sent));
      alike = heard ? alike.filter(({ turns }) => agree(turns, heard, done, end)) : [];
      done = end;
    }
    this.misses++;
    return false;
  }
}

function agree(these: Turn[], those: Turn[], start: number, end: number): boolean {
  for (let index = start; index < end; index++) {
    const [a, b] = [these[index], those[index]];
    if (!a || !b || a.sent !== b.sent || a.printed !== b.printed || a.reply !== b.reply)
      return false;
  }
  return true;
}
