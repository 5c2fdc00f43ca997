import { randomUUID } from 'node:crypto';
import { mkdirSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { GraderFault, messageOf } from '../../model/errors';
import { rlimitCommands } from '../rlimits';
import { Child } from '../child';
import { guestEnvironment } from '../environment';
import { GuardedFolder, type FolderOptions } from '../folder/guarded-folder';
import { PinnedPath } from '../folder/pinned-path';
import { guestOf } from '../guest';
import { CONTROL_FD, launch, launcher, requireProgram } from '../launcher';
import type { Command, Guest, ProcessLimits } from '../sandbox';
import { startOnWindows } from '../windows/guest';
import { startCleanupProcess, type CleanupProcess } from './cleanup';
import { ProcTree } from './proc-tree';
import { PsTree } from './ps-tree';

/**
 * Starts a guest as one of the machine's own processes, in a temporary folder. `confiner` gives the
 * command, if any, that keeps it to that folder, and `owner` is the user that this changes to.
 */
export async function startOnHost(
  command: Command,
  limits: ProcessLimits,
  confiner: (folder: string) => string[] = () => [],
  owner?: number,
): Promise<Guest> {
  if (process.platform === 'win32') return startOnWindows(command, limits);
  requireProgram(command);
  const { folder, cleanup } = makeFolder(limits, { owner });
  const ending = { onKilled: cleanup.forget, free: cleanup.finish };
  const cwd = folder.guestPath;
  const env = guestEnvironment(cwd, command.env);
  try {
    const caps = rlimitCommands(limits, command.overhead, owner === undefined ? undefined : 0);
    const args = launcher(command, { env, caps, confiner: confiner(cwd) });
    const child = await Child.spawn(args, { cwd, env: {}, pipes: CONTROL_FD + 1 });
    cleanup.watch(child.pid);
    const tree =
      process.platform === 'linux'
        ? new ProcTree(child.pid, cwd, limits.memoryMB)
        : new PsTree(child.pid);
    await launch(child, command);
    return guestOf(child, tree, folder, ending);
  } catch (error) {
    cleanup.forget();
    folder.release();
    await cleanup.finish();
    throw error;
  }
}

/** A working folder in the temporary folder, and the process that removes it. */
export function makeFolder(
  { diskMB }: ProcessLimits,
  more: Pick<FolderOptions, 'owner' | 'removedBytes'>,
): { folder: GuardedFolder; cleanup: CleanupProcess } {
  let cleanup: CleanupProcess | undefined;
  try {
    const guestPath = join(realpathSync(tmpdir()), `katabook-work-${randomUUID()}`);
    // Start the cleanup process first, so that a crash never leaves the folder behind.
    cleanup = startCleanupProcess(guestPath);
    mkdirSync(guestPath, 0o700);
    const options = { guestPath, diskMB, ownFileSystem: false, ...more };
    return { folder: new GuardedFolder(new PinnedPath(guestPath), options), cleanup };
  } catch (error) {
    void cleanup?.finish();
    throw new GraderFault(`Cannot make a working folder in ${tmpdir()}: ${messageOf(error)}`);
  }
}
