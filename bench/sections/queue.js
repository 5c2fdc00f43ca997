// What one more job costs the coordinator and Redis, which is what limits a very large class.
const { readdirSync, readFileSync, statSync } = require('node:fs');
const { join } = require('node:path');
const { isDeepStrictEqual } = require('node:util');
const { solitaireClass } = require('../classes/solitaire');
const { grade, startKatabook } = require('../tools/katabook');
const { printTable, progress, rounded } = require('../tools/print');
const { startRedis } = require('../tools/redis');

const WORKERS = 2;

const asMs = (value) => `${rounded(value, 2)} ms`;
const asKilobytes = (value) => `${rounded(value / 1000, 1)} kB`;
const COSTS = [
  ['coordinator: CPU', ({ coordinator }) => coordinator.cpuMs, asMs],
  ['coordinator: peak resident memory', ({ coordinator }) => coordinator.peakBytes, asKilobytes],
  ['coordinator: output folder', ({ out }) => bytesIn(out), asKilobytes],
  ['Redis: CPU', ({ redis }) => redis.cpuMs, asMs],
  ['Redis: commands', ({ redis }) => redis.commands, (value) => rounded(value, 0)],
  ['Redis: traffic', ({ redis }) => redis.trafficBytes, asKilobytes],
  ['Redis: peak memory', ({ redis }) => redis.peakBytes, asKilobytes],
  ['Redis: data held afterwards', ({ redis }) => redis.heldBytes, asKilobytes],
];

function bytesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, stats) => sum + (stats.isFile() ? stats.size : 0), 0);
}

/** With a Redis and workers that are new, so that the two classes start alike. */
async function gradeOnQueue(workspace, folder, jobs) {
  const server = await startRedis(workspace);
  const args = ['--queue', server.url];
  const each = String(Math.ceil(jobs / WORKERS));
  const workers = Array.from({ length: WORKERS }, () =>
    startKatabook(workspace, ['worker', ...args, '--jobs', each], { cwd: workspace.newFolder() }),
  );
  await Promise.all(workers.map(({ says }) => says('Ready for jobs')));

  const env = { USAGE_FILE: join(workspace.newFolder(), 'usage.json') };
  const nodeArgs = ['--require', require.resolve('../tools/own-usage')];
  const graded = await grade(workspace, folder, { args, env, nodeArgs });
  const redis = await server.usage();

  for (const { child } of workers) child.kill();
  await Promise.all(workers.map(({ ended }) => ended));
  await server.stop();
  return { ...graded, redis, coordinator: JSON.parse(readFileSync(env.USAGE_FILE, 'utf8')) };
}

async function run(workspace, { named = ['python'], size = 300, seed, jobs }) {
  const tenth = Math.floor(size / 10);
  if (tenth === 0) throw new Error('queue needs a --size of 10 or more.');
  for (const language of named) {
    progress(`${tenth} and ${size} on the queue in ${language}`);
    const [few, many] = [tenth, size].map((size) =>
      workspace.writeClass(solitaireClass({ language, size, seed })),
    );
    const local = await grade(workspace, few, { jobs });
    const small = await gradeOnQueue(workspace, few, jobs);
    if (!isDeepStrictEqual(small.results, local.results))
      throw new Error("The queue's results differ from a local run's.");
    const large = await gradeOnQueue(workspace, many, jobs);
    printTable(
      `The cost of a job on the queue, in ${language}`,
      COSTS.map(([cost, of, show]) => ({
        cost,
        [`${tenth} jobs`]: show(of(small)),
        [`${size} jobs`]: show(of(large)),
        'each job more': show((of(large) - of(small)) / (size - tenth)),
      })),
      `A redis-server on loopback, and ${WORKERS} workers on this machine. The coordinator is the whole
      grade command, with reading, similarity and reports. Polling goes by time, so a job's share of
      it is smaller with more workers. Peak memory includes garbage, so it needs a large --size.`,
    );
  }
}

module.exports = { run };
