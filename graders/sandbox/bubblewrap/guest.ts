import { readlinkSync, statfsSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { killIfThere, type Child } from '../child';
import { GuardedFolder, OVERFLOWED } from '../folder/guarded-folder';
import { PinnedPath } from '../folder/pinned-path';
import type { Exit, Guest, ProcessLimits, Usage } from '../sandbox';
import { numbersIn, readStat } from '../usage/proc';
import { ProcMeter } from '../usage/proc-meter';
import { WORK_FOLDER } from './mounts';

const TMPFS = 0x01021994;
/** Bubblewrap's own process inside. When it dies, the kernel kills all the others. */
const INIT = 1;
const DYING_MS = 5000;

interface GuestOptions {
  /** The host's pid of the sandbox's first process. */
  initPid: number;
  limits: ProcessLimits;
  /** Whether the kernel caps the working folder. */
  capped: boolean;
  owner?: number;
}

/** Keeps the sandbox's working folder and /proc open, so that both outlive its processes. */
export class BubblewrapGuest implements Guest {
  readonly stdin: Guest['stdin'];
  readonly stdout: Guest['stdout'];
  readonly stderr: Guest['stderr'];
  readonly folder: GuardedFolder;
  readonly exited: Promise<Exit>;
  private readonly proc: PinnedPath;
  private readonly meter: ProcMeter;
  private readonly startTime: number | undefined;
  private overflowed = false;
  private closed: Promise<void> | undefined;

  constructor(
    private readonly child: Child,
    private readonly options: GuestOptions,
  ) {
    const { initPid, limits, owner } = options;
    requireOwnNamespaces(initPid);
    const root = PinnedPath.hold(`/proc/${initPid}/root${WORK_FOLDER}`);
    try {
      // The folder will be emptied, so make sure that it is the sandbox's tmpfs and not the host's.
      if (statfsSync(root.path).type !== TMPFS || root.stats.dev === deviceOf(WORK_FOLDER)) {
        throw new Error('the sandbox has no working folder of its own');
      }
      const folder = { guestPath: WORK_FOLDER, diskMB: limits.diskMB, ownFileSystem: true, owner };
      this.folder = new GuardedFolder(root, folder);
      this.proc = PinnedPath.hold(`/proc/${initPid}/root/proc`);
    } catch (error) {
      root.release();
      throw error;
    }
    this.startTime = readStat(`/proc/${initPid}`)?.started;
    this.meter = new ProcMeter(this.proc.path.toString(), limits.memoryMB, INIT);
    ({ stdin: this.stdin, stdout: this.stdout, stderr: this.stderr } = child);
    this.exited = child.exited.then((exit) => (this.overflowed ? OVERFLOWED : withSignal(exit)));
  }

  async usage(depth?: 'brief'): Promise<Usage | undefined> {
    if (this.closed || !this.child.alive) return undefined;
    if (!this.options.capped && this.folder.isOverflowing()) {
      this.overflowed = true;
      this.kill();
    }
    return this.meter.read(numbersIn(this.proc.path.toString()), depth);
  }

  close(): Promise<void> {
    return (this.closed ??= this.end());
  }

  // Kill the inner process, so that the outer one reaps it and no zombie remains.
  private kill(): void {
    const { initPid } = this.options;
    const stillOurs =
      this.startTime !== undefined && readStat(`/proc/${initPid}`)?.started === this.startTime;
    if (stillOurs) killIfThere(initPid);
    else this.child.kill();
  }

  private async end(): Promise<void> {
    this.kill();
    const deadline = setTimeout(() => this.child.kill(), DYING_MS);
    await this.exited;
    clearTimeout(deadline);
    const others = (): boolean => numbersIn(this.proc.path.toString()).some((pid) => pid !== INIT);
    for (let waited = 0; waited < DYING_MS && others(); waited += 2) await sleep(2);
    this.folder.release();
    this.proc.release();
  }
}

function requireOwnNamespaces(pid: number): void {
  for (const kind of ['mnt', 'pid']) {
    if (readlinkSync(`/proc/${pid}/ns/${kind}`) === readlinkSync(`/proc/self/ns/${kind}`)) {
      throw new Error(`the sandbox has no ${kind} namespace of its own`);
    }
  }
}

function deviceOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.dev;
}

// Bubblewrap reports a death by signal as a shell does.
function withSignal(exit: Exit): Exit {
  const names = Object.keys(constants.signals) as NodeJS.Signals[];
  const signal = names.find((name) => constants.signals[name] === exit.code - 128);
  return signal ? { code: exit.code, signal } : exit;
}
