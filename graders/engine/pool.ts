import { JudgeThread } from './judge-thread';

/** One of the pool's places, with its worker thread. */
export interface WorkerSlot {
  readonly thread: JudgeThread;
  /** Lets waiting submissions go first. `thread` may be a different one afterwards. */
  yield(): Promise<void>;
}

type Waiter = (thread: JudgeThread) => void;

/** Hands out up to `size` worker threads, starting each when it is first needed. */
export class Pool {
  private readonly all: JudgeThread[] = [];
  private readonly idle: JudgeThread[] = [];
  private readonly queue: Waiter[] = [];
  private readonly yielded: Waiter[] = [];

  /** `first` is a thread that is already starting. */
  constructor(
    readonly size: number,
    first?: JudgeThread,
  ) {
    if (first) for (const list of [this.all, this.idle]) list.push(first);
  }

  get busy(): number {
    return this.all.length - this.idle.length;
  }

  async use<T>(work: (slot: WorkerSlot) => Promise<T>): Promise<T> {
    const slot = {
      thread: await this.take(),
      yield: async (): Promise<void> => {
        if (this.queue.length === 0) return;
        this.giveBack(slot.thread);
        slot.thread = await new Promise((resolve) => this.yielded.push(resolve));
      },
    };
    try {
      return await work(slot);
    } finally {
      this.giveBack(slot.thread);
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((thread) => thread.close()));
  }

  private take(): JudgeThread | Promise<JudgeThread> {
    const idle = this.idle.pop();
    if (idle) return idle;
    if (this.all.length >= this.size) return new Promise((resolve) => this.queue.push(resolve));
    const thread = new JudgeThread();
    this.all.push(thread);
    return thread;
  }

  private giveBack(thread: JudgeThread): void {
    const next = this.queue.shift() ?? this.yielded.shift();
    if (next) next(thread);
    else this.idle.push(thread);
  }
}
