const ROUNDS = 20;
/** What a round takes on the machine of docs/performance.md. Packs hold times in this scale. */
const USUAL_MS = 2.4;

let known: number | undefined;

/** How many times as long this machine takes over the same work. The best round counts, so load matters little. */
export function slowness(): number {
  return (known ??= Math.min(...Array.from({ length: ROUNDS }, timeOfRound)) / USUAL_MS);
}

/** Calls, branches and a hash table, which is most of what interpreters and students' code do. */
function timeOfRound(): number {
  const start = performance.now();
  const counts = new Map<number, number>();
  for (let step = 0, value = 1; step < 50_000; step++) {
    value = (value * 75 + 74) % 65_537;
    counts.set(value % 4096, (counts.get(value % 4096) ?? 0) + 1);
  }
  [...counts.values()].sort((a, b) => a - b);
  return performance.now() - start;
}
