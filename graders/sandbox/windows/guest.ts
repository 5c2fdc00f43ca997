import { randomUUID } from 'node:crypto';
import { mkdirSync, realpathSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { constants, setPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { GraderFault, messageOf } from '../../model/errors';
import { Child } from '../child';
import { guestEnvironment } from '../environment';
import { GuardedFolder } from '../folder/guarded-folder';
import { PinnedPath } from '../folder/pinned-path';
import { guestOf, type ProcessTree } from '../guest';
import { startCleanupProcess } from '../host/cleanup';
import { requireProgram } from '../launcher';
import type { Command, Guest, ProcessLimits } from '../sandbox';
import { comesWithin, Meter } from './meter';

/** How long a meter has to end its process tree. */
const ENDING_MS = 10_000;
/** Windows counts memory that is committed, used or not. */
const UNUSED_MB = 2048;

let parentFolder: string | undefined;
let folders = 0;

/** Starts a guest as one of the machine's own processes, in a temporary folder. */
export async function startOnWindows(command: Command, limits: ProcessLimits): Promise<Guest> {
  requireProgram(command);
  const folder = makeFolder(limits, command.startIn ?? '');
  const { guestPath } = folder;
  // What a virus scanner still holds is left to the cleanup process.
  const free = (): Promise<void> =>
    rm(guestPath, { recursive: true, force: true, maxRetries: 2 }).catch(() => {});
  const meter = command.meter && new Meter(capsOf(command, limits));
  try {
    await meter?.listen();
    const child = await Child.spawn([command.executable, ...command.args], {
      cwd: join(guestPath, command.startIn ?? ''),
      env: guestEnvironment(guestPath, {
        ...command.env,
        ...(meter && { KATABOOK_METER: meter.pipe }),
      }),
      pipes: 3,
      // Node's job object would kill it with the grader, but lets its children escape.
      attached: command.meter !== 'thread',
    });
    lowerPriority(child.pid);
    return guestOf(child, treeOf(child, command, meter), folder, { free });
  } catch (error) {
    meter?.close();
    folder.release();
    await free();
    throw error;
  }
}

function treeOf(child: Child, command: Command, meter?: Meter): ProcessTree {
  return {
    async usage() {
      if (!meter) return undefined;
      const usage = await meter.read();
      // A guest whose meter has gone is about to end, or else would run with no limits.
      if (!usage && !(await comesWithin(child.died, ENDING_MS))) child.kill();
      return usage;
    },
    async kill() {
      if (meter?.close() && command.meter === 'thread') await comesWithin(child.died, ENDING_MS);
      child.kill();
    },
  };
}

/** They lie well above the limits, and only keep the machine safe between two readings. */
function capsOf(
  { overhead }: Command,
  limits: ProcessLimits,
): { memoryMB: number; processes: number } {
  return {
    memoryMB: 2 * (limits.memoryMB + overhead.memoryMB) + UNUSED_MB,
    processes: Math.ceil(2 * (limits.processes + overhead.threads)) + 16,
  };
}

/** One cleanup process serves all guests, since it is a whole Node here. */
function makeFolder({ diskMB }: ProcessLimits, startIn: string): GuardedFolder {
  try {
    if (!parentFolder) {
      // The native call spells out a short name such as RUNNER~1, as Python does with its paths.
      parentFolder = join(realpathSync.native(tmpdir()), `katabook-work-${randomUUID()}`);
      startCleanupProcess(parentFolder);
    }
    const guestPath = join(parentFolder, String(++folders));
    mkdirSync(join(guestPath, startIn), { recursive: true });
    const options = { guestPath, diskMB, ownFileSystem: false };
    return new GuardedFolder(new PinnedPath(guestPath), options);
  } catch (error) {
    throw new GraderFault(`Cannot make a working folder in ${tmpdir()}: ${messageOf(error)}`);
  }
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // It has ended already.
  }
}
