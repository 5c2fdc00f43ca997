// A queue worker: the ordinary engine, on jobs that come from Redis.

import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { measureCode } from '../coverage';
import type { OutcomeStore } from '../engine/cache';
import { recordBriefly } from '../engine/brief-trace';
import { diagnose } from '../engine/diagnose';
import type { Grader } from '../engine/grader';
import { languageOf } from '../languages';
import { CourseError, GraderFault, reasonOf, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { engineId } from '../system/engine-id';
import { type Address, connect } from './address';
import type { JobOutcome, JobReply, Task, JobData } from './jobs';
import { expireQueue, KEEP_SECONDS, keyOfReplies, PREFIX } from './keys';
import { type WorkerInfo, register, HEARTBEAT_SECONDS, unregister } from './registry';
import { ReferenceTrials } from './reference-trials';
import { fetchContent, pack } from './content-store';
import { queuesOf } from './worker-groups';

/** A job whose worker has been silent this long goes to another. */
const LOCK_MS = 10_000;
const STALL_CHECK_MS = 2500;
const EXERCISES_KEPT = 8;
const UNREGISTER_TIMEOUT_MS = 2000;
const UNFIT =
  'It has earned full marks elsewhere, so this worker takes no more jobs. See why with "katabook verify" on this machine, and start the worker again.';

interface WorkerOptions {
  /** Stops taking jobs. Those under way are finished first. */
  signal: AbortSignal;
  onReady(info: WorkerInfo): void;
  warn(message: string): void;
}

/** Works until it is stopped, and gives the number of jobs done. It rejects if it fails a reference. */
export async function work(
  grader: Grader,
  address: Address,
  options: WorkerOptions,
): Promise<number> {
  const redis = await connect(address, options.signal);
  try {
    const info = await describeWorker(grader);
    reportOutages(redis, address, options.warn);
    const handler = new JobHandler(info.id, grader, redis, options.warn);
    const stop = AbortSignal.any([options.signal, handler.unfit.signal]);
    const queues = queuesOf(info);
    const consumers = queues.map((name) =>
      new Worker<JobData>(name, (job) => handler.handle(job), {
        connection: redis,
        prefix: PREFIX,
        // One job more is fetched ahead, so that no core waits for the network.
        concurrency: grader.jobs + 1,
        lockDuration: LOCK_MS,
        stalledInterval: STALL_CHECK_MS,
        runRetryDelay: STALL_CHECK_MS,
      }).on('error', () => {}),
    );

    const beat = (): Promise<unknown> =>
      Promise.all([register(redis, info), ...queues.map((name) => expireQueue(redis, name))]);
    const heartbeat = setInterval(() => {
      if (redis.status === 'ready') beat().catch(() => {});
    }, HEARTBEAT_SECONDS * 1000);
    try {
      await beat();
      options.onReady(info);
      if (!stop.aborted) await new Promise((resolve) => stop.addEventListener('abort', resolve));
    } finally {
      const isCutOff = redis.status !== 'ready';
      await Promise.all(consumers.map((consumer) => consumer.close(isCutOff)));
      clearInterval(heartbeat);
      // If unregistering fails, the entry soon expires.
      await Promise.race([
        unregister(redis, info).catch(() => {}),
        sleep(UNREGISTER_TIMEOUT_MS, 0, { ref: false }),
      ]);
    }
    handler.unfit.signal.throwIfAborted();
    return handler.done;
  } finally {
    redis.disconnect();
  }
}

async function describeWorker(grader: Grader): Promise<WorkerInfo> {
  const { languages, sandbox } = await diagnose(grader);
  if (sandbox.problem)
    throw new UsageError(`A worker always uses the sandbox, and there is none. ${sandbox.problem}`);
  return {
    id: randomUUID(),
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

class JobHandler {
  done = 0;
  /** Aborted once this machine has failed a reference that passes elsewhere. */
  readonly unfit = new AbortController();
  private readonly trials: ReferenceTrials;
  /** Recent exercises by hash. The engine reuses plans and threads only for the same object. */
  private readonly exercises = new Map<string, Exercise>();

  constructor(
    private readonly worker: string,
    private readonly grader: Grader,
    private readonly redis: Redis,
    private readonly warn: WorkerOptions['warn'],
  ) {
    this.trials = new ReferenceTrials(grader);
  }

  async handle({ id = '', data }: Job<JobData>): Promise<void> {
    let outcome: JobOutcome;
    let cached: JobReply['cached'];
    try {
      const [exercise, task] = await Promise.all([
        this.exerciseOf(data.exercise),
        fetchContent<Task>(this.redis, data.task),
      ]);
      // A payload is gone. The coordinator resends a job that ends with no reply.
      if (!exercise || !task) return;
      if ('cached' in task) cached = task.cached;
      const isAvoided = 'avoid' in task && task.avoid?.includes(this.worker);
      outcome = isAvoided
        ? { declined: true }
        : { value: await this.performIfFit(data.run, exercise, task) };
    } catch (error) {
      outcome =
        error instanceof CourseError ? { problems: error.problems } : { reason: reasonOf(error) };
    }
    // With no reply, the job goes to another worker.
    if (this.unfit.signal.aborted) return;
    if ('reason' in outcome) this.warn(`A job could not be graded here: ${outcome.reason}`);
    const reply: JobReply = { job: id, worker: this.worker, cached, ...outcome };
    const key = keyOfReplies(data.run);
    await this.redis.multi().rpush(key, pack(reply)).expire(key, KEEP_SECONDS).exec();
    if (!('declined' in outcome)) this.done++;
  }

  private async performIfFit(run: string, exercise: Exercise, task: Task): Promise<unknown> {
    const key = `${run} ${task.language}`;
    const requireFit = async (): Promise<void> => {
      const reference = 'reference' in task ? task.reference : undefined;
      const failure = reference && (await this.trials.failureOf(key, exercise, reference));
      if (failure) this.unfit.abort(new GraderFault(`${failure}\n${UNFIT}`));
      this.unfit.signal.throwIfAborted();
    };
    await requireFit();
    try {
      return await perform(this.grader, exercise, task);
    } catch (error) {
      // The machine may have broken since its trial.
      this.trials.forget(key);
      await requireFit();
      throw error;
    }
  }

  private async exerciseOf(hash: string): Promise<Exercise | undefined> {
    const { exercises } = this;
    const fetched = exercises.get(hash) ?? (await fetchContent<Exercise>(this.redis, hash));
    if (fetched && !exercises.has(hash)) exercises.set(hash, fetched);
    for (const oldest of [...exercises.keys()].slice(0, -EXERCISES_KEPT)) exercises.delete(oldest);
    return exercises.get(hash);
  }
}

/** Runs a task through the same engine calls as a local run. It adds to the task's `cached`. */
async function perform(grader: Grader, exercise: Exercise, task: Task): Promise<unknown> {
  const language = languageOf(exercise, task.language);
  const { runtime } = await grader.settingOf(exercise, language);
  if (task.name === 'describe') return runtime;
  if (runtime !== task.runtime) {
    throw new GraderFault(
      `A worker has ${runtime}, and the class is graded with ${task.runtime}. Install the same on every worker.`,
    );
  }
  const { sources, data, missing, cached } = task;
  const code = { language, sources, data, missing };
  if (task.name === 'run') return grader.runCode(exercise, code, cached);
  if (task.name === 'record') return recordBriefly(grader, exercise, code, task.choice);
  const store: OutcomeStore = { withEntry: (_, use) => use(cached) };
  return measureCode(grader, exercise, code, { store });
}
