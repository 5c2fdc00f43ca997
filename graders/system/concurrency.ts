/**
 * Runs `work` on the items in order, `limit` at a time. Slow work can call `releaseSlot` to let the
 * next item start. After a failure no more items start, and it rejects once the running ones end.
 */
export async function forEachConcurrently<Item>(
  items: Iterable<Item>,
  limit: number,
  work: (item: Item, releaseSlot: () => void) => Promise<void>,
): Promise<void> {
  const waiting = items[Symbol.iterator]();
  const started = new Set<Promise<void>>();
  const failures: unknown[] = [];
  const runSlot = async (): Promise<void> => {
    for (let next = waiting.next(); !next.done && failures.length === 0; next = waiting.next()) {
      await new Promise<void>((releaseSlot) => {
        const done = work(next.value, releaseSlot)
          .catch((error: unknown) => void failures.push(error))
          .finally(() => started.delete(done))
          .then(releaseSlot);
        started.add(done);
      });
    }
  };
  await Promise.all(Array.from({ length: limit }, runSlot));
  await Promise.all(started);
  if (failures.length > 0) throw failures[0];
}

/** Gives a function that starts each job once those before it have ended, well or not. */
export function oneAtATime(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => undefined);
    return result;
  };
}

export function withTimeout<T>(answer: Promise<T>, ms: number): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error('it did not answer in time.')), ms);
    void answer.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
