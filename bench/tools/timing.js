async function timed(work) {
  const start = performance.now();
  const value = await work();
  return { ms: performance.now() - start, value };
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];

/** The median of what `measure` gives, one run after another. */
async function medianOf(runs, measure) {
  return median(await inPool(Array.from({ length: runs }), 1, measure));
}

/** Maps `items`, with `jobs` of them under way at any time. */
async function inPool(items, jobs, work) {
  const values = [];
  let next = 0;
  const lane = async () => {
    for (let place = next++; place < items.length; place = next++)
      values[place] = await work(items[place]);
  };
  // After a failure, nothing more is started.
  const stop = () => (next = items.length);
  await Promise.all(Array.from({ length: jobs }, lane)).finally(stop);
  return values;
}

module.exports = { inPool, median, medianOf, timed };
