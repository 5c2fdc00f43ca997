import { JudgeThread } from './judge-thread';

/** The right to grade, with the worker thread that comes with it. */
export interface Seat {
  readonly thread: JudgeThread;
  /** Lets all who are waiting go first. The thread may then be another. */
  stepAside(): Promise<void>;
}

type Waiter = (thread: JudgeThread) => void;

/** Hands out up to `size` worker threads, starting each when it is first needed. */
export class Pool {
  private readonly all: JudgeThread[] = [];
  private readonly idle: JudgeThread[] = [];
  private readonly queue: Waiter[] = [];
  private readonly aside: Waiter[] = [];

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

  async use<T>(work: (seat: Seat) => Promise<T>): Promise<T> {
    const seat = {
      thread: await this.take(),
      stepAside: async (): Promise<void> => {
        if (this.queue.length === 0) return;
        this.giveBack(seat.thread);
        seat.thread = await new Promise((resolve) => this.aside.push(resolve));
      },
    };
    try {
      return await work(seat);
    } finally {
      this.giveBack(seat.thread);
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
    const next = this.queue.shift() ?? this.aside.shift();
    if (next) next(thread);
    else this.idle.push(thread);
  }
}
