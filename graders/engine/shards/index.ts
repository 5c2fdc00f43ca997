// One thread can supervise about four cores' worth of students' code. With more jobs than that, the
// code is run by processes of that size, and this one only reads, scores and reports.

import type { Code } from '../../intake/assemble';
import { CourseError, GraderFault } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import { type CachedOutcomes, type CaseOutcome, dropOutdated, keepIn } from '../cache';
import { Grader, type Hooks } from '../grader';
import { fromCacheAlone } from '../run-cases';
import { Shard } from './shard';

const JOBS_FOR_A_SHARD = 4;
const TRIES = 3;

/** For a class: of the hooks that watch a run, only `onTimeout` is told. */
export class ShardedGrader extends Grader {
  private readonly shards: Shard[] = [];

  override async runCode(
    exercise: Exercise,
    code: Code,
    cached: CachedOutcomes,
    hooks: Hooks = {},
  ): Promise<CaseOutcome[]> {
    if (this.jobs <= JOBS_FOR_A_SHARD) return super.runCode(exercise, code, cached, hooks);
    dropOutdated(cached);
    const { language, sources, data, missing } = code;
    // A regrade that runs nothing starts no process.
    const known =
      cached.build && (await fromCacheAlone(await this.planFor(exercise, language.id), cached));
    if (known) return known;

    const setting = await this.settingOf(exercise, language);
    const job = {
      exercise,
      setting,
      cached,
      code: { language: language.id, sources, data, missing },
    };
    for (let tries = 1; tries <= TRIES; tries++) {
      const reply = await this.leastBusy().run(job, hooks.onTimeout);
      if (!reply) continue;
      keepIn(cached, reply.cached);
      if ('cases' in reply) return reply.cases;
      throw 'problems' in reply ? new CourseError(reply.problems) : new GraderFault(reply.reason);
    }
    throw new GraderFault(
      "One of Katabook's own processes kept ending. Grade again, with --jobs 4.",
    );
  }

  override async close(): Promise<void> {
    await Promise.all([super.close(), ...this.shards.map((shard) => shard.close())]);
  }

  /** A shard starts when all the others are full, or in the place of one that ended. */
  private leastBusy(): Shard {
    const count = Math.ceil(this.jobs / JOBS_FOR_A_SHARD);
    const jobsAt = (place: number): number => Math.floor((this.jobs + place) / count);
    const isLive = (place: number): boolean => this.shards[place]?.hasEnded === false;
    const loadAt = (place: number): number =>
      isLive(place) ? (this.shards[place] as Shard).load / jobsAt(place) : 0.99;
    const [place = 0] = [...Array(count).keys()].sort((a, b) => loadAt(a) - loadAt(b));
    if (!isLive(place)) {
      const shard = new Shard({ ...this.options, jobs: jobsAt(place) });
      this.shards[place] = shard.on('wantsQuiet', () => void this.quietFor(shard));
    }
    return this.shards[place] as Shard;
  }

  private quietFor(asker: Shard): Promise<void> {
    return this.gate.alone(async () => {
      const others = this.shards.filter((shard) => shard !== asker);
      await Promise.all(others.map((shard) => shard.ask('pause', 'paused')));
      await asker.ask('quiet', 'done');
      for (const shard of others) shard.say('resume');
    });
  }
}
