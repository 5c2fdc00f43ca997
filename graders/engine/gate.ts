/** A readers-writer lock: parts run side by side, but a rerun after a doubtful timeout runs alone. */
export class Gate {
  private readonly active = new Set<Promise<unknown>>();
  private solo: Promise<unknown> = Promise.resolve();

  together<T>(work: () => Promise<T>): Promise<T> {
    const done = this.solo.then(work);
    this.active.add(done);
    return done.finally(() => this.active.delete(done));
  }

  /** Runs once earlier work has ended, and keeps later work waiting. */
  alone<T>(work: () => Promise<T>): Promise<T> {
    const done = Promise.allSettled([this.solo, ...this.active]).then(work);
    this.solo = done.catch(() => {});
    return done;
  }
}
