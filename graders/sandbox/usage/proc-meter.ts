import type { Usage } from '../sandbox';
import { megabytesIn, numbersIn, readProc, readStat, type ProcessStat } from './proc';
import { CounterSum } from './counter-sum';

interface ProcEntry {
  pid: number;
  folder: string;
  stat: ProcessStat;
}

/** Successive readings of one guest from a /proc, the machine's or the sandbox's own. */
export class ProcMeter {
  private readonly cpu = new CounterSum();
  private readonly starved = new CounterSum();
  private cpuSeconds = 0;
  private peakMemoryMB = 0;
  private hasSchedstat = false;

  /** `reaper` is the sandbox's own process, which waits for the guest's orphans. */
  constructor(
    private readonly proc: string,
    private readonly memoryLimitMB: number,
    private readonly reaper?: number,
  ) {}

  /** Parents must come before their children, or one that ends just then is counted twice. */
  read(pids: number[], depth?: 'brief'): Usage | undefined {
    const all = pids.flatMap((pid) => {
      const folder = `${this.proc}/${pid}`;
      const stat = readStat(folder);
      return stat ? [{ pid, folder, stat }] : [];
    });
    const members = all.filter(({ pid }) => pid !== this.reaper);
    if (members.length === 0) return undefined;

    // The kernel's figure misses children that nobody waits for, and ours misses those that live
    // between two readings. Both are lower bounds, so take the larger.
    this.cpu.update(new Map(members.map(({ pid, stat }) => [pid, stat.cpuSeconds])));
    const waitedFor = sum(all.map(({ stat }) => stat.childrenCpuSeconds));
    const cpuSeconds = this.cpu.present + Math.max(waitedFor, this.cpu.ended);
    this.cpuSeconds = Math.max(this.cpuSeconds, cpuSeconds);

    const living = members.filter(({ stat }) => stat.state !== 'Z' || stat.threads > 1);
    return {
      cpuSeconds: this.cpuSeconds,
      runnable: depth === 'brief' ? false : this.readThreads(living),
      starvedSeconds: this.hasSchedstat ? this.starved.total : undefined,
      ...this.readMemory(living),
      processes: living.length,
      threads: sum(living.map(({ stat }) => stat.threads)),
    };
  }

  /** Adds up the threads' run-queue waits, and returns whether any thread is runnable. */
  private readThreads(members: ProcEntry[]): boolean {
    const waits = new Map<number, number>();
    let runnable = members.some(({ stat }) => stat.state === 'R');
    for (const { pid, folder, stat } of members) {
      for (const thread of stat.threads === 1 ? [pid] : numbersIn(`${folder}/task`)) {
        const [, waited, turns] = readProc(`${folder}/task/${thread}/schedstat`).split(' ');
        if (waited !== undefined) waits.set(thread, Number(waited) / 1e9);
        // A kernel that keeps no such figures has no file, or one of zeros.
        this.hasSchedstat ||= Number(turns) > 0;
        runnable ||= thread !== pid && readStat(`${folder}/task/${thread}`)?.state === 'R';
      }
    }
    this.starved.update(waits);
    return runnable;
  }

  private readMemory(members: ProcEntry[]): Pick<Usage, 'memoryMB' | 'peakMemoryMB'> {
    const folders = members.map(memoryFolder);
    const statuses = folders.map((folder) => readProc(`${folder}/status`));
    const largest = (key: string): number =>
      statuses.reduce((most, status) => Math.max(most, megabytesIn(status, key)), 0);
    const own = statuses.map(
      (status) => megabytesIn(status, 'VmRSS') - megabytesIn(status, 'RssFile'),
    );
    // The processes of a guest mostly run one program, whose files are in memory once.
    const files = largest('RssFile');
    let memoryMB = files + sum(own);
    // Reading proportional sizes is slow, so do it only over the limit. Read twice, because the
    // shares grow if a process ends during the reading.
    for (let look = 0; look < 2 && members.length > 1 && memoryMB > this.memoryLimitMB; look++) {
      memoryMB = Math.min(memoryMB, files + proportionalMemory(members, folders, own));
    }
    this.peakMemoryMB = Math.max(this.peakMemoryMB, memoryMB, largest('VmHWM'));
    return { memoryMB, peakMemoryMB: this.peakMemoryMB };
  }
}

// A process whose first thread has ended shows its memory only through the others.
function memoryFolder({ pid, folder, stat }: ProcEntry): string {
  if (stat.state !== 'Z') return folder;
  return `${folder}/task/${numbersIn(`${folder}/task`).find((thread) => thread !== pid)}`;
}

/** Counts once the pages that forked processes have in common. */
function proportionalMemory(members: ProcEntry[], folders: string[], own: number[]): number {
  const rollups = new Map(
    members.map(({ pid }, index) => [pid, readProc(`${folders[index]}/smaps_rollup`)]),
  );
  return sum(
    members.map(({ pid, stat }, index) => {
      const rollup = rollups.get(pid)!;
      if (!rollup.includes('Pss_Anon')) {
        // The kernel is too old to say, or the process has just ended.
        return readProc(`${folders[index]}/status`).includes('VmRSS') ? own[index]! : 0;
      }
      // Between vfork and exec, a child shares all its parent's memory.
      const borrows =
        rollup === rollups.get(stat.parent) &&
        megabytesIn(rollup, 'Pss_Anon') === megabytesIn(rollup, 'Anonymous');
      return borrows ? 0 : megabytesIn(rollup, 'Pss_Anon') + megabytesIn(rollup, 'Pss_Shmem');
    }),
  );
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
