import type { Channel } from './channel';
import type { Exchange } from './exchange';

/** In a build for coverage, tells the grader of each counter as it is first reached. */
export class Counters {
  /** Instrumented code looks here first, so that a loop pays for no call. */
  readonly reached: Uint8Array;

  constructor(
    count: number,
    private readonly channel: Channel,
    private readonly exchange: Exchange,
  ) {
    this.reached = new Uint8Array(count);
  }

  reach(counter: number): void {
    // Unwinding runs `catch` and `finally` blocks that a real exit would not.
    if (this.exchange.isStopped) return;
    this.channel.send({ reached: [counter] });
    this.reached[counter] = 1;
  }
}
