import { readlinkSync } from 'node:fs';
import type { Usage } from '../sandbox';
import { numbersIn, readStat, type ProcessStat } from '../usage/proc';
import { ProcMeter } from '../usage/proc-meter';
import { killAll, type ProcessTree } from '../guest';

/** A process tree on Linux. Each of the host's processes is examined once, when it appears. */
export class ProcTree implements ProcessTree {
  private readonly meter: ProcMeter;
  private readonly startTime: number;
  /** Start times by pid, in the order found, which puts parents first. */
  protected readonly members = new Map<number, number>();
  private seen = new Set<number>();

  constructor(
    private readonly leader: number,
    private readonly folder: string,
    memoryLimitMB: number,
    reaper?: number,
  ) {
    this.meter = new ProcMeter('/proc', memoryLimitMB, reaper);
    this.startTime = readStat(`/proc/${leader}`)?.started ?? 0;
  }

  async usage(): Promise<Usage | undefined> {
    this.refresh();
    return this.meter.read([...this.members.keys()]);
  }

  kill(): Promise<void> {
    return killAll(() => {
      this.refresh();
      return [...this.members].flatMap(([pid, started]) => {
        const stat = readStat(`/proc/${pid}`);
        return stat?.started === started && (stat.state !== 'Z' || stat.threads > 1) ? [pid] : [];
      });
    }, this.leader);
  }

  refresh(): void {
    const pids = numbersIn('/proc');
    const now = new Set(pids);
    for (const [pid, started] of this.members) {
      if (readStat(`/proc/${pid}`)?.started !== started) this.members.delete(pid);
    }
    for (const pid of pids) {
      const stat = this.seen.has(pid) ? undefined : readStat(`/proc/${pid}`);
      if (stat && this.belongs(pid, stat)) this.members.set(pid, stat.started);
    }
    this.seen = now;
  }

  private belongs(pid: number, { session, parent, started }: ProcessStat): boolean {
    if (started < this.startTime) return false;
    if (session === this.leader || this.members.has(parent)) return true;
    try {
      // An orphan with its own session is recognised by its working directory.
      return `${readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${this.folder}/`);
    } catch {
      return false;
    }
  }
}
