import { JudgeThread } from './judge-thread';

type Waiter = (thread: JudgeThread) => void;

/** Hands out up to `size` worker threads, starting each when it is first needed. */
export class Pool {
  private readonly all: JudgeThread[] = [];
  private readonly idle: JudgeThread[] = [];
  private readonly queue: Waiter[] = [];
  private readonly late: Waiter[] = [];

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

  /** `work` may give its thread back early. Work that `isLate` waits until no other does. */
  async use<T>(
    work: (thread: JudgeThread, release: () => void) => Promise<T>,
    isLate = false,
  ): Promise<T> {
    let thread: JudgeThread | undefined = await this.take(isLate ? this.late : this.queue);
    const release = (): void => {
      if (thread) this.giveBack(thread);
      thread = undefined;
    };
    try {
      return await work(thread, release);
    } finally {
      release();
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((thread) => thread.close()));
  }

  private take(waiters: Waiter[]): JudgeThread | Promise<JudgeThread> {
    const idle = this.idle.pop();
    if (idle) return idle;
    if (this.all.length >= this.size) return new Promise((resolve) => waiters.push(resolve));
    const thread = new JudgeThread();
    this.all.push(thread);
    return thread;
  }

  private giveBack(thread: JudgeThread): void {
    const next = this.queue.shift() ?? this.late.shift();
    if (next) next(thread);
    else this.idle.push(thread);
  }
}
