// What the probe `loops` makes for each run of a loop in JavaScript.

const REPORT_MS = 50;
/** A fast loop looks at the clock once in up to this many turns. */
const LONGEST_STRIDE = 4096;

const { uptime } = process;

export class LoopTimer {
  private left = 1;
  private stride = 1;
  private since = -1;
  private looked = 0;
  private reported = 0;

  /** `report` is told, every so often, how long the loop has been running. */
  constructor(
    private readonly line: number,
    private readonly report: (line: number, ms: number) => void,
  ) {}

  turn(): void {
    if (--this.left === 0) this.look();
  }

  private look(): void {
    const now = uptime() * 1000;
    if (this.since < 0) this.since = this.reported = now;
    else this.stride = now - this.looked < 1 ? Math.min(8 * this.stride, LONGEST_STRIDE) : 1;
    this.left = this.stride;
    this.looked = now;
    if (now - this.reported < REPORT_MS) return;
    this.reported = now;
    this.report(this.line, Math.floor(now - this.since));
  }
}
