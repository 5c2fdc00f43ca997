import { readlinkSync, statfsSync, statSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { killIfThere, type Child } from '../child';
import { GuardedFolder } from '../folder/guarded-folder';
import { PinnedPath } from '../folder/pinned-path';
import { guestOf, type ProcessTree } from '../guest';
import type { Exit, Guest, ProcessLimits } from '../sandbox';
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
export function bubblewrapGuest(
  child: Child,
  { initPid, limits, capped, owner }: GuestOptions,
): Guest {
  requireOwnNamespaces(initPid);
  const root = new PinnedPath(`/proc/${initPid}/root${WORK_FOLDER}`);
  try {
    // The folder will be emptied, so make sure that it is the sandbox's tmpfs and not the host's.
    if (statfsSync(root.path).type !== TMPFS || root.stats.dev === deviceOf(WORK_FOLDER)) {
      throw new Error('the sandbox has no working folder of its own');
    }
    const options = { guestPath: WORK_FOLDER, diskMB: limits.diskMB, ownFileSystem: true, owner };
    const folder = new GuardedFolder(root, options);
    const proc = new PinnedPath(`/proc/${initPid}/root/proc`);
    const tree = namespaceTree(child, initPid, proc.path.toString(), limits);
    const guest = guestOf(child, tree, folder, { capped, free: () => proc.release() });
    return { ...guest, exited: guest.exited.then(withSignal) };
  } catch (error) {
    root.release();
    throw error;
  }
}

/** Every process in the sandbox's own `proc`. */
function namespaceTree(
  child: Child,
  initPid: number,
  proc: string,
  limits: ProcessLimits,
): ProcessTree {
  const meter = new ProcMeter(proc, limits.memoryMB, INIT);
  const startTime = readStat(`/proc/${initPid}`)?.started;
  return {
    usage: async (depth) => meter.read(numbersIn(proc), depth),
    async kill() {
      // Kill the inner process, so that the outer one reaps it and no zombie remains.
      const stillOurs =
        startTime !== undefined && readStat(`/proc/${initPid}`)?.started === startTime;
      if (stillOurs) killIfThere(initPid);
      else child.kill();
      const deadline = setTimeout(() => child.kill(), DYING_MS);
      await child.died;
      clearTimeout(deadline);
      const others = (): boolean => numbersIn(proc).some((pid) => pid !== INIT);
      for (let waited = 0; waited < DYING_MS && others(); waited += 2) await sleep(2);
    },
  };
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
