// The entry point of a shard: an ordinary grader, whose gate also pauses the other shards.

import { EventEmitter, once } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { languageOf } from '../../languages';
import { CourseError, GraderFault, reasonOf } from '../../model/errors';
import type { Exercise } from '../../model/exercise';
import { oneAtATime } from '../../system/concurrency';
import { Gate } from '../gate';
import { Grader, type GraderOptions } from '../grader';
import type { FromShard, ShardJob, ShardReply, ToShard } from './messages';

const heard = new EventEmitter();
const say = (message: FromShard): void => void process.send?.(message, () => {});

class SharedGate extends Gate {
  private readonly inTurn = oneAtATime();

  override alone<T>(work: () => Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      say('wantsQuiet');
      await once(heard, 'quiet');
      return super.alone(work).finally(() => say('done'));
    });
  }

  pause(): Promise<unknown> {
    return super.alone(() => {
      say('paused');
      return once(heard, 'resume');
    });
  }
}

class ShardGrader extends Grader {
  override readonly gate = new SharedGate();

  protected override isShared(): boolean {
    return true;
  }
}

const grader = new ShardGrader(JSON.parse(process.argv[2] as string) as GraderOptions);
let latest: Exercise;

async function perform(id: number, job: ShardJob): Promise<ShardReply> {
  const { code, setting, cached, exercise = latest } = job;
  latest = exercise;
  try {
    const language = languageOf(exercise, code.language);
    if (!isDeepStrictEqual(await grader.settingOf(exercise, language), setting))
      throw new GraderFault('The sandbox or the runtime changed during the run. Grade again.');
    const onTimeout = (): void => say({ id, timedOut: true });
    const cases = await grader.runCode(exercise, { ...code, language }, cached, { onTimeout });
    return { cached, cases };
  } catch (error) {
    if (error instanceof CourseError) return { cached, problems: error.problems };
    return { cached, reason: reasonOf(error) };
  }
}

process.on('message', async (message: ToShard) => {
  if (message === 'pause') await grader.gate.pause();
  else if (typeof message === 'string') heard.emit(message);
  else say({ id: message.id, reply: await perform(message.id, message.job) });
});
process.on('disconnect', () => void grader.close().finally(() => process.exit()));
