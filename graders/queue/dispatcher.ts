// Hands out jobs and gathers their outcomes. Redis is trusted to keep nothing: the jobs under way
// are remembered here, any that it loses is sent again, and only a job's first outcome counts.

import { randomUUID } from 'node:crypto';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { GraderFault } from '../model/errors';
import { errorOf } from './failures';
import type { Outcome, Ticket } from './jobs';
import { keyOfOutcomes, PREFIX } from './keys';
import { type Parcel, Shelf, unpack } from './shelf';

/** A job that takes its worker down with it must not go round for ever. */
const SENDINGS = 6;
/** With one request at a time, only one outcome would arrive in each round trip to Redis. */
const REQUESTS_AHEAD = 32;

interface Job {
  id: string;
  queue: string;
  exercise: Parcel;
  task: Parcel;
  sendings: number;
  isSending?: boolean;
  /** It was in no queue at the last review. Its outcome may only have been on its way. */
  wasAbsent?: boolean;
  resolve(gives: unknown): void;
  reject(error: unknown): void;
}

export class Dispatcher {
  private readonly run = randomUUID();
  private readonly jobs = new Map<string, Job>();
  private readonly queues = new Map<string, Queue<Ticket>>();
  private readonly inbox: Redis;
  private readonly shelf: Shelf;
  private count = 0;
  private ended?: unknown;

  constructor(
    private readonly redis: Redis,
    private readonly engine: string,
    private readonly onError: (error: unknown) => void,
  ) {
    this.inbox = redis.duplicate();
    this.shelf = new Shelf(redis);
    for (let i = 0; i < REQUESTS_AHEAD; i++) this.gather().catch(onError);
  }

  dispatch(queue: string, exercise: Parcel, task: Parcel): Promise<unknown> {
    if (this.ended) return Promise.reject(this.ended);
    const id = `${this.run}-${this.count++}`;
    this.shelf.hold(task);
    return new Promise((resolve, reject) => {
      const job = { id, queue, exercise, task, sendings: 0, resolve, reject };
      this.jobs.set(id, job);
      this.send(job);
    }).finally(() => {
      this.jobs.delete(id);
      this.shelf.release(task);
    });
  }

  /** Sends again what Redis has lost, or what BullMQ gave up on when its worker died. */
  async review(): Promise<void> {
    const reviews = [...this.jobs.values()].map(async (job) => {
      if (job.isSending) return;
      const isAbsent = !(await this.redis.exists(this.queueNamed(job.queue).toKey(job.id)));
      if (isAbsent && job.wasAbsent) this.send(job);
      else job.wasAbsent = isAbsent;
    });
    await Promise.all(reviews);
  }

  /** Fails the jobs that wait in one queue. */
  abandon(queue: string, error: Error): void {
    for (const job of this.jobs.values()) if (job.queue === queue) this.withdraw(job, error);
  }

  /** Fails every job, and every later one. */
  end(error: unknown): void {
    this.ended ??= error;
    for (const job of this.jobs.values()) this.withdraw(job, this.ended);
    this.inbox.disconnect();
  }

  private withdraw(job: Job, error: unknown): void {
    job.reject(error);
    // One that cannot be removed is done for nothing, and its outcome expires.
    this.queueNamed(job.queue)
      .remove(job.id)
      .catch(() => {});
  }

  private send(job: Job): void {
    if (!this.jobs.has(job.id)) return;
    if (++job.sendings > SENDINGS) {
      const reason = `The queue lost this job ${SENDINGS} times. Look at why its workers stop, and run the same command again.`;
      return job.reject(new GraderFault(reason));
    }
    const { id, exercise, task } = job;
    const ticket = { run: this.run, engine: this.engine, exercise: exercise.hash, task: task.hash };
    Object.assign(job, { isSending: true, wasAbsent: false });
    Promise.all([this.shelf.put(exercise), this.shelf.put(task)])
      .then(() =>
        this.queueNamed(job.queue).add('job', ticket, {
          jobId: id,
          removeOnComplete: true,
          removeOnFail: true,
        }),
      )
      .catch(this.onError)
      .finally(() => (job.isSending = false));
  }

  private async gather(): Promise<void> {
    const key = keyOfOutcomes(this.run);
    while (!this.ended) {
      const popped = await this.inbox.blpopBuffer(key, 5).catch((error) => {
        // Closing the connection rejects the wait.
        if (!this.ended) throw error;
      });
      if (popped) this.receive(unpack<Outcome>(popped[1]));
    }
  }

  private receive(outcome: Outcome): void {
    const job = this.jobs.get(outcome.job);
    if ('gives' in outcome) job?.resolve(outcome.gives);
    else job?.reject(errorOf(outcome.failure));
  }

  private queueNamed(name: string): Queue<Ticket> {
    let queue = this.queues.get(name);
    if (!queue) {
      const options = {
        connection: this.redis,
        prefix: PREFIX,
        streams: { events: { maxLen: 100 } },
      };
      queue = new Queue<Ticket>(name, options).on('error', () => {});
      this.queues.set(name, queue);
    }
    return queue;
  }
}
