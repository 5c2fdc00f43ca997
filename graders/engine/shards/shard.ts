import { type ChildProcess, fork } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { extname, join } from 'node:path';
import type { Exercise } from '../../model/exercise';
import { execArgvFor } from '../../runtime/host/worker-thread';
import type { GraderOptions } from '../grader';
import type { FromShard, ShardJob, ShardReply, ToShard } from './messages';

const ENTRY = join(__dirname, `process${extname(__filename)}`);

/** One process of a sharded grader. It emits what the process says, and a job's messages by its id. */
export class Shard extends EventEmitter {
  /** Jobs that have not timed out. The others wait behind any new one. */
  load = 0;
  hasEnded = false;
  private readonly child: ChildProcess;
  private readonly ended: Promise<undefined>;
  private held?: Exercise;
  private lastId = 0;

  constructor(options: GraderOptions) {
    super();
    this.child = fork(ENTRY, [JSON.stringify(options)], {
      execArgv: execArgvFor(ENTRY),
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    this.child.on('message', (message: FromShard) =>
      this.emit(typeof message === 'string' ? message : `job ${message.id}`, message),
    );
    this.ended = new Promise((resolve) => {
      for (const event of ['exit', 'error'])
        this.child.on(event, () => {
          this.hasEnded = true;
          this.emit('ended');
          resolve(undefined);
        });
    });
    this.setMaxListeners(0);
  }

  /** Undefined if the process ends first. */
  run(job: Required<ShardJob>, onTimeout?: () => void): Promise<ShardReply | undefined> {
    const id = ++this.lastId;
    this.say({
      id,
      job: { ...job, exercise: job.exercise === this.held ? undefined : job.exercise },
    });
    this.held = job.exercise;
    let share = 1;
    this.load += share;
    return this.until<ShardReply>(`job ${id}`, (message, end) => {
      this.load -= share;
      share = 0;
      if (typeof message === 'object' && 'reply' in message) end(message.reply);
      else onTimeout?.();
    });
  }

  /** Says one thing, and waits for the answer or the end of the process. */
  ask(message: ToShard, answer: FromShard & string): Promise<unknown> {
    this.say(message);
    return this.until(answer, (_, end) => end());
  }

  say(message: ToShard): void {
    this.child.send(message, () => {});
  }

  async close(): Promise<void> {
    if (this.child.connected) this.child.disconnect();
    await this.ended;
  }

  private until<T>(
    event: string,
    listen: (message: FromShard, end: (value?: T) => void) => void,
  ): Promise<T | undefined> {
    return new Promise((resolve) => {
      const hear = (message: FromShard): void => listen(message, end);
      const end = (value?: T): void => {
        this.off(event, hear).off('ended', end);
        resolve(value);
      };
      if (this.hasEnded) end();
      else this.on(event, hear).on('ended', end);
    });
  }
}
