const INTERVAL_MS = 20;
/** A longer gap means that the grader itself was held up, as when a laptop sleeps. */
const LONGEST_TICK_SECONDS = 1;

/** Calls back at short intervals, one call at a time, with the seconds since the last. */
export class Ticker {
  private timer?: NodeJS.Timeout;

  constructor(private readonly onTick: (seconds: number) => void | Promise<void>) {}

  get isRunning(): boolean {
    return this.timer !== undefined;
  }

  start(): void {
    if (!this.timer) this.schedule(performance.now());
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private schedule(since: number): void {
    const timer = setTimeout(async () => {
      const now = performance.now();
      await this.onTick(Math.min((now - since) / 1000, LONGEST_TICK_SECONDS));
      if (this.timer === timer) this.schedule(now);
    }, INTERVAL_MS);
    this.timer = timer;
  }
}
