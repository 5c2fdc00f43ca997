/**
 * Works through the items in order, `count` at a time. Work that is going to take long can leave
 * its lane to the next item. After a failure nothing more is started, and it rejects once the rest has ended.
 */
export async function inLanes<Item>(
  items: Iterable<Item>,
  count: number,
  work: (item: Item, leaveLane: () => void) => Promise<void>,
): Promise<void> {
  const waiting = items[Symbol.iterator]();
  const started = new Set<Promise<void>>();
  const failures: unknown[] = [];
  const lane = async (): Promise<void> => {
    for (let next = waiting.next(); !next.done && failures.length === 0; next = waiting.next()) {
      await new Promise<void>((leaveLane) => {
        const done = work(next.value, leaveLane)
          .catch((error: unknown) => void failures.push(error))
          .finally(() => started.delete(done))
          .then(leaveLane);
        started.add(done);
      });
    }
  };
  await Promise.all(Array.from({ length: count }, lane));
  await Promise.all(started);
  if (failures.length > 0) throw failures[0];
}
