// Knows which workers there are, and never waits in silence for them or for Redis.

import { setTimeout as sleep } from 'node:timers/promises';
import type { Redis } from 'ioredis';
import type { Language } from '../languages/language';
import { GraderFault, messageOf, UsageError } from '../model/errors';
import type { Exercise } from '../model/exercise';
import { engineId } from '../system/engine-id';
import { type Address, connect } from './address';
import { Dispatcher } from './dispatcher';
import type { Task, Tasks } from './jobs';
import { expireQueue, nameOfQueue } from './keys';
import { type Advert, readRoster } from './roster';
import type { Settings } from './settings';
import { Parcel } from './shelf';
import { type Team, teamsFor, teamsOf } from './teams';

const REVIEW_MS = 1000;
/** Workers are often started along with the run. */
const STARTING_SECONDS = 10;

export interface CoordinatorOptions extends Pick<Settings, 'patienceSeconds'> {
  warn(message: string): void;
}

export class Coordinator {
  private readonly engine = engineId();
  private readonly dispatcher: Dispatcher;
  private readonly parcels = new WeakMap<Exercise, Parcel>();
  /** The queues in use, and for how many seconds each has had no worker. */
  private readonly queues = new Map<string, { team: Team; desertedFor: number }>();
  private readonly timer = setInterval(() => this.keepWatch(), REVIEW_MS);
  private everyone: Advert[] = [];
  private review?: { done: Promise<unknown>; unansweredFor: number };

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
    this.dispatcher = new Dispatcher(redis, this.engine, (error) => this.giveUp(messageOf(error)));
  }

  get workers(): Advert[] {
    return this.everyone.filter(({ engine }) => engine === this.engine);
  }

  /** With no language, a team for those that an exercise defines. */
  async chooseTeam(language?: Language): Promise<Team> {
    const teams = (): Team[] => teamsFor(this.workers, language?.id);
    const name = language?.name ?? 'this language';
    if (!(await this.waitUntil(() => teams().length > 0, `a worker that has ${name}`))) {
      throw new GraderFault(
        `No worker on ${this.shown} has ${name}. Start one where it is installed, and run the same command again.`,
      );
    }
    const [team, ...others] = teams() as [Team, ...Team[]];
    if (language && others.length > 0) {
      const unused = others.map(({ runtime, sandbox }) => `${runtime} in ${sandbox}`).join(', ');
      this.options.warn(
        `One runtime grades everyone, so ${name} goes to the workers with ${team.runtime} in ${team.sandbox}, and not to those with ${unused}.`,
      );
    }
    return team;
  }

  ask<Name extends keyof Tasks>(
    team: Team,
    exercise: Exercise,
    task: Task & { name: Name },
  ): Promise<Tasks[Name]['gives']> {
    const queue = nameOfQueue(this.engine, team);
    if (!this.queues.has(queue)) this.queues.set(queue, { team, desertedFor: 0 });
    if (this.isGivenUp(queue)) return Promise.reject(this.desertion(team));
    if (!this.parcels.has(exercise)) this.parcels.set(exercise, new Parcel(exercise));
    const parcel = this.parcels.get(exercise) as Parcel;
    return this.dispatcher.dispatch(queue, parcel, new Parcel(task)) as Promise<
      Tasks[Name]['gives']
    >;
  }

  close(): void {
    clearInterval(this.timer);
    this.dispatcher.end(new UsageError('The run was stopped.'));
    // These are written before the connection ends, and nothing waits for their answers.
    for (const queue of this.queues.keys()) expireQueue(this.redis, queue).catch(() => {});
    this.redis.disconnect();
  }

  private async awaitWorkers(): Promise<void> {
    this.keepWatch();
    await Promise.race([this.review?.done, sleep(REVIEW_MS, 0, { ref: false })]);
    if (await this.waitUntil(() => this.workers.length > 0, 'a worker')) return;
    const versions = [...new Set(this.everyone.map(({ engine }) => engine))].join(', ');
    throw new UsageError(
      versions
        ? `The workers on ${this.shown} run Katabook ${versions}, and this is ${this.engine}. Install the same version on all of them.`
        : `There is no worker on ${this.shown}. Start one on each machine with "katabook worker --queue URL".`,
    );
  }

  private async waitUntil(holds: () => boolean, wanted: string): Promise<boolean> {
    const seconds = Math.min(STARTING_SECONDS, this.options.patienceSeconds);
    if (!holds()) this.options.warn(`Waiting up to ${seconds} s for ${wanted} on ${this.shown}.`);
    for (const end = performance.now() + seconds * 1000; !holds(); await sleep(100))
      if (performance.now() > end) return false;
    return true;
  }

  /** Time is counted in turns of the timer, so that a laptop's sleep is not held against anyone. */
  private keepWatch(): void {
    const { review, options } = this;
    if (!review) {
      const done = this.reviewAll()
        .catch((error) => this.giveUp(messageOf(error)))
        .finally(() => (this.review = undefined));
      this.review = { done, unansweredFor: 0 };
    } else if (++review.unansweredFor > options.patienceSeconds) {
      this.giveUp(`it has not answered for ${options.patienceSeconds} s`);
    } else if (review.unansweredFor === 2) {
      options.warn(
        `Redis at ${this.shown} is not answering. Waiting up to ${options.patienceSeconds} s.`,
      );
    }
  }

  private async reviewAll(): Promise<void> {
    this.everyone = await readRoster(this.redis);
    const served = new Set(
      this.workers.flatMap(teamsOf).map((team) => nameOfQueue(this.engine, team)),
    );
    for (const [name, queue] of this.queues) {
      queue.desertedFor = served.has(name) ? 0 : queue.desertedFor + 1;
      if (queue.desertedFor === 3) {
        this.options.warn(
          `No worker is left for ${queue.team.runtime || 'this language'}. Waiting up to ${this.options.patienceSeconds} s for one.`,
        );
      }
      if (this.isGivenUp(name)) this.dispatcher.abandon(name, this.desertion(queue.team));
    }
    await this.dispatcher.review();
  }

  private isGivenUp(queue: string): boolean {
    return (this.queues.get(queue)?.desertedFor ?? 0) > this.options.patienceSeconds;
  }

  private desertion({ runtime }: Team): GraderFault {
    return new GraderFault(
      `No worker on ${this.shown} was left for ${runtime || 'this language'}. Start one, and run the same command again.`,
    );
  }

  private giveUp(cause: string): void {
    this.dispatcher.end(
      new UsageError(
        `Redis at ${this.shown} failed: ${cause.replace(/\.$/, '')}. Mend that, and the same command goes on from here.`,
      ),
    );
  }
}
