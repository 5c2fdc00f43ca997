/** Lets work run side by side, except that some of it must have the machine to itself. */
export class Gate {
  private readonly active = new Set<Promise<unknown>>();
  private solo: Promise<unknown> = Promise.resolve();

  async together<T>(work: () => Promise<T>): Promise<T> {
    const done = this.solo.then(work);
    this.active.add(done);
    try {
      return await done;
    } finally {
      this.active.delete(done);
    }
  }

  /** Waits for all that came before it, and holds up all that comes after. */
  alone<T>(work: () => Promise<T>): Promise<T> {
    const done = Promise.allSettled([this.solo, ...this.active]).then(work);
    this.solo = done.catch(() => {});
    return done;
  }
}
