import { JudgeThread } from './judge-thread';

/** Hands out up to `size` worker threads, starting each when it is first needed. */
export class Pool {
  private readonly all: JudgeThread[] = [];
  private readonly idle: JudgeThread[] = [];
  private readonly queue: ((thread: JudgeThread) => void)[] = [];

  constructor(readonly size: number) {}

  get busy(): number {
    return this.all.length - this.idle.length;
  }

  async use<T>(work: (thread: JudgeThread) => Promise<T>): Promise<T> {
    const thread = await this.take();
    try {
      return await work(thread);
    } finally {
      const next = this.queue.shift();
      if (next) next(thread);
      else this.idle.push(thread);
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
}
