const { cpus } = require('node:os');

const busyMs = () =>
  cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);

/** `cpuMs` is the whole machine's, since a sandbox that is killed reports none to its parent. */
async function timed(work) {
  const [start, busy] = [performance.now(), busyMs()];
  const value = await work();
  return { ms: performance.now() - start, cpuMs: busyMs() - busy, value };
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
