// A queue worker: the ordinary engine, on jobs that come from Redis.

import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { diagnose } from '../engine/diagnose';
import type { Grader } from '../engine/grader';
import { GraderFault, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { engineId } from '../system/engine-id';
import { type Address, connect } from './address';
import { failureOf, faultIn } from './failures';
import type { Outcome, Task, Ticket } from './jobs';
import { expireQueue, KEEP_SECONDS, keyOfOutcomes, nameOfQueue, PREFIX } from './keys';
import { perform } from './perform';
import { type Advert, advertise, HEARTBEAT_SECONDS, withdraw } from './roster';
import { fetchShelved, pack } from './shelf';
import { teamsOf } from './teams';

/** A job whose worker has been silent this long goes to another. */
const LOCK_MS = 10_000;
const STALL_CHECK_MS = 2500;
const EXERCISES_KEPT = 8;
const LEAVING_MS = 2000;

export interface WorkerOptions {
  /** Stops taking jobs. Those under way are finished first. */
  signal: AbortSignal;
  onReady(advert: Advert): void;
  warn(message: string): void;
}

/** Works until it is stopped, and gives the number of jobs done. */
export async function work(
  grader: Grader,
  address: Address,
  options: WorkerOptions,
): Promise<number> {
  const redis = await connect(address, options.signal);
  try {
    const advert = await advertOf(grader);
    reportOutages(redis, address, options.warn);
    const desk = new Desk(grader, redis, advert.engine, options.warn);
    const queues = teamsOf(advert).map((team) => nameOfQueue(advert.engine, team));
    const takers = queues.map((name) =>
      new Worker<Ticket>(name, (job) => desk.take(job), {
        connection: redis,
        prefix: PREFIX,
        // One job more is fetched ahead, so that no core waits for the network.
        concurrency: grader.jobs + 1,
        lockDuration: LOCK_MS,
        stalledInterval: STALL_CHECK_MS,
        runRetryDelay: STALL_CHECK_MS,
      }).on('error', () => {}),
    );

    const announce = (): Promise<unknown> =>
      Promise.all([advertise(redis, advert), ...queues.map((name) => expireQueue(redis, name))]);
    const heartbeat = setInterval(() => {
      if (redis.status === 'ready') announce().catch(() => {});
    }, HEARTBEAT_SECONDS * 1000);
    try {
      await announce();
      options.onReady(advert);
      if (!options.signal.aborted)
        await new Promise((resolve) => options.signal.addEventListener('abort', resolve));
    } finally {
      const isCutOff = redis.status !== 'ready';
      await Promise.all(takers.map((taker) => taker.close(isCutOff)));
      clearInterval(heartbeat);
      // An advert that stays behind soon expires.
      await Promise.race([
        withdraw(redis, advert).catch(() => {}),
        sleep(LEAVING_MS, 0, { ref: false }),
      ]);
    }
    return desk.done;
  } finally {
    redis.disconnect();
  }
}

async function advertOf(grader: Grader): Promise<Advert> {
  const { languages, sandbox } = await diagnose(grader);
  if (sandbox.problem)
    throw new UsageError(`A worker always uses the sandbox, and there is none. ${sandbox.problem}`);
  return {
    id: randomUUID(),
    host: hostname(),
    engine: engineId(),
    sandbox: sandbox.name,
    jobs: grader.jobs,
    runtimes: Object.fromEntries(
      languages.flatMap(({ id, version }) => (version ? [[id, version]] : [])),
    ),
  };
}

function reportOutages(redis: Redis, { shown }: Address, warn: WorkerOptions['warn']): void {
  let isDown = false;
  redis.on('reconnecting', () => {
    if (!isDown) warn(`Redis at ${shown} is not answering. Trying until it does.`);
    isDown = true;
  });
  redis.on('ready', () => {
    if (isDown) warn(`Redis at ${shown} is back.`);
    isDown = false;
  });
}

class Desk {
  done = 0;
  /** The engine keeps its plans and threads warm for the same object. */
  private readonly exercises = new Map<string, Exercise>();

  constructor(
    private readonly grader: Grader,
    private readonly redis: Redis,
    private readonly engine: string,
    private readonly warn: WorkerOptions['warn'],
  ) {}

  async take({ id = '', data: ticket }: Job<Ticket>): Promise<void> {
    let outcome: Outcome;
    try {
      if (ticket.engine !== this.engine)
        throw new GraderFault(
          `A worker with Katabook ${this.engine} refused a job from ${ticket.engine}.`,
        );
      const [exercise, task] = await Promise.all([
        this.exerciseOf(ticket.exercise),
        fetchShelved<Task>(this.redis, ticket.task),
      ]);
      // The coordinator sends again whatever ends with no outcome.
      if (!exercise || !task) return;
      outcome = { job: id, gives: await perform(this.grader, exercise, task) };
    } catch (error) {
      outcome = { job: id, failure: failureOf(error) };
    }
    const fault = faultIn(outcome);
    if (fault) this.warn(`A job could not be graded here: ${fault}`);
    const key = keyOfOutcomes(ticket.run);
    await this.redis.multi().rpush(key, pack(outcome)).expire(key, KEEP_SECONDS).exec();
    this.done++;
  }

  private async exerciseOf(hash: string): Promise<Exercise | undefined> {
    const { exercises } = this;
    const fetched = exercises.get(hash) ?? (await fetchShelved<Exercise>(this.redis, hash));
    if (fetched && !exercises.has(hash)) exercises.set(hash, fetched);
    for (const oldest of [...exercises.keys()].slice(0, -EXERCISES_KEPT)) exercises.delete(oldest);
    return exercises.get(hash);
  }
}
