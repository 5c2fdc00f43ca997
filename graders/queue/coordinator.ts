// Tracks the live workers and sends them jobs. Every wait for a worker or for Redis has a warning
// and a timeout.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import type { Setting } from '../engine/grader';
import type { Language } from '../languages/language';
import { GraderFault, messageOf, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { engineId } from '../system/engine-id';
import { type Address, connect } from './address';
import { Dispatcher } from './dispatcher';
import type { JobReply, Task } from './jobs';
import { expireQueue, nameOfQueue } from './keys';
import { type WorkerInfo, listWorkers } from './registry';
import type { QueueSettings } from './settings';
import { Payload } from './content-store';
import { groupsFor, queuesOf } from './worker-groups';

const POLL_MS = 1000;
/** How long to wait for the first worker, since workers are often started along with the run. */
const STARTING_SECONDS = 10;

interface CoordinatorOptions extends Pick<QueueSettings, 'timeoutSeconds'> {
  warn(message: string): void;
}

export class Coordinator {
  private readonly engine = engineId();
  private readonly dispatcher: Dispatcher;
  private readonly payloads = new WeakMap<Exercise, Payload>();
  /** The queues in use, and for how many seconds each has had no worker. */
  private readonly queues = new Map<string, { group: Setting; secondsWithoutWorker: number }>();
  private readonly timer = setInterval(() => this.tick(), POLL_MS);
  private allWorkers: WorkerInfo[] = [];
  private poll?: { done: Promise<unknown>; secondsUnanswered: number };

  /** Rejects unless Redis answers and has a worker of this version. */
  static async open(address: Address, options: CoordinatorOptions): Promise<Coordinator> {
    const coordinator = new Coordinator(await connect(address), address.shown, options);
    try {
      await coordinator.awaitWorkers();
      return coordinator;
    } catch (error) {
      coordinator.close();
      throw error;
    }
  }

  private constructor(
    private readonly redis: Redis,
    private readonly shown: string,
    private readonly options: CoordinatorOptions,
  ) {
    this.dispatcher = new Dispatcher(redis, (error) => this.fail(messageOf(error)));
  }

  get workers(): WorkerInfo[] {
    return this.allWorkers.filter(({ engine }) => engine === this.engine);
  }

  workersOf(group: Setting): WorkerInfo[] {
    const queue = nameOfQueue(this.engine, group);
    return this.workers.filter((worker) => queuesOf(worker).includes(queue));
  }

  /** Picks the workers for a language. Omit `language` for one that the exercise defines. */
  async chooseGroup(language?: Language): Promise<Setting> {
    const groups = (): Setting[] => groupsFor(this.workers, language?.id);
    const name = language?.name ?? 'this language';
    if (!(await this.waitUntil(() => groups().length > 0, `a worker that has ${name}`))) {
      throw new GraderFault(
        `No worker on ${this.shown} has ${name}. Start one where it is installed, and run the same command again.`,
      );
    }
    const [group, ...others] = groups() as [Setting, ...Setting[]];
    if (language && others.length > 0) {
      const unused = others.map(({ runtime, sandbox }) => `${runtime} in ${sandbox}`).join(', ');
      this.options.warn(
        `One runtime grades everyone, so ${name} goes to the workers with ${group.runtime} in ${group.sandbox}, and not to those with ${unused}.`,
      );
    }
    return group;
  }

  submit(group: Setting, exercise: Exercise, task: Task): Promise<JobReply> {
    const queue = nameOfQueue(this.engine, group);
    if (!this.queues.has(queue)) this.queues.set(queue, { group, secondsWithoutWorker: 0 });
    if (this.hasTimedOut(queue)) return Promise.reject(this.noWorkerError(group));
    if (!this.payloads.has(exercise)) this.payloads.set(exercise, new Payload(exercise));
    return this.dispatcher.dispatch(queue, this.payloads.get(exercise) as Payload, task);
  }

  close(): void {
    clearInterval(this.timer);
    this.dispatcher.end(new UsageError('The run was stopped.'));
    // These commands are sent before the connection closes, so their replies need not be awaited.
    for (const queue of this.queues.keys()) expireQueue(this.redis, queue).catch(() => {});
    this.redis.disconnect();
  }

  private async awaitWorkers(): Promise<void> {
    this.tick();
    await Promise.race([this.poll?.done, sleep(POLL_MS, 0, { ref: false })]);
    if (await this.waitUntil(() => this.workers.length > 0, 'a worker')) return;
    const versions = [...new Set(this.allWorkers.map(({ engine }) => engine))].join(', ');
    throw new UsageError(
      versions
        ? `The workers on ${this.shown} run Katabook ${versions}, and this is ${this.engine}. Install the same version on all of them.`
        : `There is no worker on ${this.shown}. Start one on each machine with "katabook worker --queue URL".`,
    );
  }

  private async waitUntil(holds: () => boolean, wanted: string): Promise<boolean> {
    const seconds = Math.min(STARTING_SECONDS, this.options.timeoutSeconds);
    if (!holds()) this.options.warn(`Waiting up to ${seconds} s for ${wanted} on ${this.shown}.`);
    for (const end = performance.now() + seconds * 1000; !holds(); await sleep(100))
      if (performance.now() > end) return false;
    return true;
  }

  /** Timeouts count ticks and not clock time, so that a laptop's sleep does not trigger them. */
  private tick(): void {
    const { poll, options } = this;
    if (!poll) {
      const done = this.pollRedis()
        .catch((error) => this.fail(messageOf(error)))
        .finally(() => (this.poll = undefined));
      this.poll = { done, secondsUnanswered: 0 };
    } else if (++poll.secondsUnanswered > options.timeoutSeconds) {
      this.fail(`it has not answered for ${options.timeoutSeconds} s`);
    } else if (poll.secondsUnanswered === 2) {
      options.warn(
        `Redis at ${this.shown} is not answering. Waiting up to ${options.timeoutSeconds} s.`,
      );
    }
  }

  private async pollRedis(): Promise<void> {
    this.allWorkers = await listWorkers(this.redis);
    const served = new Set(this.workers.flatMap(queuesOf));
    for (const [name, queue] of this.queues) {
      queue.secondsWithoutWorker = served.has(name) ? 0 : queue.secondsWithoutWorker + 1;
      if (queue.secondsWithoutWorker === 3) {
        this.options.warn(
          `No worker is left for ${queue.group.runtime || 'this language'}. Waiting up to ${this.options.timeoutSeconds} s for one.`,
        );
      }
      if (this.hasTimedOut(name)) this.dispatcher.abandon(name, this.noWorkerError(queue.group));
    }
    await this.dispatcher.resendLostJobs();
  }

  private hasTimedOut(queue: string): boolean {
    return (this.queues.get(queue)?.secondsWithoutWorker ?? 0) > this.options.timeoutSeconds;
  }

  private noWorkerError({ runtime }: Setting): GraderFault {
    return new GraderFault(
      `No worker on ${this.shown} was left for ${runtime || 'this language'}. Start one, and run the same command again.`,
    );
  }

  private fail(cause: string): void {
    this.dispatcher.end(
      new UsageError(
        `Redis at ${this.shown} failed: ${cause.replace(/\.$/, '')}. Mend that, and the same command goes on from here.`,
      ),
    );
  }
}
