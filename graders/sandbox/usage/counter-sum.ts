/** Adds up counters that only grow, and keeps the last value of each one that disappears. */
export class CounterSum {
  /** The counters that are still there. */
  present = 0;
  ended = 0;
  private last = new Map<string | number, number>();

  update(counters: Map<string | number, number>): void {
    for (const [key, value] of this.last) {
      // A counter that went down belongs to a new process with a reused id.
      if ((counters.get(key) ?? -1) < value) this.ended += value;
    }
    this.present = 0;
    for (const value of counters.values()) this.present += value;
    this.last = counters;
  }

  get total(): number {
    return this.present + this.ended;
  }
}
