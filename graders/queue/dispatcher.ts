// Sends jobs and receives their replies. Redis may lose anything, so the jobs under way are kept
// here, a lost one is sent again, and only a job's first reply counts.

import { randomUUID } from 'node:crypto';
import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { GraderFault } from '../model/errors';
import type { JobReply, JobData, Task } from './jobs';
import { keyOfContent, keyOfReplies, PREFIX } from './keys';
import { Payload, unpack } from './content-store';

/** A job that crashes its worker must not be retried for ever. */
const MAX_ATTEMPTS = 6;
/** Several pops wait at once, or only one reply would arrive in each round trip to Redis. */
const REQUESTS_AHEAD = 32;

interface Job {
  id: string;
  queue: string;
  exercise: Payload;
  task: Payload;
  attempts: number;
  isSending?: boolean;
  /**
   * The job was in no queue at the last check. That alone is no loss: its reply may be on its way.
   */
  wasAbsent?: boolean;
  resolve(reply: JobReply): void;
  reject(error: unknown): void;
}

export class Dispatcher {
  private readonly run = randomUUID();
  private readonly jobs = new Map<string, Job>();
  private readonly queues = new Map<string, Queue<JobData>>();
  private readonly replyConnection: Redis;
  private count = 0;
  private ended?: unknown;

  constructor(
    private readonly redis: Redis,
    private readonly onError: (error: unknown) => void,
  ) {
    this.replyConnection = redis.duplicate();
    for (let i = 0; i < REQUESTS_AHEAD; i++) this.receiveReplies().catch(onError);
  }

  dispatch(queue: string, exercise: Payload, input: Task): Promise<JobReply> {
    if (this.ended) return Promise.reject(this.ended);
    const id = `${this.run}-${this.count++}`;
    // With its id in it, the payload is this job's alone, even where two students hand in the same.
    const task = new Payload({ ...input, id });
    return new Promise<JobReply>((resolve, reject) => {
      const job = { id, queue, exercise, task, attempts: 0, resolve, reject };
      this.jobs.set(id, job);
      this.send(job);
    }).finally(() => {
      this.jobs.delete(id);
      // Redis holds only the work under way. What cannot be deleted expires.
      this.redis.del(keyOfContent(task.hash)).catch(() => {});
    });
  }

  /** Resends the jobs that Redis has lost, or that BullMQ gave up on when their worker died. */
  async resendLostJobs(): Promise<void> {
    const checks = [...this.jobs.values()].map(async (job) => {
      if (job.isSending) return;
      const isAbsent = !(await this.redis.exists(this.queueNamed(job.queue).toKey(job.id)));
      if (isAbsent && job.wasAbsent) this.send(job);
      else job.wasAbsent = isAbsent;
    });
    await Promise.all(checks);
  }

  /** Fails the jobs that wait in one queue. */
  abandon(queue: string, error: Error): void {
    for (const job of this.jobs.values()) if (job.queue === queue) this.withdraw(job, error);
  }

  /** Fails every job, and every later one. */
  end(error: unknown): void {
    this.ended ??= error;
    for (const job of this.jobs.values()) this.withdraw(job, this.ended);
    this.replyConnection.disconnect();
  }

  private withdraw(job: Job, error: unknown): void {
    job.reject(error);
    // If the removal fails, a worker runs the job needlessly and its reply expires.
    this.queueNamed(job.queue)
      .remove(job.id)
      .catch(() => {});
  }

  private send(job: Job): void {
    if (!this.jobs.has(job.id)) return;
    if (++job.attempts > MAX_ATTEMPTS) {
      const reason = `The queue lost this job ${MAX_ATTEMPTS} times. Look at why its workers stop, and run the same command again.`;
      return job.reject(new GraderFault(reason));
    }
    const { id, exercise, task } = job;
    const data = { run: this.run, exercise: exercise.hash, task: task.hash };
    Object.assign(job, { isSending: true, wasAbsent: false });
    Promise.all([exercise.upload(this.redis), task.upload(this.redis)])
      .then(() =>
        this.queueNamed(job.queue).add('job', data, {
          jobId: id,
          removeOnComplete: true,
          removeOnFail: true,
        }),
      )
      .catch(this.onError)
      .finally(() => (job.isSending = false));
  }

  private async receiveReplies(): Promise<void> {
    const key = keyOfReplies(this.run);
    while (!this.ended) {
      const popped = await this.replyConnection.blpopBuffer(key, 5).catch((error) => {
        // Closing the connection rejects the wait.
        if (!this.ended) throw error;
      });
      const reply = popped && unpack<JobReply>(popped[1]);
      if (reply) this.jobs.get(reply.job)?.resolve(reply);
    }
  }

  private queueNamed(name: string): Queue<JobData> {
    let queue = this.queues.get(name);
    if (!queue) {
      const options = {
        connection: this.redis,
        prefix: PREFIX,
        streams: { events: { maxLen: 100 } },
      };
      queue = new Queue<JobData>(name, options).on('error', () => {});
      this.queues.set(name, queue);
    }
    return queue;
  }
}
