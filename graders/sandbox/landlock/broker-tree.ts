import { statSync } from 'node:fs';
import type { Child } from '../child';
import { ProcTree } from '../host/proc-tree';
import type { Usage } from '../sandbox';
import { numbersIn, readStat } from '../usage/proc';

const DYING_MS = 5000;

/** The processes below a broker, which adopts every orphan among them. */
export class BrokerTree extends ProcTree {
  private brokerSeconds = 0;

  constructor(
    private readonly broker: Child,
    folder: string,
    memoryLimitMB: number,
  ) {
    super(broker.pid, folder, memoryLimitMB, broker.pid);
  }

  override async usage(): Promise<Usage | undefined> {
    const usage = await super.usage();
    // The broker's work counts as the guest's sleep, but its wait for a core must not.
    const { state, cpuSeconds = 0 } = readStat(`/proc/${this.broker.pid}`) ?? {};
    const isStarved = state === 'R' && cpuSeconds === this.brokerSeconds;
    this.brokerSeconds = cpuSeconds;
    return usage && { ...usage, runnable: usage.runnable || isStarved };
  }

  override async kill(): Promise<void> {
    if (this.broker.alive) process.kill(this.broker.pid, 'SIGTERM');
    const deadline = setTimeout(() => this.broker.kill(), DYING_MS);
    await this.broker.died;
    clearTimeout(deadline);
    // Some are left only if the broker itself was killed.
    await super.kill();
  }

  /** The size of the files that have been removed and are still open, which no folder lists. */
  removedBytes(): number {
    const sizes = new Map<number, number>();
    for (const pid of this.members.keys()) {
      for (const descriptor of pid === this.broker.pid ? [] : numbersIn(`/proc/${pid}/fd`)) {
        try {
          const stats = statSync(`/proc/${pid}/fd/${descriptor}`);
          if (stats.isFile() && stats.nlink === 0) sizes.set(stats.ino, stats.size);
        } catch {
          // It has been closed.
        }
      }
    }
    return [...sizes.values()].reduce((total, size) => total + size, 0);
  }
}
